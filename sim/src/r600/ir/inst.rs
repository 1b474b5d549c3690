//! Operands and the instructions that do work: ALU operations, fetches and stores.

use super::{Atomic, Op, Opcode};
use crate::LineNumber;

/// One channel of a register: its number times four, plus 0 to 3 for X to W.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(pub u16);

impl Reg {
    pub fn new(number: u8, channel: u8) -> Reg {
        Reg(u16::from(number) * 4 + u16::from(channel))
    }

    pub fn number(self) -> u8 {
        (self.0 / 4) as u8
    }

    pub fn channel(self) -> u8 {
        (self.0 % 4) as u8
    }

    /// This channel and those after it.
    fn span(self, count: u8) -> impl Iterator<Item = Reg> {
        (0..u16::from(count)).map(move |offset| Reg(self.0 + offset))
    }
}

/// The slot after X, Y, Z and W.
pub const T_SLOT: u8 = 4;

/// The constants that need no literal, with their selectors and spellings.
pub(crate) const INLINE: [(u32, u16, &str); 5] = [
    (0, 248, "0.0"),
    (0x3f80_0000, 249, "1.0"),
    (1, 250, "1"),
    (u32::MAX, 251, "M_1_INT"),
    (0x3f00_0000, 252, "0.5"),
];

/// Where a source comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Reg(Reg),
    /// A register whose number is offset by the address register.
    Indexed(Reg),
    /// A word of constant buffer 0.
    Constant(u16),
    Inline(u32),
    Literal(u32),
    /// The previous group's result in a slot: PV or PS.
    Previous(u8),
    /// The oldest value that LDS returned, which reading removes.
    Queue,
}

impl Value {
    /// A number, inline if it can be.
    pub fn number(bits: u32) -> Value {
        if INLINE.iter().any(|row| row.0 == bits) { Value::Inline(bits) } else { Value::Literal(bits) }
    }
}

/// A value with its modifiers. `abs` applies first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub value: Value,
    pub neg: bool,
    pub abs: bool,
}

impl Source {
    /// Applies the modifiers to a lane's bits.
    #[inline(always)]
    pub fn modify(self, bits: u32) -> u32 {
        bits & !(u32::from(self.abs) << 31) ^ u32::from(self.neg) << 31
    }
}

impl From<Value> for Source {
    fn from(value: Value) -> Source {
        Source { value, neg: false, abs: false }
    }
}

/// One operation of an ALU group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alu {
    pub opcode: Opcode,
    /// The destination, whose channel picks the slot even if it is not written.
    pub dst: Reg,
    pub write: bool,
    /// Whether the address register offsets the destination.
    pub indexed: bool,
    pub operands: [Source; 3],
    /// 1, 2 and 3 scale the result by 2, 4 and a half.
    pub omod: u8,
    pub clamp: bool,
    /// Runs only in the lanes whose predicate has this value.
    pub when: Option<bool>,
    pub sets_exec: bool,
    pub sets_predicate: bool,
    /// The order in which the sources are read. It has no effect on values.
    pub swizzle: u8,
    pub line: LineNumber,
}

impl Alu {
    /// An operation with no modifiers. Without `dst` its write is masked.
    pub fn new(opcode: Opcode, dst: Option<Reg>, sources: &[Source], line: LineNumber) -> Alu {
        Alu {
            opcode,
            dst: dst.unwrap_or_default(),
            write: dst.is_some(),
            indexed: false,
            operands: std::array::from_fn(|i| sources.get(i).copied().unwrap_or(Value::Inline(0).into())),
            omod: 0,
            clamp: false,
            when: None,
            sets_exec: false,
            sets_predicate: false,
            swizzle: 0,
            line,
        }
    }

    pub fn mov(dst: Reg, value: Value, line: LineNumber) -> Alu {
        Alu::new(Opcode::Compute(Op::Mov), Some(dst), &[value.into()], line)
    }

