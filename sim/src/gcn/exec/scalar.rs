//! Runs scalar ALU instructions.

use super::float_mode::{check, flush, flushes_input, flushes_output};
use super::wave::{Halt, MODE, Scalar, Wave, Words};
use crate::gcn::isa::ScalarOp;
use crate::row::CallSite;

pub(super) struct ScalarStep {
    pub compute: fn(u64, u64, u64) -> (u64, bool),
    pub site: CallSite,
    pub sources: [Scalar; 3],
    pub dest: Words,
    /// SCC, or the sink.
    pub flag: u8,
}

impl Wave {
    #[inline(always)]
    fn compute(&mut self, step: &ScalarStep, [a, b, c]: [u64; 3]) -> u64 {
        let (value, flag) = (step.compute)(a, b, c);
        self.scalars[usize::from(step.flag)] = flag.into();
        value
    }

    #[inline(always)]
    fn inputs(&self, step: &ScalarStep) -> [u64; 3] {
        let [a, b, c] = step.sources;
        [self.get(a), self.get(b), self.get(c)]
    }

    #[inline(always)]
    pub fn scalar(&mut self, step: &ScalarStep) {
        let value = step.site.run(
            #[inline(always)]
            || self.compute(step, self.inputs(step)),
        );
        self.set(step.dest, value);
    }

    /// The result goes to `exec`, and the destination gets the old mask if `saves`, else the new one.
    #[inline(always)]
    pub fn scalar_exec(&mut self, step: &ScalarStep, exec: Words, saves: bool) {
        let inputs = self.inputs(step);
        let mask = self.compute(step, inputs);
        self.set(step.dest, if saves { inputs[1] } else { mask });
        self.set(exec, mask);
    }

    pub fn scalar_float(&mut self, step: &ScalarStep, op: &ScalarOp) -> Result<(), Box<Halt>> {
        let mode = self.scalars[MODE];
        check(mode, op.output)?;
        let mut inputs = self.inputs(step);
        for (input, &ty) in inputs.iter_mut().zip(op.inputs).filter(|&(_, &ty)| flushes_input(mode, ty)) {
            *input = flush(*input, ty);
        }
        let value = self.compute(step, inputs);
        self.set(
            step.dest,
            op.output.filter(|&ty| flushes_output(mode, ty)).map_or(value, |ty| flush(value, ty)),
        );
        Ok(())
    }
}
