//! The timing model.

mod costs;

pub use costs::Costs;

use super::Module;
use super::exec::Executor;
use crate::{Error, Timing, TimingOptions};

/// The state of the machine over the launches of one run.
pub(crate) struct Chip<'a, 'w> {
    _options: &'a mut TimingOptions<'w>,
}

impl<'a, 'w> Chip<'a, 'w> {
    pub fn new(_module: &Module, options: &'a mut TimingOptions<'w>) -> Result<Self, Error> {
        Ok(Chip { _options: options })
    }

    /// Runs every workgroup of one launch.
    pub fn launch(&mut self, _executor: &mut Executor<'_>) -> Result<(), Error> {
        todo!()
    }

    pub fn finish(self) -> Result<Timing, Error> {
        todo!()
    }
}