    pub fn sources(&self) -> &[Source] {
        &self.operands[..self.opcode.arity()]
    }

    pub fn values(&self) -> impl Iterator<Item = Value> + '_ {
        self.sources().iter().map(|source| source.value)
    }

    /// The registers that it indexes from, as sources or as the destination.
    pub fn indexed_bases(&self) -> impl Iterator<Item = Reg> + '_ {
        let read = self.values().filter_map(|v| if let Value::Indexed(base) = v { Some(base) } else { None });
        read.chain(self.indexed.then_some(self.dst))
    }
}

/// What a fetch reads from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global = 1,
    /// The file's constant tables.
    Tables = 2,
    Arguments = 3,
}

impl Space {
    pub(crate) fn from_number(buffer: u32) -> Option<Space> {
        [Space::Global, Space::Tables, Space::Arguments].into_iter().find(|&space| space as u32 == buffer)
    }
}

/// A load of 1, 2, 4, 8 or 16 bytes into the first channels of a register, zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetch {
    pub dst: u8,
    pub bytes: u8,
    /// The register whose X holds the byte address.
    pub address: u8,
    pub offset: u16,
    pub space: Space,
    pub line: LineNumber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreKind {
    /// This many channels, at a word index.
    Words(u8),
    /// Clears the bits of W and sets those of X, at a word index.
    MaskOr,
    /// Combines X with the word at a byte address. A comparison is with W.
    Atomic(Atomic),
}

/// A write to global memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Store {
    pub kind: StoreKind,
    pub data: u8,
    /// The register whose X says where.
    pub address: u8,
    pub line: LineNumber,
}

/// An instruction of an unstructured graph. Each sees the results of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inst {
    Alu(Alu),
    Fetch(Fetch),
    Store(Store),
}

impl Inst {
    /// The registers that it reads by name.
    pub fn reads(&self) -> smallvec::SmallVec<[Reg; 5]> {
        let x = |number| Reg::new(number, 0);
        match *self {
            Inst::Alu(alu) => {
                alu.values().filter_map(|v| if let Value::Reg(reg) = v { Some(reg) } else { None }).collect()
            }
            Inst::Fetch(fetch) => [x(fetch.address)].into_iter().collect(),
            Inst::Store(Store { kind, data, address, .. }) => {
                let count = if let StoreKind::Words(count) = kind { count } else { 1 };
                let has_w = matches!(kind, StoreKind::MaskOr | StoreKind::Atomic(Atomic::Compare));
                x(data).span(count).chain(has_w.then(|| Reg::new(data, 3))).chain([x(address)]).collect()
            }
        }
    }

    /// The registers that it writes by name.
    pub fn writes(&self) -> impl Iterator<Item = Reg> + use<> {
        match self {
            Inst::Alu(alu) => alu.dst.span(u8::from(alu.write && !alu.indexed)),
            Inst::Fetch(fetch) => Reg::new(fetch.dst, 0).span(fetch.bytes.div_ceil(4)),
            Inst::Store(_) => Reg(0).span(0),
        }
    }

    /// The number of registers that it needs for those that it names.
    pub fn registers(&self) -> u32 {
        let named = self.reads().into_iter().chain(self.writes());
        let bases = self.alu().into_iter().flat_map(Alu::indexed_bases);
        named.chain(bases).map(|reg| u32::from(reg.number()) + 1).max().unwrap_or(0)
    }

    pub fn alu(&self) -> Option<&Alu> {
        if let Inst::Alu(alu) = self { Some(alu) } else { None }
    }

    pub fn is_barrier(&self) -> bool {
        self.alu().is_some_and(|alu| alu.opcode == Opcode::Barrier)
    }

    pub fn line(&self) -> LineNumber {
        match self {
            Inst::Alu(Alu { line, .. })
            | Inst::Fetch(Fetch { line, .. })
            | Inst::Store(Store { line, .. }) => *line,
        }
    }
}
