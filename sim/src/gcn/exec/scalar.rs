//! Runs the scalar ALU instructions that MODE affects.

use super::float_mode::{Adjustment, OutputModifiers, flush, flushes_input, flushes_output};
use super::wave::{Halt, MODE, RowId, SCC, Scalar, Wave, Words};
use crate::gcn::isa::{Rounding, ScalarOp};
use crate::row::{Call, Operands, SLOTS};

/// The operands of a scalar operation. Its flag goes to SCC.
pub(super) fn operands(sources: [Scalar; 3], scalar_dests: [Words; 2]) -> Operands {
    let mut operands = Operands { dest: RowId(SCC as u16), scalar_dests, ..Operands::NONE };
    for (slot, source) in sources.into_iter().enumerate() {
        [operands.sources[slot], operands.sources[slot + SLOTS]] = source.sources();
    }
    operands
}

/// A floating-point step, with the modifiers that gfx12's `v_s_` instructions take.
pub(super) struct FloatStep {
    pub op: &'static ScalarOp,
    pub sources: [Scalar; 3],
    pub dest: Words,
    /// The bits of the first source that `abs` clears, and that `neg` then flips.
    pub clear: u64,
    pub flip: u64,
    pub output: OutputModifiers,
    pub rounding: Rounding,
}

impl Wave {
    pub fn scalar_float(&mut self, step: &FloatStep) -> Result<(), Box<Halt>> {
        let (op, mode) = (step.op, self.scalars[MODE]);
        let mut inputs = step.sources.map(|source| self.get(source));
        inputs[0] = inputs[0] & !step.clear ^ step.flip;
        for (input, &ty) in inputs.iter_mut().zip(op.inputs).filter(|&(_, &ty)| flushes_input(mode, ty)) {
            *input = flush(*input, ty);
        }
        let call = Call::new(op.routine, operands(inputs.map(Scalar::constant), [step.dest, Words::SINK]));
        Call::run_all(&[call], self, 0);
        let Some(ty) = op.output else { return Ok(()) };
        // No scalar float is wider than a word.
        let mut value = self.scalars[usize::from(step.dest.low)].into();
        if let Some(adjustment) = Adjustment::of(mode, ty, step.rounding)? {
            value = adjustment.apply(value, op.inputs, inputs);
        }
        if step.output.has_any() {
            value = step.output.apply(value, ty, mode);
        }
        self.set(step.dest, if flushes_output(mode, ty) { flush(value, ty) } else { value });
        Ok(())
    }
}
