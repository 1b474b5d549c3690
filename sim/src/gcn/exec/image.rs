//! Lays a module out in memory, as the assembler and the loader would.

use hashbrown::HashMap;

use super::space::{CODE, DATA, region_start};
use crate::gcn::asm::Symbols;
use crate::gcn::{Inst, Module, Statement};
use crate::syntax::{Item, UNSUPPORTED_DIRECTIVES, split_outside};
use crate::{Error, InstId, LineNumber};

const MAX_BYTES: u64 = 256 << 20;
const SECTION_ALIGNMENT: u64 = 4096;

/// An instruction at its place in memory.
pub(crate) struct Placed<'m> {
    pub inst: &'m Inst,
    pub line: LineNumber,
    pub address: u64,
    /// Whether the next instruction of the text follows it in memory, with at most alignment between.
    pub(super) joins_next: bool,
}

/// The instructions, constants and variables of a module.
pub(super) struct Image<'m> {
    pub insts: Vec<Placed<'m>>,
    pub symbols: Symbols<'m>,
    /// Read-only memory, in which instructions read as zeros.
    pub constants: Vec<u8>,
    /// The first contents of global variables.
    pub variables: Vec<u8>,
    /// The instruction that each label in code stands before.
    pub entries: HashMap<&'m str, InstId>,
    by_address: HashMap<u64, InstId>,
    /// The address of each symbol's slot in the global offset table.
    slots: HashMap<&'m str, u64>,
}

#[derive(Default)]
struct Section<'m> {
    name: &'m str,
    size: u64,
}

impl Section<'_> {
    fn is_loaded(&self) -> bool {
        ![".debug", ".note", ".AMDGPU", ".comment", ".eh_frame", ".llvm"]
            .iter()
            .any(|p| self.name.starts_with(p))
    }

    fn is_writable(&self) -> bool {
        (self.name.starts_with(".data") || self.name.starts_with(".bss"))
            && !self.name.starts_with(".data.rel.ro")
    }
}

/// A place in a section.
type At = (usize, u64);

enum Datum<'m> {
    Bytes(Vec<u8>),
    /// An expression of this many bytes, which may name a label further on.
    Value(&'m str, usize),
}

