//! The opcodes, each declared once: name, encoding, slots, and what one lane computes.

use crate::arith::*;
use crate::row::{Half, Row, RowOp, row_op};

/// Where in a group an operation may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slots {
    /// Its destination channel's slot, or T.
    Any,
    /// Its destination channel's slot.
    Vector,
    /// T on Evergreen, and one slot on Cayman.
    Convert,
    /// T on Evergreen, and all four slots on Cayman.
    Trans,
    /// A group of its own.
    Alone,
}

/// Marks the code of a three-source operation, which has an encoding of its own.
pub(crate) const OP3: u16 = 0x800;

struct Entry {
    name: &'static str,
    code: u16,
    slots: Slots,
    compute: RowOp,
}

macro_rules! alu {
    ($($op:ident $name:literal $code:expr, $slots:ident |$($arg:ident: $ty:ty),*| $body:expr;)*) => {
        /// An operation that computes a value or a predicate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op { $($op,)* }

        const OPS: &[Op] = &[$(Op::$op),*];
        static TABLE: &[Entry] = &[$(
            Entry {
                name: $name,
                code: $code,
                slots: Slots::$slots,
                compute: row_op!(|$($arg: $ty),*| {
                    $(let $arg = $arg.flushed();)*
                    Flushed::flushed($body)
                }),
            }
        ),*];
    };
}

