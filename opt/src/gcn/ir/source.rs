//! Finding the functions of a file.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use wavetune_sim::gcn::{Flow, Inst, Line, Module, Resources, Statement, Value};
use wavetune_sim::{InstId, LineNumber};

use super::{Flaw, Item};

/// The label that LLVM's long branches count from.
pub(super) const LONG_BRANCH_BASE: &str = ".Lpost_getpc";

/// The lines of one function, from its first instruction or branch target to its last.
#[derive(Clone, Debug)]
pub(crate) struct Span<'m> {
    pub name: Option<&'m str>,
    pub lines: Range<usize>,
}

/// A file, indexed.
pub(crate) struct Source<'m> {
    pub module: &'m Module,
    pub functions: Vec<Span<'m>>,
    /// Why no instruction of the file may move, if that is so.
    pub(super) rigidity: Option<Flaw>,
    /// Whether a compiler signed the file.
    pub is_signed: bool,
    pub(super) items: Vec<Item<'m>>,
    /// The index of the line that defines each label.
    pub(super) labels: HashMap<&'m str, usize>,
    pub(super) branch_targets: HashSet<&'m str>,
    /// Symbols that code may be entered at by other means than a branch.
    pub(super) entries: HashSet<&'m str>,
    pub(super) kernels: HashSet<&'m str>,
    pub(super) resources: HashMap<&'m str, Resources>,
    /// The lines that open and close each piece of inline assembly, in order.
    pub(super) inline_asm: Rc<[LineNumber]>,
    /// No label of the file starts like this.
    pub(super) label_prefix: String,
}

impl<'m> Source<'m> {
    pub fn new(module: &'m Module) -> Source<'m> {
        let mut ids = (0..).map(InstId);
        let mut source = Source {
            module,
            functions: Vec::new(),
            rigidity: None,
            is_signed: false,
            items: Vec::with_capacity(module.lines().len()),
            labels: HashMap::new(),
            branch_targets: HashSet::new(),
            entries: HashSet::new(),
            kernels: HashSet::new(),
            resources: module.resources().into_iter().collect(),
            inline_asm: Rc::default(),
            label_prefix: String::new(),
        };
        let (mut branches, mut pc_reads) = (Vec::new(), Vec::new());
        for (index, line) in module.lines().iter().enumerate() {
            let inst = line.inst();
            source.items.push(Item::Source(line, inst.and_then(|_| ids.next()), inst.map_or(0, Inst::size)));
            match inst.and_then(branch_target) {
                Some(label) => branches.push((index, label)),
                None => source.index(index, line),
            }
            pc_reads.extend(inst.filter(|inst| inst.opcode().starts_with("s_getpc")).map(|_| index));
        }
        source.branch_targets = branches.iter().map(|&(_, label)| label).collect();
        let mut is_open = false;
        let toggles = |item: &&Item<'_>| {
            let toggles = if is_open { item.closes_inline_asm() } else { item.opens_inline_asm() };
            is_open ^= toggles;
            toggles
        };
        source.inline_asm = source.items.iter().filter(toggles).map(Item::number).collect();
        source.functions = source.find_functions(&branches);
        if let Some(index) = pc_reads.into_iter().find(|&index| source.adds_number_to_pc(index)) {
            let reason = "the file adds a plain number to the program counter, so no code can move";
            source.rigidity = Some(Flaw::new(source.items[index].number(), reason));
        }
        let run =
            |label: &&str| Some(label.strip_prefix(".Lwt")?.bytes().take_while(|&b| b == b'x').count() + 1);
        source.label_prefix =
            format!(".Lwt{}", "x".repeat(source.labels.keys().filter_map(run).max().unwrap_or(0)));
        source
    }

    fn index(&mut self, index: usize, line: &'m Line) {
        let is_address = |symbol: &&str| !symbol.starts_with(".Ltmp") && !symbol.starts_with(".Lfunc_");
        match line.statement() {
            Statement::Label(name) => drop(self.labels.insert(name, index)),
            Statement::Inst(inst) => self.entries.extend(symbol_operands(inst).flat_map(symbols)),
            Statement::Directive { name, args } => match &**name {
                ".amdhsa_kernel" => self.kernels.extend(symbols(args)),
                ".ident" => self.is_signed |= names_compiler(args),
                ".org" => {
                    self.rigidity =
                        Some(Flaw::new(line.number(), "`.org` fixes an address, so no code can move"))
                }
                ".type" | ".globl" | ".global" => self.entries.extend(symbols(args).take(1)),
                ".long" | ".quad" | ".int" | ".set" => self.entries.extend(symbols(args).filter(is_address)),
                _ => {}
            },
            Statement::Text => {}
        }
    }