#[derive(Default)]
struct Layout<'m> {
    sections: Vec<Section<'m>>,
    section_names: HashMap<&'m str, usize>,
    current: usize,
    pushed: Vec<usize>,
    labels: Vec<(&'m str, At)>,
    data: Vec<(At, LineNumber, Datum<'m>)>,
}

impl<'m> Layout<'m> {
    fn switch(&mut self, name: &'m str) {
        self.current = *self.section_names.entry(name).or_insert_with(|| {
            self.sections.push(Section { name, size: 0 });
            self.sections.len() - 1
        });
    }

    /// The current place, and then moves on by `bytes`.
    fn take(&mut self, bytes: u64) -> At {
        let size = &mut self.sections[self.current].size;
        (self.current, std::mem::replace(size, size.saturating_add(bytes)))
    }

    fn align(&mut self, to: u64) {
        let size = &mut self.sections[self.current].size;
        *size = size.checked_next_multiple_of(to.max(1)).unwrap_or(u64::MAX);
    }

    fn emit(&mut self, line: LineNumber, datum: Datum<'m>) {
        let at = self.take(match &datum {
            Datum::Bytes(bytes) => bytes.len(),
            Datum::Value(_, bytes) => *bytes,
        } as u64);
        self.data.push((at, line, datum));
    }

    /// Follows one directive, and says whether it put data in the current section.
    fn directive(
        &mut self,
        name: &'m str,
        args: &'m str,
        line: LineNumber,
        symbols: &Symbols<'_>,
    ) -> Result<bool, String> {
        let list = || split_outside(args, |byte| byte == b',');
        let number =
            |index: usize, default: i64| list().nth(index).map_or(Ok(default), |text| symbols.evaluate(text));
        let count = |index: usize| number(index, 1).map(|n| n as u64);
        match name {
            ".text" | ".data" | ".bss" | ".rodata" => self.switch(name),
            ".section" => self.switch(list().next().unwrap_or("").trim_matches('"')),
            ".pushsection" => {
                self.pushed.push(self.current);
                self.switch(list().next().unwrap_or("").trim_matches('"'));
            }
            ".popsection" => self.current = self.pushed.pop().ok_or("no section has been pushed")?,
            _ if !self.sections[self.current].is_loaded() => {}
            ".p2align" | ".p2alignl" | ".p2alignw" => self.align(1 << count(0)?.min(32)),
            ".balign" | ".align" => self.align(count(0)?),
            ".comm" | ".lcomm" => {
                let section = self.current;
                self.switch(".bss");
                self.align(256);
                let at = self.take(count(1)?);
                self.labels.push((list().next().unwrap_or(""), at));
                self.current = section;
            }
            ".amdhsa_kernel" => drop(self.take(64)),
            ".zero" | ".space" | ".skip" => return self.repeat(line, count(0)?, &[number(1, 0)? as u8]),
            ".fill" => {
                return self.repeat(
                    line,
                    count(0)?,
                    &number(2, 0)?.to_le_bytes()[..count(1)?.min(8) as usize],
                );
            }
            _ => return self.values(name, list(), line),
        }
        Ok(false)
    }

    fn repeat(&mut self, line: LineNumber, count: u64, pattern: &[u8]) -> Result<bool, String> {
        let bytes = count.saturating_mul(pattern.len() as u64);
        if self.sections.iter().fold(bytes, |sum, section| sum.saturating_add(section.size)) > MAX_BYTES {
            return Err("the code's data is over the limit of 256 MiB".into());
        }
        self.emit(line, Datum::Bytes(pattern.iter().copied().cycle().take(bytes as usize).collect()));
        Ok(true)
    }

    fn values(
        &mut self,
        name: &str,
        items: impl Iterator<Item = &'m str>,
        line: LineNumber,
    ) -> Result<bool, String> {
        let Some(kind) = Item::of(name) else { return Ok(false) };
        let before = self.data.len();
        for item in items {
            let datum = match kind {
                Item::Integer(size) => Datum::Value(item, size),
                _ => Datum::Bytes(kind.bytes(item)?),
            };
            self.emit(line, datum);
        }
        Ok(self.data.len() > before)
    }
}

impl<'m> Image<'m> {
    pub fn new(module: &'m Module) -> Result<Image<'m>, Error> {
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
            for (name, _) in operands.filter_map(|text| text.split_once("@gotpcrel32")) {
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
        let region_of = |section: usize| usize::from(layout.sections[section].is_writable());
        let address =
            |(section, offset): At| region_start([CODE, DATA][region_of(section)]) + starts[section] + offset;
        let loaded = layout.labels.iter().filter(|(_, at)| layout.sections[at.0].is_loaded());
        symbols.labels.extend(loaded.map(|&(name, at)| (name, address(at))));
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
        let by_address = insts.iter().zip(0..).map(|(placed, id)| (placed.address, InstId(id))).collect();
        let slots = slots.into_iter().map(|(name, at)| (name, address(at))).collect();
        let [constants, variables] = regions;
        Ok(Image { insts, symbols, constants, variables, entries, by_address, slots })
    }

    pub fn inst_at(&self, address: u64) -> Option<InstId> {
        self.by_address.get(&address).copied()
    }

    /// The value of an expression or relocation in an instruction's literal, which is its last word.
    pub fn literal(&self, text: &str, placed: &Placed<'_>) -> Result<i64, String> {
        let Some((name, relocation)) = text.split_once('@') else { return self.symbols.evaluate(text) };
        let (kind, addend) = relocation.split_at(relocation.find(['+', '-']).unwrap_or(relocation.len()));
        let (kind, half) = kind.trim().split_once('@').unwrap_or((kind.trim(), "lo"));
        let symbol = self.symbols.evaluate(name)?;
        let place = (placed.address + u64::from(placed.inst.size()) - 4) as i64;
        let value = match (kind, self.slots.get(name)) {
            ("abs32", _) => symbol,
            ("rel32", _) => symbol.wrapping_sub(place),
            ("gotpcrel32", Some(&slot)) => slot as i64 - place,
            _ => return Err(format!("unknown relocation `@{relocation}`")),
        };
        let value = value.wrapping_add(self.symbols.evaluate(&format!("0{addend}"))?);
        Ok(if half == "hi" { value >> 32 } else { value } & 0xffff_ffff)
    }
}

/// Each section's offset in its region, and the read-only and the writable region, zeroed.
fn place_sections(sections: &[Section<'_>]) -> Result<(Vec<u64>, [Vec<u8>; 2]), Error> {
    let mut ends = [0u64; 2];
    let mut starts = Vec::new();
    for section in sections {
        let end = &mut ends[usize::from(section.is_writable())];
        let start = if section.size == 0 { *end } else { end.next_multiple_of(SECTION_ALIGNMENT) };
        *end = start.saturating_add(section.size);
        if *end > MAX_BYTES {
            return Err(Error::Invalid("the code and its data are over the limit of 256 MiB".into()));
        }
        starts.push(start);
    }
    Ok((starts, ends.map(|end| vec![0; end.next_multiple_of(64) as usize])))
}