alu! {
    Add          "ADD"               0x00, Any     |a: f32, b: f32| a + b;
    Mul          "MUL"               0x01, Any     |a: f32, b: f32| mul_legacy(a, b);
    MulIeee      "MUL_IEEE"          0x02, Any     |a: f32, b: f32| a * b;
    Max          "MAX"               0x03, Any     |a: f32, b: f32| if a >= b { a } else { b };
    Min          "MIN"               0x04, Any     |a: f32, b: f32| if a < b { a } else { b };
    MaxDx10      "MAX_DX10"          0x05, Any     |a: f32, b: f32| if a >= b || b.is_nan() { a } else { b };
    MinDx10      "MIN_DX10"          0x06, Any     |a: f32, b: f32| if a < b || b.is_nan() { a } else { b };
    SetE         "SETE"              0x08, Any     |a: f32, b: f32| one_if(a == b);
    SetGt        "SETGT"             0x09, Any     |a: f32, b: f32| one_if(a > b);
    SetGe        "SETGE"             0x0a, Any     |a: f32, b: f32| one_if(a >= b);
    SetNe        "SETNE"             0x0b, Any     |a: f32, b: f32| one_if(a != b);
    SetEDx10     "SETE_DX10"         0x0c, Any     |a: f32, b: f32| mask(a == b);
    SetGtDx10    "SETGT_DX10"        0x0d, Any     |a: f32, b: f32| mask(a > b);
    SetGeDx10    "SETGE_DX10"        0x0e, Any     |a: f32, b: f32| mask(a >= b);
    SetNeDx10    "SETNE_DX10"        0x0f, Any     |a: f32, b: f32| mask(a != b);
    Fract        "FRACT"             0x10, Any     |a: f32| fract(a);
    Trunc        "TRUNC"             0x11, Any     |a: f32| a.trunc();
    Ceil         "CEIL"              0x12, Any     |a: f32| a.ceil();
    Rndne        "RNDNE"             0x13, Any     |a: f32| a.round_ties_even();
    Floor        "FLOOR"             0x14, Any     |a: f32| a.floor();
    Ashr         "ASHR"              0x15, Any     |a: i32, b: u32| a.wrapping_shr(b);
    Lshr         "LSHR"              0x16, Any     |a: u32, b: u32| a.wrapping_shr(b);
    Lshl         "LSHL"              0x17, Any     |a: u32, b: u32| a.wrapping_shl(b);
    Mov          "MOV"               0x19, Any     |a: u32| a;
    PredGtUint   "PRED_SETGT_UINT"   0x1e, Any     |a: u32, b: u32| predicate(a > b);
    PredGeUint   "PRED_SETGE_UINT"   0x1f, Any     |a: u32, b: u32| predicate(a >= b);
    PredE        "PRED_SETE"         0x20, Any     |a: f32, b: f32| predicate(a == b);
    PredGt       "PRED_SETGT"        0x21, Any     |a: f32, b: f32| predicate(a > b);
    PredGe       "PRED_SETGE"        0x22, Any     |a: f32, b: f32| predicate(a >= b);
    PredNe       "PRED_SETNE"        0x23, Any     |a: f32, b: f32| predicate(a != b);
    And          "AND_INT"           0x30, Any     |a: u32, b: u32| a & b;
    Or           "OR_INT"            0x31, Any     |a: u32, b: u32| a | b;
    Xor          "XOR_INT"           0x32, Any     |a: u32, b: u32| a ^ b;
    Not          "NOT_INT"           0x33, Any     |a: u32| !a;
    AddInt       "ADD_INT"           0x34, Any     |a: u32, b: u32| a.wrapping_add(b);
    SubInt       "SUB_INT"           0x35, Any     |a: u32, b: u32| a.wrapping_sub(b);
    MaxInt       "MAX_INT"           0x36, Any     |a: i32, b: i32| a.max(b);
    MinInt       "MIN_INT"           0x37, Any     |a: i32, b: i32| a.min(b);
    MaxUint      "MAX_UINT"          0x38, Any     |a: u32, b: u32| a.max(b);
    MinUint      "MIN_UINT"          0x39, Any     |a: u32, b: u32| a.min(b);
    SetEInt      "SETE_INT"          0x3a, Any     |a: u32, b: u32| mask(a == b);
    SetGtInt     "SETGT_INT"         0x3b, Any     |a: i32, b: i32| mask(a > b);
    SetGeInt     "SETGE_INT"         0x3c, Any     |a: i32, b: i32| mask(a >= b);
    SetNeInt     "SETNE_INT"         0x3d, Any     |a: u32, b: u32| mask(a != b);
    SetGtUint    "SETGT_UINT"        0x3e, Any     |a: u32, b: u32| mask(a > b);
    SetGeUint    "SETGE_UINT"        0x3f, Any     |a: u32, b: u32| mask(a >= b);
    PredEInt     "PRED_SETE_INT"     0x42, Any     |a: u32, b: u32| predicate(a == b);
    PredGtInt    "PRED_SETGT_INT"    0x43, Any     |a: i32, b: i32| predicate(a > b);
    PredGeInt    "PRED_SETGE_INT"    0x44, Any     |a: i32, b: i32| predicate(a >= b);
    PredNeInt    "PRED_SETNE_INT"    0x45, Any     |a: u32, b: u32| predicate(a != b);
    FltToInt     "FLT_TO_INT"        0x50, Vector  |a: f32| to_i32(a);
    Carry        "ADDC_UINT"         0x52, Any     |a: u32, b: u32| u32::from(a > !b);
    Borrow       "SUBB_UINT"         0x53, Any     |a: u32, b: u32| u32::from(a < b);
    MulInt24     "MUL_INT24"         0x5b, Vector  |a: u32, b: u32| (i24(a) * i24(b)) as u32;
    MulhiInt24   "MULHI_INT24"       0x5c, Trans   |a: u32, b: u32| ((i24(a) * i24(b)) >> 32) as u32;
    Exp          "EXP_IEEE"          0x81, Trans   |a: f32| libm::exp2f(a);
    LogClamped   "LOG_CLAMPED"       0x82, Trans   |a: f32| libm::log2f(a).clamp(f32::MIN, f32::INFINITY);
    Log          "LOG_IEEE"          0x83, Trans   |a: f32| libm::log2f(a);
    RecipClamped "RECIP_CLAMPED"     0x84, Trans   |a: f32| a.recip().clamp(f32::MIN, f32::MAX);
    Recip        "RECIP_IEEE"        0x86, Trans   |a: f32| a.recip();
    RsqClamped   "RECIPSQRT_CLAMPED" 0x87, Trans   |a: f32| inverse_root(a).clamp(f32::MIN, f32::MAX);
    Rsq          "RECIPSQRT_IEEE"    0x89, Trans   |a: f32| inverse_root(a);
    Sqrt         "SQRT_IEEE"         0x8a, Trans   |a: f32| a.sqrt();
    Sin          "SIN"               0x8d, Trans   |turns: f32| sin_turns(turns.into()) as f32;
    Cos          "COS"               0x8e, Trans   |turns: f32| cos_turns(turns.into()) as f32;
    MulloInt     "MULLO_INT"         0x8f, Trans   |a: u32, b: u32| a.wrapping_mul(b);
    MulhiInt     "MULHI_INT"         0x90, Trans   |a: i32, b: i32| mul_hi_i32(a, b);
    MulloUint    "MULLO_UINT"        0x91, Trans   |a: u32, b: u32| a.wrapping_mul(b);
    MulhiUint    "MULHI"             0x92, Trans   |a: u32, b: u32| mul_hi_u32(a, b);
    RecipUint    "RECIP_UINT"        0x94, Trans   |a: u32| (4_294_967_296.0 / f64::from(a)) as u32;
    FltToUint    "FLT_TO_UINT"       0x9a, Convert |a: f32| to_u32(a);
    IntToFlt     "INT_TO_FLT"        0x9b, Convert |a: i32| a as f32;
    UintToFlt    "UINT_TO_FLT"       0x9c, Convert |a: u32| a as f32;
    Bfm          "BFM_INT"           0xa0, Vector  |width: u32, at: u32| bfm(width, at);
    ToHalf       "FLT32_TO_FLT16"    0xa2, Vector  |a: f32| Half(a.into());
    FromHalf     "FLT16_TO_FLT32"    0xa3, Vector  |a: Half| a.0 as f32;
    Bcnt         "BCNT_INT"          0xaa, Vector  |a: u32| a.count_ones();
    Ffbh         "FFBH_UINT"         0xab, Vector  |a: u32| found(a.leading_zeros(), 32);
    Ffbl         "FFBL_INT"          0xac, Vector  |a: u32| found(a.trailing_zeros(), 32);
    MulhiUint24  "MULHI_UINT24"      0xb2, Vector  |a: u32, b: u32| ((u24(a) * u24(b)) >> 32) as u32;
    MulUint24    "MUL_UINT24"        0xb5, Vector  |a: u32, b: u32| (u24(a) * u24(b)) as u32;
    Mova         "MOVA_INT"          0xcc, Alone   |a: u32| a;

    BfeUint      "BFE_UINT"      OP3 | 0x04, Vector |a: u32, at: u32, width: u32| bfe_u32(a, at, width);
    BfeInt       "BFE_INT"       OP3 | 0x05, Vector |a: i32, at: u32, width: u32| bfe_i32(a, at, width);
    Bfi          "BFI_INT"       OP3 | 0x06, Vector |m: u32, a: u32, b: u32| m & a | !m & b;
    Fma          "FMA"           OP3 | 0x07, Vector |a: f32, b: f32, c: f32| a.mul_add(b, c);
    MuladdInt24  "MULADD_INT24"  OP3 | 0x08, Vector |a: u32, b: u32, c: u32| (i24(a) * i24(b) + i64::from(c)) as u32;
    BitAlign     "BIT_ALIGN_INT" OP3 | 0x0c, Vector |a: u32, b: u32, n: u32| align_bits(a, b, n);
    MuladdUint24 "MULADD_UINT24" OP3 | 0x10, Vector |a: u32, b: u32, c: u32| (u24(a) * u24(b) + u64::from(c)) as u32;
    Muladd       "MULADD"        OP3 | 0x14, Any    |a: f32, b: f32, c: f32| flush(mul_legacy(a, b)) + c;
    MuladdIeee   "MULADD_IEEE"   OP3 | 0x18, Any    |a: f32, b: f32, c: f32| mad(a, b, c);
    CndE         "CNDE"          OP3 | 0x19, Any    |a: f32, b: u32, c: u32| if a == 0.0 { b } else { c };
    CndGt        "CNDGT"         OP3 | 0x1a, Vector |a: f32, b: u32, c: u32| if a > 0.0 { b } else { c };
    CndGe        "CNDGE"         OP3 | 0x1b, Vector |a: f32, b: u32, c: u32| if a >= 0.0 { b } else { c };
    CndEInt      "CNDE_INT"      OP3 | 0x1c, Any    |a: i32, b: u32, c: u32| if a == 0 { b } else { c };
    CndGtInt     "CNDGT_INT"     OP3 | 0x1d, Any    |a: i32, b: u32, c: u32| if a > 0 { b } else { c };
    CndGeInt     "CNDGE_INT"     OP3 | 0x1e, Any    |a: i32, b: u32, c: u32| if a >= 0 { b } else { c };
}

