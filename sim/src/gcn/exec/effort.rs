//! What each instruction counts for in the budget. Some take the host a hundred times as long as others, and
//! an endless loop of those must be found as soon.

use super::step::Step;
use super::vector::VectorStep;
use crate::gcn::{Class, Rate};

/// The effort of all the instructions before each one. A run of them then needs no counting: only a jump
/// has to settle the difference.
pub(super) struct Effort(Vec<u64>);

impl Effort {
    pub fn new<'s>(steps: impl Iterator<Item = (&'s Step, Class)>) -> Effort {
        let sums = steps.scan(0, |sum, (step, class)| {
            *sum += weight(step, class);
            Some(*sum)
        });
        Effort(std::iter::once(0).chain(sums).collect())
    }

    pub fn before(&self, pc: usize) -> u64 {
        self.0[pc.min(self.0.len() - 1)]
    }

    /// What a jump must add, modulo 2^64, so that [`Effort::before`] goes on counting from its target.
    pub fn rewind(&self, pc: usize, target: usize) -> u64 {
        self.before(pc + 1).wrapping_sub(self.before(target))
    }
}

fn weight(step: &Step, class: Class) -> u64 {
    let is_plain = |step: &VectorStep| {
        step.extras.is_none() && step.after.is_empty() && !step.main.op.inputs.iter().any(|ty| ty.is_half())
    };
    match (step, class) {
        (Step::Matrix(_), _) => 256,
        (Step::Vector(halves), _) if halves.len() > 1 => 4,
        (Step::Vector(halves), Class::Vector(rate)) if is_plain(&halves[0]) => match rate {
            Rate::Full => 2,
            Rate::Quarter | Rate::Wide | Rate::Convert => 4,
            _ => 16,
        },
        (Step::Nothing | Step::Scalar(_) | Step::Branch { .. }, _) => 1,
        _ => 16,
    }
}
