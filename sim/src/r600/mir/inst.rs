//! Reads one line of a MIR block, whose operands are positional.

use super::embedded::Embedded;
use crate::r600::ir::*;
use crate::syntax::excerpt;
use crate::{Error, LineNumber};

/// Words that qualify a register or an opcode, and change no result.
const QUALIFIERS: &[&str] = &[
    "renamable",
    "killed",
    "dead",
    "undef",
    "internal",
    "early-clobber",
    "debug-use",
    "nsw",
    "nuw",
    "exact",
    "disjoint",
    "nneg",
    "nnan",
    "ninf",
    "nsz",
    "arcp",
    "contract",
    "afn",
    "reassoc",
    "nofpexcept",
    "unpredictable",
    "noconvergent",
];
/// A constant's `sel` operand is this plus its word.
const FIRST_CONSTANT: i64 = 2048;

pub(super) struct Line<'a> {
    pub number: LineNumber,
    pub dst: Option<&'a str>,
    pub name: &'a str,
    pub operands: Vec<&'a str>,
}

fn channel(letter: &str) -> Option<u8> {
    ["x", "y", "z", "w"].iter().position(|&known| known == letter).map(|position| position as u8)
}

/// `$t3_y`, or the first channel of `$t3_xy`.
fn register(text: &str, prefix: &str) -> Option<Reg> {
    let (number, channels) = text.strip_prefix(prefix)?.split_once('_')?;
    let number = number.parse().ok().filter(|&number| u32::from(number) < MAX_REGISTERS)?;
    Some(Reg::new(number, channel(channels.get(..1)?)?))
}

