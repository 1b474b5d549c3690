//! A module decoded for running.

use super::decode::decode;
use super::effort::Effort;
use super::image::Image;
use super::poll::may_poll;
use super::step::Step;
use super::stretch::Stretches;
use crate::gcn::Module;

pub(super) struct Program<'m> {
    pub module: &'m Module,
    pub image: Image<'m>,
    /// One for each instruction.
    pub steps: Vec<Step>,
    pub stretches: Stretches,
    pub effort: Effort,
    /// Whether each instruction is a read that may be a poll.
    pub may_poll: Vec<bool>,
}

impl<'m> Program<'m> {
    pub fn new(module: &'m Module, image: Image<'m>) -> Program<'m> {
        let mut steps: Vec<_> = (0..image.insts.len())
            .map(|index| {
                decode(&image, index, module.target()).unwrap_or_else(|error| Step::Refused(Box::new(error)))
            })
            .collect();
        let effort = Effort::new(steps.iter().zip(image.insts.iter().map(|placed| placed.inst.class())));
        for (pc, step) in steps.iter_mut().enumerate() {
            if let Step::Branch { target, rewind, .. } = step {
                *rewind = effort.rewind(pc, *target as usize);
            }
        }
        let stretches = Stretches::new(&steps, &image.insts);
        let may_poll = image.insts.iter().map(|placed| may_poll(placed.inst)).collect();
        Program { module, image, steps, stretches, effort, may_poll }
    }
}
