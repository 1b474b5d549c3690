//! The operations that apply SDWA, true16, `op_sel` and `abs`, before or after an instruction's own.

use crate::row::{Half, VectorOp, vector_op};

/// Some bits of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub offset: u8,
    pub width: u8,
    pub signed: bool,
}

impl Field {
    pub const WORD: Field = Field { offset: 0, width: 32, signed: false };

    pub fn half(high: bool) -> Field {
        Field { offset: if high { 16 } else { 0 }, width: 16, signed: false }
    }

    /// The operation that extends the field's bits to a word, and its constants.
    pub fn extraction(self) -> (&'static VectorOp, [u32; 2]) {
        let op = if self.signed { &EXTRACT_SIGNED } else { &EXTRACT };
        (op, [32 - self.offset - self.width, 32 - self.width].map(u32::from))
    }
}

static EXTRACT: VectorOp =
    vector_op!(|a: u32, left: u32, right: u32| a.wrapping_shl(left).wrapping_shr(right));
static EXTRACT_SIGNED: VectorOp =
    vector_op!(|a: i32, left: u32, right: u32| a.wrapping_shl(left).wrapping_shr(right));
pub(super) static KEEP: VectorOp = vector_op!(|a: u32, kept: u32| a & kept);
/// Builds a pair from the halves at two offsets.
pub(super) static SHUFFLE: VectorOp =
    vector_op!(|a: u32, low: u32, high: u32| a.wrapping_shr(low) & 0xffff | a.wrapping_shr(high) << 16);
pub(super) static WIDEN: VectorOp = vector_op!(|a: Half| (a.0 as f32).to_bits());
pub(super) static INSERT: VectorOp =
    vector_op!(|a: u32, old: u32, offset: u32, kept: u32| a.wrapping_shl(offset) & !kept | old & kept);
