//! Lays a module out in memory, as the assembler and the loader would.

use hashbrown::HashMap;

use super::layout::{At, Datum, Layout, place_sections};
use crate::gcn::asm::Symbols;
use crate::gcn::{Inst, Module, Statement};
use crate::global_memory::GlobalMemory;
use crate::kernel::Variable;
use crate::syntax::UNSUPPORTED_DIRECTIVES;
use crate::{Error, InstId, LineNumber};

/// An instruction at its place in memory.
pub(crate) struct Placed<'m> {
    pub inst: &'m Inst,
    pub line: LineNumber,
    pub address: u64,
    /// Whether the next instruction of the text follows it in memory, with at most alignment between.
    pub(super) joins_next: bool,
}

/// What a module puts in memory.
pub(super) struct Contents {
    /// The address and bytes of its read-only memory, in which instructions read as zeros, and of its variables.
    pub regions: [(u64, Vec<u8>); 2],
    pub variables: Vec<Variable>,
}

/// The instructions and symbols of a module, at their addresses.
pub(super) struct Image<'m> {
    pub insts: Vec<Placed<'m>>,
    pub symbols: Symbols<'m>,
    /// The instruction that each label in code stands before.
    pub entries: HashMap<&'m str, InstId>,
    by_address: HashMap<u64, InstId>,
    /// The address of each symbol's slot in the global offset table.
    slots: HashMap<&'m str, u64>,
}

impl<'m> Image<'m> {
    /// Lays the module out where `memory` has room for it.
    pub fn new(module: &'m Module, memory: &mut GlobalMemory) -> Result<(Image<'m>, Contents), Error> {
        let mut symbols = Symbols::of(module);
        let mut layout = Layout::default();
        layout.switch(".text");
        let mut insts: Vec<(At, Placed<'m>)> = Vec::new();
        let mut entries = HashMap::new();
        // The labels since the last instruction or data, and whether any data has come since an instruction.
        let (mut pending, mut interrupted) = (Vec::new(), false);
        for line in module.lines() {
            match line.statement() {
                Statement::Label(name) => {
                    let at = layout.take(0);
                    layout.labels.push((name, at));
                    pending.push((&**name, at.0));
                }
                Statement::Directive { name, args } => {
                    if UNSUPPORTED_DIRECTIVES.contains(&&**name)
                        && layout.sections[layout.current].is_loaded()
                    {
                        return Err(Error::unsupported(line.number(), format!("`{name}`")));
                    }
                    let emitted = layout.directive(name, args, line.number(), &symbols);
                    if emitted.map_err(|message| Error::syntax(line.number(), message))? {
                        pending.retain(|&(_, section)| section != layout.current);
                        interrupted |= insts.last().is_some_and(|(at, _)| at.0 == layout.current);
                    }
                }
                Statement::Inst(inst) => {
                    let (at, id) = (layout.take(inst.size().into()), InstId(insts.len() as u32));
                    entries.extend(
                        pending.drain(..).filter(|label| label.1 == at.0).map(|(name, _)| (name, id)),
                    );
                    if let Some((before, placed)) = insts.last_mut() {
                        placed.joins_next = before.0 == at.0 && !interrupted;
                    }
                    interrupted = false;
                    insts.push((at, Placed { inst, line: line.number(), address: 0, joins_next: false }));
                }
                Statement::Text => {}
            }
        }

        layout.switch(".got");
        let mut slots = HashMap::new();
        for (_, placed) in &insts {
            let operands = placed.inst.all_operands().filter_map(|operand| operand.symbol());
            for (name, _) in operands.filter_map(|text| text.split_once("@gotpcrel")) {
                slots.entry(name).or_insert_with(|| {
                    let at = layout.take(0);
                    // A symbol that the file lacks is refused where it is used.
                    let is_defined = layout.labels.iter().any(|&(label, _)| label == name.trim_matches('"'));
                    layout.emit(placed.line, Datum::Value(if is_defined { name } else { "0" }, 8));
                    at
                });
            }
        }

        let (starts, mut regions) = place_sections(&layout.sections)?;
        let bases =
            [memory.choose("the code", regions[0].len())?, memory.choose("the data", regions[1].len())?];
        let region_of = |section: usize| usize::from(layout.sections[section].is_writable());
        let address = |(section, offset): At| bases[region_of(section)] + starts[section] + offset;
        let loaded = layout.labels.iter().filter(|(_, at)| layout.sections[at.0].is_loaded());
        symbols.labels.extend(loaded.map(|&(name, at)| (name, address(at))));
        let variables = layout.variables(&symbols);
        for ((section, offset), line, datum) in layout.data {
            let bytes = match datum {
                Datum::Bytes(bytes) => bytes,
                Datum::Value(text, size) => {
                    symbols.evaluate(text).map_err(|m| Error::syntax(line, m))?.to_le_bytes()[..size].into()
                }
            };
            regions[region_of(section)][(starts[section] + offset) as usize..][..bytes.len()]
                .copy_from_slice(&bytes);
        }
        let insts: Vec<_> =
            insts.into_iter().map(|(at, placed)| Placed { address: address(at), ..placed }).collect();
        // A return address or a label may lie at the start of an alignment's padding, which runs into what follows.
        let joined = insts.iter().zip(1..).filter(|(placed, _)| placed.joins_next);
        let paddings = joined.map(|(placed, next)| (placed.address + u64::from(placed.inst.size()), next));
        let own = insts.iter().zip(0..).map(|(placed, id)| (placed.address, id));
        let by_address = paddings.chain(own).map(|(address, id)| (address, InstId(id))).collect();
        let slots = slots.into_iter().map(|(name, at)| (name, address(at))).collect();
        let [constants, data] = regions;
        let contents = Contents { regions: [(bases[0], constants), (bases[1], data)], variables };
        Ok((Image { insts, symbols, entries, by_address, slots }, contents))
    }

    pub fn inst_at(&self, address: u64) -> Option<InstId> {
        self.by_address.get(&address).copied()
    }

    /// The value of an expression or relocation in an instruction's literal, which ends it.
    pub fn literal(&self, text: &str, placed: &Placed<'_>) -> Result<i64, String> {
        let Some((name, relocation)) = text.split_once('@') else {
            // The assembler takes a bare label as relative to the literal, as Tensile's long branches do.
            let value = self.symbols.evaluate(text)?;
            let is_label = value > u32::MAX.into() && self.by_address.contains_key(&(value as u64));
            return if is_label { self.literal(&format!("{text}@rel32"), placed) } else { Ok(value) };
        };
        let (kind, addend) = relocation.split_at(relocation.find(['+', '-']).unwrap_or(relocation.len()));
        let (kind, half) = kind.trim().split_once('@').unwrap_or((kind.trim(), "lo"));
        let symbol = self.symbols.evaluate(name)?;
        let is_wide = !kind.ends_with("32");
        let place = (placed.address + u64::from(placed.inst.size())) as i64 - if is_wide { 8 } else { 4 };
        let value = match (kind, self.slots.get(name)) {
            ("abs32" | "abs64", _) => symbol,
            ("rel32" | "rel64", _) => symbol.wrapping_sub(place),
            ("gotpcrel32" | "gotpcrel", Some(&slot)) => slot as i64 - place,
            _ => return Err(format!("unknown relocation `@{relocation}`")),
        };
        let value = value.wrapping_add(self.symbols.evaluate(&format!("0{addend}"))?);
        Ok(if is_wide { value } else { value >> if half == "hi" { 32 } else { 0 } & 0xffff_ffff })
    }
}