#[inline(always)]
fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

#[inline(always)]
fn one_if(condition: bool) -> u32 {
    mask(condition) & 1f32.to_bits()
}

/// A predicate operation's value is 0.0 where it holds, and 1.0 elsewhere.
#[inline(always)]
fn predicate(condition: bool) -> (u32, bool) {
    (one_if(!condition), condition)
}

#[inline(always)]
fn inverse_root(a: f32) -> f32 {
    f64::from(a).sqrt().recip() as f32
}

/// Float operations take and give no denormals, as drivers leave the hardware's modes for them off.
trait Flushed: Sized {
    #[inline(always)]
    fn flushed(self) -> Self {
        self
    }
}

impl Flushed for u32 {}
impl Flushed for i32 {}
impl Flushed for Half {}
impl Flushed for (u32, bool) {}
impl Flushed for f32 {
    #[inline(always)]
    fn flushed(self) -> f32 {
        flush(self)
    }
}

impl Op {
    pub fn slots(self) -> Slots {
        TABLE[self as usize].slots
    }

    /// The result for one lane's sources.
    pub fn evaluate(self, sources: &[u32]) -> u32 {
        let rows: Vec<_> = sources.iter().map(|&bits| Row::splat(bits)).collect();
        let [mut low, mut high, mut flags] = [Row::ZERO; 3];
        let sources = std::array::from_fn(|index| rows.get(index).unwrap_or(&Row::ZERO));
        (self.compute().rows.portable)([&mut low, &mut high, &mut flags], sources, false);
        low[0]
    }

