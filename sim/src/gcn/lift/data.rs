//! Constant and global data as directives.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::symbolize::{Base, Symbols, signed};

/// A run of data: a section, or the part of one between kernel descriptors.
pub(super) struct Data<'a> {
    pub address: u64,
    pub size: u64,
    /// Empty for a section of zeros.
    pub bytes: &'a [u8],
    pub alignment: u64,
    pub writable: bool,
}

/// The 64-bit addresses that data holds, by where they are.
pub(super) type Pointers = BTreeMap<u64, (Base, i64)>;

impl Data<'_> {
    pub fn write(&self, symbols: &Symbols, pointers: &Pointers, out: &mut String) -> std::fmt::Result {
        let range = self.address..self.address + self.size;
        let section = if self.writable { ".data,\"aw\"" } else { ".rodata,\"a\"" };
        let alignment = (self.address | self.alignment.max(1)).trailing_zeros().min(12);
        writeln!(out, "\t.section {section},@progbits\n\t.p2align {alignment}")?;
        let names = symbols.names.range(range.clone()).map(|(&at, _)| at);
        let marks = pointers.range(range.clone()).map(|(&at, _)| at).chain(names);
        let marks: BTreeSet<u64> = marks.chain([range.end]).collect();
        let mut at = self.address;
        for mark in marks {
            // Only a damaged file has a mark inside a pointer.
            if mark < at {
                continue;
            }
            self.write_bytes(at, mark, out)?;
            at = mark;
            if let Some(name) = symbols.names.get(&mark).filter(|_| mark < range.end) {
                writeln!(out, "{name}:")?;
            }
            if let Some((base, addend)) = pointers.get(&mark).filter(|_| mark + 8 <= range.end) {
                let (name, offset) = match base {
                    Base::Named(name) => (name.clone(), *addend),
                    Base::Address(base) => symbols.describe(base.wrapping_add_signed(*addend)),
                };
                writeln!(out, "\t.quad {name}{}", signed(offset))?;
                at += 8;
            }
        }
        Ok(())
    }

    fn write_bytes(&self, from: u64, to: u64, out: &mut String) -> std::fmt::Result {
        let bytes =
            self.bytes.get((from - self.address) as usize..(to - self.address) as usize).unwrap_or_default();
        if from < to && bytes.iter().all(|&byte| byte == 0) {
            return writeln!(out, "\t.zero {}", to - from);
        }
        let (words, rest) = bytes.as_chunks::<4>();
        for line in words.chunks(8) {
            let line: Vec<String> =
                line.iter().map(|&word| format!("{:#010x}", u32::from_le_bytes(word))).collect();
            writeln!(out, "\t.long {}", line.join(", "))?;
        }
        rest.iter().try_for_each(|byte| writeln!(out, "\t.byte {byte:#04x}"))
    }
}