    /// Whether the `s_getpc` at `index` is followed by an offset that the assembler will not recompute.
    fn adds_number_to_pc(&self, index: usize) -> bool {
        let Some(pc) = self.items[index].inst().and_then(|inst| inst.writes().first()) else { return false };
        let following = || self.items[index + 1..].iter().filter_map(Item::inst).take(8);
        let is_add = |inst: &&Inst| inst.opcode().starts_with("s_add") || inst.opcode().starts_with("s_sub");
        let is_symbolic = |inst: &Inst| {
            inst.operands().iter().any(|operand| matches!(operand.value, Value::Symbol(_))) && is_add(&inst)
        };
        following().filter(is_add).any(|inst| inst.reads().iter().any(|reg| reg.overlaps(*pc)))
            && !following().any(is_symbolic)
    }

    /// The functions, in order. One starts at each named label that no branch crosses or goes to.
    fn find_functions(&self, branches: &[(usize, &str)]) -> Vec<Span<'m>> {
        let lines = self.module.lines();
        let mut crossings = vec![0i32; lines.len() + 1];
        for &(from, label) in branches {
            if let Some(&to) = self.labels.get(label) {
                crossings[from.min(to)] += 1;
                crossings[from.max(to) + 1] -= 1;
            }
        }
        let (mut spans, mut open, mut start, mut name) = (Vec::new(), 0, 0, None);
        for (index, line) in lines.iter().enumerate() {
            let is_crossed = open > 0 && open + crossings[index].min(0) > 0;
            open += crossings[index];
            let Statement::Label(label) = line.statement() else { continue };
            let is_function = || self.entries.contains(&**label) || !self.branch_targets.contains(&**label);
            if !is_crossed && !label.starts_with(".L") && !label.ends_with("$local") && is_function() {
                spans.extend(self.trim(name, start..index));
                (start, name) = (index, Some(&**label));
            }
        }
        spans.extend(self.trim(name, start..lines.len()));
        spans
    }

    fn trim(&self, name: Option<&'m str>, mut lines: Range<usize>) -> Option<Span<'m>> {
        lines.start = self.preload_entry(lines.clone()).unwrap_or(lines.start);
        let is_code = |&index: &usize| match self.module.lines()[index].statement() {
            Statement::Inst(_) => true,
            Statement::Label(label) => self.branch_targets.contains(&**label),
            _ => self.items[index].is_epilog_return(),
        };
        Some(Span { name, lines: lines.clone().find(is_code)?..lines.rfind(is_code)? + 1 })
    }

    /// A kernel that preloads its arguments is entered 256 bytes in, past a prologue that must not change.
    fn preload_entry(&self, lines: Range<usize>) -> Option<usize> {
        let ends_prologue = |index: &usize| {
            self.items[*index]
                .inst()
                .is_some_and(|inst| inst.flow() != Flow::Next || inst.opcode() == "s_trap")
        };
        let last = lines.clone().find(ends_prologue)?;
        let inst = self.items[last].inst()?;
        let pads = |item: &Item<'_>| item.alignment().is_some() || item.is_directive(".fill");
        let mut between = (last + 1..lines.end).take_while(|&index| self.items[index].inst().is_none());
        let pad = between.find(|&index| pads(&self.items[index]))?;
        match inst.flow() {
            Flow::Jump(label) if self.items[pad].alignment() == Some(256) => {
                let entry = *self.labels.get(label).filter(|&&entry| entry > pad)?;
                self.items[pad..entry].iter().all(|item| item.inst().is_none()).then_some(entry)
            }
            Flow::Next | Flow::End if self.items[pad].is_directive(".fill") => {
                (pad + 1..lines.end).any(|index| self.items[index].inst().is_some()).then_some(pad + 1)
            }
            _ => None,
        }
    }
}

fn names_compiler(ident: &str) -> bool {
    const COMPILERS: &[&str] = &["clang", "flang", "llvm", "rustc", "gcc"];
    let mut words = ident.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| COMPILERS.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

/// The label that a branch, or the address arithmetic of a long branch, goes to.
pub(super) fn branch_target(inst: &Inst) -> Option<&str> {
    match inst.flow() {
        Flow::Jump(label) | Flow::Branch(_, label) => Some(label),
        _ => symbols(symbol_operands(inst).find(|text| text.contains(LONG_BRANCH_BASE))?).next(),
    }
}

fn symbol_operands(inst: &Inst) -> impl Iterator<Item = &str> {
    inst.operands().iter().filter_map(|operand| match &operand.value {
        Value::Symbol(text) => Some(&**text),
        _ => None,
    })
}

/// The names in an expression.
fn symbols(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !is_symbol_char(c)).filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}

pub(super) fn is_symbol_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}