    pub(crate) fn compute(self) -> &'static RowOp {
        &TABLE[self as usize].compute
    }
}

/// How a store or an atomic combines a word of memory with its one or two operands.
pub(crate) type Combine = fn(old: u32, a: u32, b: u32) -> u32;

macro_rules! atomics {
    ($($op:ident $lds:literal $lds_code:literal $rat:literal $rat_code:literal $combine:expr;)*) => {
        /// A read-modify-write of one word, in LDS or global memory.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Atomic { $($op,)* }

        /// Each atomic with its name and code for LDS, then for global memory.
        pub(crate) const ATOMICS: &[(Atomic, (&str, u8), (&str, u8), Combine)] =
            &[$((Atomic::$op, ($lds, $lds_code), ($rat, $rat_code), $combine)),*];
    };
}

atomics! {
    Add      "ADD"      0x00 "ADD"         7  |old, a, _| old.wrapping_add(a);
    Sub      "SUB"      0x01 "SUB"         8  |old, a, _| old.wrapping_sub(a);
    Rsub     "RSUB"     0x02 "RSUB"        9  |old, a, _| a.wrapping_sub(old);
    Inc      "INC"      0x03 "INC_UINT"    18 |old, a, _| if old >= a { 0 } else { old + 1 };
    Dec      "DEC"      0x04 "DEC_UINT"    19 |old, a, _| if old == 0 || old > a { a } else { old - 1 };
    MinInt   "MIN_INT"  0x05 "MIN_INT"     10 |old, a, _| (old as i32).min(a as i32) as u32;
    MaxInt   "MAX_INT"  0x06 "MAX_INT"     12 |old, a, _| (old as i32).max(a as i32) as u32;
    MinUint  "MIN_UINT" 0x07 "MIN_UINT"    11 |old, a, _| old.min(a);
    MaxUint  "MAX_UINT" 0x08 "MAX_UINT"    13 |old, a, _| old.max(a);
    And      "AND"      0x09 "AND"         14 |old, a, _| old & a;
    Or       "OR"       0x0a "OR"          15 |old, a, _| old | a;
    Xor      "XOR"      0x0b "XOR"         16 |old, a, _| old ^ a;
    Exchange "WRXCHG"   0x0d "XCHG_INT"    2  |_, a, _| a;
    Compare  "CMPST"    0x10 "CMPXCHG_INT" 4  |old, expected, new| if old == expected { new } else { old };
}

impl Atomic {
    pub(crate) fn combine(self) -> Combine {
        ATOMICS[self as usize].3
    }
}

/// An access to LDS. Its first source is a byte address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lds {
    Read { bytes: u8, signed: bool },
    Write { bytes: u8 },
    Atomic { op: Atomic, returns: bool },
}

