//! The passes for R600.

use wavetune_sim::Error;
use wavetune_sim::r600::Module;

use crate::{Optimized, Options};

pub(crate) fn optimize(module: &Module, _options: &Options<'_>) -> Result<Optimized, Error> {
    Err(Error::UnsupportedTarget(module.target().to_string()))
}
