//! Runs MFMA and WMMA instructions: where each element of a matrix lives, and the product.

use super::wave::{RowId, Scalar, Wave};
use crate::gcn::isa::{Element, MatrixOp};
use crate::{Generation, Target};

/// The place of one element: its lane, and its first bit in the lane's run of registers.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    lane: u8,
    bit: u16,
}

pub(super) enum Addend {
    Rows(RowId),
    Constant(Scalar),
}

pub(super) struct MatrixStep {
    pub op: MatrixOp,
    /// A and B, with their element types.
    pub factors: [(RowId, Element); 2],
    pub addend: Addend,
    pub dest: RowId,
    /// By block, row of A or column of B, and k.
    pub inputs: Vec<Slot>,
    /// By block, row and column.
    pub outputs: Vec<Slot>,
}

/// The registers that a layout fills.
pub(super) fn register_count(slots: &[Slot], element: Element) -> u16 {
    slots.iter().map(|slot| (slot.bit + element.bits() as u16).div_ceil(32)).max().unwrap_or(0)
}

pub(super) fn input_layout(op: &MatrixOp, target: Target) -> Vec<Slot> {
    // On gfx11 each lane holds a whole row, and the upper lanes repeat the first sixteen.
    let lanes = if target.generation() == Generation::Gfx11 { 16 } else { target.wave().lanes() as usize };
    let per_lane = op.k * op.m * op.blocks / lanes;
    let slot = |index: usize| {
        let (row, k) = (index / op.k, index % op.k);
        Slot {
            lane: (row + op.m * op.blocks * (k / per_lane)) as u8,
            bit: (k % per_lane * op.input.bits()) as u16,
        }
    };
    (0..op.blocks * op.m * op.k).map(slot).collect()
}

/// `high` puts gfx11's 16-bit results in the upper halves.
pub(super) fn output_layout(op: &MatrixOp, target: Target, high: bool) -> Vec<Slot> {
    let (m, bits, lanes) = (op.m, op.output.bits(), target.wave().lanes() as usize);
    let slot = |index: usize| {
        let (block, i, j) = (index / (m * m), index / m % m, index % m);
        let (group, bit) = match target.generation() {
            Generation::Gfx11 => (i % (lanes / 16), i / (lanes / 16) * 32 + if high { 16 } else { 0 }),
            Generation::Gfx12 if lanes == 32 => (i / 8, i % 8 * bits),
            Generation::Gfx12 => (i / 8 + i / 4 % 2 * 2, i % 4 * bits),
            _ => {
                // Runs of `height` rows go down a lane's registers, and successive runs across the lanes.
                let height = if bits == 64 { 1 } else { 4 };
                let blocks_across = lanes.div_ceil(m * m / height);
                let runs_across = lanes / blocks_across / m;
                let runs_down = m / (height * runs_across);
                let item =
                    i % height + height * (i / (height * runs_across) + runs_down * (block / blocks_across));
                (i / height % runs_across + runs_across * (block % blocks_across), item * bits)
            }
        };
        Slot { lane: (j + m * group) as u8, bit: bit as u16 }
    };
    (0..op.blocks * m * m).map(slot).collect()
}

impl Wave {
    /// These ignore EXEC: every lane takes part.
    #[inline(never)]
    pub fn matrix(&mut self, step: &MatrixStep) {
        let MatrixOp { m, k, output, .. } = step.op;
        let [a, b] = step.factors.map(|(rows, element)| {
            step.inputs.iter().map(|&slot| self.element(rows, slot, element)).collect::<Vec<_>>()
        });
        let sums = step.outputs.iter().enumerate().map(|(index, &slot)| {
            let addend = match step.addend {
                Addend::Rows(rows) => self.element(rows, slot, output),
                Addend::Constant(value) => output.value(self.get(value)),
            };
            let (row, column) = (&a[index / m * k..][..k], &b[(index / (m * m) * m + index % m) * k..][..k]);
            let terms = row.iter().zip(column);
            // Other products are exact in a double, and a fused one is slow on a host without FMA.
            output.encode(if output == Element::F64 {
                terms.fold(addend, |sum, (a, b)| a.mul_add(*b, sum))
            } else {
                terms.fold(addend, |sum, (a, b)| sum + a * b)
            })
        });
        for (bits, slot) in sums.collect::<Vec<_>>().into_iter().zip(&step.outputs) {
            let (row, lane, shift) =
                (step.dest.plus(usize::from(slot.bit / 32)), usize::from(slot.lane), slot.bit % 32);
            let mask = if output.bits() == 16 { 0xffff << shift } else { u32::MAX };
            let word = &mut self.row_mut(row)[lane];
            *word = *word & !mask | (bits as u32) << shift;
            if output == Element::F64 {
                self.row_mut(row.plus(1))[lane] = (bits >> 32) as u32;
            }
        }
    }

    fn element(&self, rows: RowId, slot: Slot, element: Element) -> f64 {
        let word = |index: usize| {
            u64::from(self.row(rows.plus(usize::from(slot.bit / 32) + index))[usize::from(slot.lane)])
        };
        element.value(if element == Element::F64 {
            word(0) | word(1) << 32
        } else {
            word(0) >> (slot.bit % 32)
        })
    }
}