const LDS_MOVES: &[(Lds, &str, u8)] = &[
    (Lds::Write { bytes: 4 }, "WRITE", 0x0d),
    (Lds::Write { bytes: 1 }, "BYTE_WRITE", 0x12),
    (Lds::Write { bytes: 2 }, "SHORT_WRITE", 0x13),
    (Lds::Read { bytes: 4, signed: false }, "READ_RET", 0x32),
    (Lds::Read { bytes: 1, signed: true }, "BYTE_READ_RET", 0x36),
    (Lds::Read { bytes: 1, signed: false }, "UBYTE_READ_RET", 0x37),
    (Lds::Read { bytes: 2, signed: true }, "SHORT_READ_RET", 0x38),
    (Lds::Read { bytes: 2, signed: false }, "USHORT_READ_RET", 0x39),
];
const LDS_RETURNS: u8 = 0x20;
const BARRIER_CODE: u16 = 0x54;

impl Lds {
    /// Whether it puts a value on the queue.
    pub fn returns(self) -> bool {
        matches!(self, Lds::Read { .. } | Lds::Atomic { returns: true, .. })
    }
}

/// Anything that stands in an ALU group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Compute(Op),
    Lds(Lds),
    Barrier,
}

impl Opcode {
    pub fn slots(self) -> Slots {
        if let Opcode::Compute(op) = self { op.slots() } else { Slots::Alone }
    }

    /// The number of sources.
    pub fn arity(self) -> usize {
        match self {
            Opcode::Compute(op) => op.compute().inputs,
            Opcode::Lds(Lds::Read { .. }) => 1,
            Opcode::Lds(Lds::Atomic { op: Atomic::Compare, .. }) => 3,
            Opcode::Lds(_) => 2,
            Opcode::Barrier => 0,
        }
    }

    /// Whether it is one of the `PRED_SET` family.
    pub fn is_predicate(self) -> bool {
        matches!(self, Opcode::Compute(op) if op.compute().has_flag)
    }

    pub(crate) fn from_code(code: u16) -> Option<Opcode> {
        let found = TABLE.iter().position(|entry| entry.code == code).map(|i| Opcode::Compute(OPS[i]));
        found.or((code == BARRIER_CODE).then_some(Opcode::Barrier))
    }

    pub(crate) fn from_lds_code(code: u8) -> Option<Opcode> {
        let atomic = ATOMICS.iter().find(|row| row.1.1 == code & !LDS_RETURNS);
        let atomic = atomic.map(|row| Lds::Atomic { op: row.0, returns: code & LDS_RETURNS != 0 });
        LDS_MOVES.iter().find(|row| row.2 == code).map(|row| row.0).or(atomic).map(Opcode::Lds)
    }

    pub(crate) fn from_name(name: &str) -> Option<Opcode> {
        let Some(name) = name.strip_prefix("LDS_") else {
            let found = TABLE.iter().position(|entry| entry.name == name).map(|i| Opcode::Compute(OPS[i]));
            return found.or((name == "GROUP_BARRIER").then_some(Opcode::Barrier));
        };
        let stem = name.strip_suffix("_RET").unwrap_or(name);
        let atomic = ATOMICS.iter().find(|row| row.1.0 == stem);
        let atomic = atomic.map(|row| Lds::Atomic { op: row.0, returns: stem != name });
        LDS_MOVES.iter().find(|row| row.1 == name).map(|row| row.0).or(atomic).map(Opcode::Lds)
    }
}

impl std::fmt::Display for Opcode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Opcode::Compute(op) => f.write_str(TABLE[op as usize].name),
            Opcode::Barrier => f.write_str("GROUP_BARRIER"),
            // LLVM prints the returning compare-and-store as plain `LDS_CMPST`, so that name is taken.
            Opcode::Lds(Lds::Atomic { op: Atomic::Compare, returns: false }) => {
                f.write_str("LDS_CMPST_NORET")
            }
            Opcode::Lds(Lds::Atomic { op, returns }) => {
                write!(f, "LDS_{}{}", ATOMICS[op as usize].1.0, if returns { "_RET" } else { "" })
            }
            Opcode::Lds(lds) => {
                write!(f, "LDS_{}", LDS_MOVES.iter().find(|row| row.0 == lds).ok_or(std::fmt::Error)?.1)
            }
        }
    }
}
