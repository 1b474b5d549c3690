//! Runs MFMA and WMMA instructions.
//!
//! Whole registers are unpacked into panels of doubles, item by item, in which every product of narrower
//! elements is exact. The sums are rounded once, as they are packed again.

pub(super) mod layout;

use std::cell::RefCell;

use super::wave::{RowId, Scalar, Wave};
use crate::arith::align_bits;
use crate::gcn::isa::{Element, MatrixOp};
use crate::row::{Accumulators, Panel, Simd, TILE, Tile, plain};

thread_local! {
    /// A, B, the sums and the scales.
    static PANELS: RefCell<Box<[Panel; 4]>> = RefCell::new(Box::new([Panel::ZERO; 4]));
}

/// Items in each lane of a run of registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed {
    pub rows: RowId,
    pub element: Element,
    pub items: usize,
    pub first_bit: usize,
    /// The bits from one item to the next.
    pub stride: usize,
}

/// A change to the values of an operand.
#[derive(Clone, Copy)]
pub(super) enum Adjust {
    Abs,
    /// Negates the even items, the odd ones, or both.
    Negate([bool; 2]),
    /// Zeroes what is smaller than this.
    Flush(f64),
    /// Keeps to the range of a 32-bit integer.
    Saturate,
}

/// A or B.
pub(super) struct Factor {
    pub packed: Packed,
    /// Where each run starts in its panel.
    pub runs: Vec<u16>,
    pub adjust: Vec<Adjust>,
    /// The scales, and where those of each run start.
    pub scales: Option<(Packed, Vec<u16>)>,
}

pub(super) enum Addend {
    Packed(Packed),
    Constant(Scalar),
}

pub(super) struct MatrixStep {
    pub op: MatrixOp,
    pub factors: [Factor; 2],
    /// For a sparse A, the register and the first bit of its indexes: two bits for each item.
    pub indexes: Option<(RowId, usize)>,
    pub addend: Addend,
    pub adjust_addend: Vec<Adjust>,
    pub dest: Packed,
    pub adjust_dest: Vec<Adjust>,
    pub sums: Vec<u16>,
}

impl MatrixStep {
    fn accumulates_in_place(&self) -> bool {
        let is_dest = matches!(self.addend, Addend::Packed(packed) if packed == self.dest);
        let is_plain = self.indexes.is_none() && self.adjust_addend.is_empty() && self.adjust_dest.is_empty();
        is_dest && is_plain && self.dest.element == Element::F32 && layout::side(&self.op) == TILE
    }

    fn each_tile(&self, mut work: impl FnMut(Tile<'_>)) {
        let (side, [a, b]) = (layout::side(&self.op), &self.factors);
        let across = self.op.m / side;
        let depth = a.runs.len() / (self.op.blocks * across);
        for (index, (b, sums)) in b.runs.chunks(self.op.k).zip(self.sums.chunks(self.op.m)).enumerate() {
            let of_block = &a.runs[(index - index % across) * depth..];
            of_block.chunks(depth).zip(sums.chunks(side)).for_each(|(a, sums)| work(Tile { a, b, sums }));
        }
    }
}

impl Wave {
    /// These ignore EXEC: every lane takes part.
    #[inline(never)]
    pub fn matrix(&mut self, step: &MatrixStep) {
        if self.skips_vectors() {
            return;
        }
        let (simd, lanes) = (self.simd.widest(), self.lanes());
        PANELS.with_borrow_mut(|panels| {
            let [a, b, sums, scales] = &mut **panels;
            for (factor, panel) in step.factors.iter().zip([&mut *a, &mut *b]) {
                adjust(self.unpack(simd, factor.packed, panel), &factor.adjust, lanes);
                if let Some((packed, starts)) = &factor.scales {
                    self.unpack(simd, *packed, scales);
                    for (&run, &scale) in factor.runs.iter().zip(starts) {
                        let run = &mut panel.0[run.into()..][..layout::side(&step.op)];
                        run.iter_mut().zip(&scales.0[scale.into()..]).for_each(|(x, scale)| *x *= scale);
                    }
                }
            }
            if step.accumulates_in_place() {
                let rows = &mut self.rows[step.dest.rows.index()..];
                let sums = &mut Accumulators { rows, lanes_log2: lanes.ilog2() };
                return step.each_tile(|tile| simd.multiply(tile, a, b, sums));
            }
            let count = step.dest.items * lanes;
            match step.addend {
                Addend::Packed(packed) => _ = self.unpack(simd, packed, sums),
                Addend::Constant(value) => {
                    let bits = self.get(value);
                    sums.0[..count].fill(step.op.addend.value(bits as u32, (bits >> 32) as u32));
                }
            }
            adjust(&mut sums.0[..count], &step.adjust_addend, lanes);
            step.each_tile(|tile| match step.indexes {
                Some(indexes) => self.multiply_sparse(indexes, tile, a, b, sums),
                None if tile.sums.len() == TILE => simd.multiply(tile, a, b, sums),
                None => plain(tile, a, b, sums),
            });
            adjust(&mut sums.0[..count], &step.adjust_dest, lanes);
            self.pack(simd, step.dest, sums);
        });
    }