impl<'a> Line<'a> {
    pub fn split(text: &'a str, number: LineNumber) -> Line<'a> {
        let text = text.split(" :: ").next().unwrap_or(text);
        let (dst, rest) = text.split_once(" = ").map_or((None, text), |(dst, rest)| (Some(dst), rest));
        let words = rest.split(|c: char| c == ',' || c.is_whitespace());
        let words = words.filter(|word| !word.is_empty() && !QUALIFIERS.contains(word));
        let mut words = words.take_while(|word| !word.starts_with("implicit") && *word != "debug-location");
        let (dst, name) =
            (dst.and_then(|dst| dst.split_whitespace().last()), words.next().unwrap_or_default());
        Line { number, dst, name, operands: words.collect() }
    }

    pub fn malformed(&self) -> Error {
        let name = excerpt(self.name);
        Error::syntax(self.number, format!("these are not the operands that LLVM 19 gives `{name}`"))
    }

    fn unknown(&self) -> Error {
        Error::unsupported(self.number, excerpt(self.name))
    }

    pub fn integer(&self, index: usize) -> Result<i64, Error> {
        self.operands.get(index).and_then(|text| text.parse().ok()).ok_or_else(|| self.malformed())
    }

    fn flag(&self, index: usize) -> Result<bool, Error> {
        self.integer(index).map(|number| number != 0)
    }

    pub fn register(&self, index: usize) -> Result<Reg, Error> {
        self.operands.get(index).and_then(|text| register(text, "$t")).ok_or_else(|| self.malformed())
    }

    fn written(&self, prefix: &str) -> Result<Reg, Error> {
        self.dst.and_then(|text| register(text, prefix)).ok_or_else(|| self.malformed())
    }

    /// A register that a fetch or store uses from its first channel.
    fn whole(&self, reg: Reg) -> Result<u8, Error> {
        if reg.channel() == 0 { Ok(reg.number()) } else { Err(self.malformed()) }
    }

    /// Appends the instructions that the line stands for.
    pub fn read(&self, embedded: &mut Embedded<'a>, insts: &mut Vec<Inst>) -> Result<(), Error> {
        let name = self.name.trim_end_matches("_eg").trim_end_matches("_cm");
        let name = match name {
            "IMPLICIT_DEF" | "KILL" | "CF_ALU" | "CF_ALU_PUSH_BEFORE" => return Ok(()),
            _ if name.starts_with("DBG_") => return Ok(()),
            "SGT" => "SETGT",
            "SGE" => "SETGE",
            "SNE" => "SETNE",
            "MULHI_UINT" => "MULHI",
            name => name,
        };
        if let Some(bits) = name.strip_prefix("VTX_READ_") {
            insts.push(Inst::Fetch(self.fetch(bits)?));
        } else if let Some(kind) = name.strip_prefix("RAT_") {
            insts.push(Inst::Store(self.store(kind)?));
        } else {
            let opcode = Opcode::from_name(name).ok_or_else(|| self.unknown())?;
            insts.push(Inst::Alu(self.alu(opcode, embedded)?));
            if matches!(opcode, Opcode::Lds(lds) if lds.returns()) {
                insts.push(Inst::Alu(Alu::mov(self.written("$t")?, Value::Queue, self.number)));
            }
        }
        Ok(())
    }

    fn fetch(&self, bits: &str) -> Result<Fetch, Error> {
        let bytes = [1u8, 2, 4, 8, 16].into_iter().find(|bytes| bits == (8 * bytes).to_string());
        Ok(Fetch {
            bytes: bytes.ok_or_else(|| self.unknown())?,
            dst: self.whole(self.written("$t")?)?,
            address: self.whole(self.register(0)?)?,
            offset: self.integer(1)?.try_into().map_err(|_| self.malformed())?,
            space: Space::from_number(self.integer(2)? as u32).ok_or_else(|| self.malformed())?,
            line: self.number,
        })
    }

    fn store(&self, name: &str) -> Result<Store, Error> {
        let kind = match name.strip_prefix("WRITE_CACHELESS_").or(name.strip_prefix("STORE_DWORD")) {
            Some("32") => StoreKind::Words(1),
            Some("64") => StoreKind::Words(2),
            Some("128") => StoreKind::Words(4),
            _ if name == "MSKOR" => StoreKind::MaskOr,
            _ => {
                let stem = name.strip_prefix("ATOMIC_").and_then(|rest| rest.strip_suffix("_NORET"));
                StoreKind::Atomic(
                    ATOMICS.iter().find(|row| Some(row.2.0) == stem).ok_or_else(|| self.unknown())?.0,
                )
            }
        };
        let (data, address) = (self.whole(self.register(0)?)?, self.whole(self.register(1)?)?);
        Ok(Store { kind, data, address, line: self.number })
    }

    fn alu(&self, opcode: Opcode, embedded: &mut Embedded<'a>) -> Result<Alu, Error> {
        let mut alu = Alu::new(opcode, None, &[], self.number);
        let is_lds = matches!(opcode, Opcode::Lds(_));
        // The operands before the sources, of each source, and after them.
        let (before, each, after) = match opcode.arity() {
            0 => return Ok(alu),
            _ if is_lds => (0, 3, 3),
            1 => (4, 5, 4),
            2 => (6, 5, 4),
            _ => (2, 4, 4),
        };
        let end = before + each * opcode.arity();
        if self.operands.len() != end + after {
            return Err(self.malformed());
        }
        if self.operands[end + 1] != "$pred_sel_off" {
            let why = "this is predicated; make the MIR with llc's -r600-if-convert=false";
            return Err(Error::syntax(self.number, why));
        }
        for (index, operand) in alu.operands[..opcode.arity()].iter_mut().enumerate() {
            let at = before + each * index;
            *operand = self.source(at, at + each - 1, embedded)?;
            operand.neg ^= !is_lds && self.flag(at + 1)?;
            operand.abs = each == 5 && self.flag(at + 3)?;
        }
        if is_lds || self.dst == Some("$ar_x") {
            return Ok(alu);
        }
        (alu.indexed, alu.clamp) = (self.flag(before - 2)?, self.flag(before - 1)?);
        alu.dst = self.written(if alu.indexed { "$addr" } else { "$t" })?;
        alu.write = each == 4 || self.flag(before - 4)?;
        alu.omod = if each == 4 { 0 } else { self.integer(before - 3)? as u8 % 4 };
        Ok(alu)
    }

    fn source(&self, at: usize, select: usize, embedded: &mut Embedded<'a>) -> Result<Source, Error> {
        let name = self.operands[at];
        let literal = self.operands.len() - 2;
        let value = match name.trim_start_matches("$neg_").trim_start_matches('$') {
            "zero" => Value::Inline(0),
            "one_int" => Value::Inline(1),
            "one" => Value::Inline(1f32.to_bits()),
            "half" => Value::Inline(0.5f32.to_bits()),
            "alu_literal_x" if self.operands[literal].starts_with('@') => {
                Value::Literal(embedded.address(self.operands[literal], self.number)?)
            }
            "alu_literal_x" => Value::Literal(self.integer(literal)? as u32),
            other if other.starts_with("kc") || other == "alu_const" => {
                let word = self
                    .integer(select)?
                    .checked_sub(FIRST_CONSTANT)
                    .filter(|word| (0..1 << 14).contains(word));
                Value::Constant(word.ok_or_else(|| self.malformed())? as u16)
            }
            _ => register(name, "$addr")
                .map_or_else(|| self.register(at).map(Value::Reg), |r| Ok(Value::Indexed(r)))?,
        };
        Ok(Source { value, neg: name.starts_with("$neg_"), abs: false })
    }
}