    /// Of each four values of k, A has two, and its indexes say which.
    fn multiply_sparse(
        &self,
        indexes: (RowId, usize),
        tile: Tile<'_>,
        a: &Panel,
        b: &Panel,
        sums: &mut Panel,
    ) {
        let (indexes, first_bit, lanes) = (self.row(indexes.0), indexes.1, self.lanes());
        self.simd.run(
            #[inline(always)]
            || {
                for (stored, &start) in tile.a.iter().enumerate() {
                    let (item, lane) = (usize::from(start) / lanes, usize::from(start) % lanes);
                    for (i, &row) in tile.sums.iter().enumerate() {
                        let k = stored / 2 * 4 + (indexes[lane + i] >> (first_bit + 2 * item) & 3) as usize;
                        let (factor, b) = (a.0[usize::from(start) + i], &b.0[tile.b[k].into()..]);
                        let row = &mut sums.0[row.into()..][..tile.sums.len()];
                        row.iter_mut().zip(b).for_each(|(sum, b)| *sum = factor.mul_add(*b, *sum));
                    }
                }
            },
        );
    }

    /// Fills the start of a panel with each item in every lane, and gives that part.
    #[inline(never)]
    fn unpack<'p>(&self, simd: Simd, packed: Packed, panel: &'p mut Panel) -> &'p mut [f64] {
        let values = &mut panel.0[..packed.items * self.lanes()];
        // Each arm knows its element, so that its loop is free of choices and vectorizes.
        simd.run(
            #[inline(always)]
            || match packed.element {
                Element::F16 => self.unpack_as(Element::F16, packed, values),
                Element::Bf16 => self.unpack_as(Element::Bf16, packed, values),
                Element::Xf32 => self.unpack_as(Element::Xf32, packed, values),
                Element::F32 => self.unpack_as(Element::F32, packed, values),
                Element::F64 => self.unpack_as(Element::F64, packed, values),
                Element::E8m0 => self.unpack_as(Element::E8m0, packed, values),
                Element::Small(format) => self.unpack_as(Element::Small(format), packed, values),
                Element::Int { bits, signed } => {
                    self.unpack_as(Element::Int { bits, signed }, packed, values)
                }
            },
        );
        values
    }

    #[inline(always)]
    fn unpack_as(&self, element: Element, packed: Packed, values: &mut [f64]) {
        let lanes = self.lanes();
        for item in 0..packed.items {
            let (values, bit) =
                (&mut values[item * lanes..][..lanes], packed.first_bit + item * packed.stride);
            let [low, high] = [bit, bit + element.bits() - 1].map(|bit| self.row(packed.rows.plus(bit / 32)));
            let shift = bit as u32 % 32;
            if element == Element::F16 {
                self.simd.widen_halves(&low[..], shift, values);
                continue;
            }
            for ((value, &low), &high) in values.iter_mut().zip(low.iter()).zip(high.iter()) {
                *value = match element {
                    // Six bits may straddle two registers.
                    Element::Small(_) => element.value(align_bits(high, low, shift), 0),
                    Element::Xf32 | Element::F32 | Element::F64 => element.value(low, high),
                    _ => element.value(low >> shift, 0),
                };
            }
        }
    }

    #[inline(never)]
    fn pack(&mut self, simd: Simd, packed: Packed, panel: &Panel) {
        simd.run(
            #[inline(always)]
            || match packed.element {
                Element::F16 => self.pack_as(Element::F16, packed, panel),
                Element::Bf16 => self.pack_as(Element::Bf16, packed, panel),
                Element::F32 => self.pack_as(Element::F32, packed, panel),
                Element::F64 => self.pack_as(Element::F64, packed, panel),
                _ => self.pack_as(Element::I32, packed, panel),
            },
        );
    }

    #[inline(always)]
    fn pack_as(&mut self, element: Element, packed: Packed, panel: &Panel) {
        let lanes = self.lanes();
        for item in 0..packed.items {
            let (values, bit) = (&panel.0[item * lanes..][..lanes], packed.first_bit + item * packed.stride);
            for word in 0..element.bits().div_ceil(32) {
                let row = self.row_mut(packed.rows.plus(bit / 32 + word));
                for (old, &value) in row.iter_mut().zip(values) {
                    let (bits, is_half) = (element.encode(value)[word], element.bits() == 16);
                    *old = if is_half { *old & !(0xffff << (bit % 32)) | bits << (bit % 32) } else { bits };
                }
            }
        }
    }
}

fn adjust(values: &mut [f64], changes: &[Adjust], lanes: usize) {
    for &change in changes {
        match change {
            Adjust::Abs => values.iter_mut().for_each(|x| *x = x.abs()),
            Adjust::Negate(negates) => {
                let items = values.chunks_mut(lanes).enumerate().filter(|(item, _)| negates[item % 2]);
                items.flat_map(|(_, values)| values).for_each(|x| *x = -*x);
            }
            Adjust::Flush(least) => {
                values.iter_mut().for_each(|x| *x = if x.abs() < least { 0f64.copysign(*x) } else { *x });
            }
            Adjust::Saturate => {
                values.iter_mut().for_each(|x| *x = x.clamp(i32::MIN.into(), i32::MAX.into()))
            }
        }
    }
}
