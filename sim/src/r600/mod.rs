//! The R600 family: Evergreen and Cayman.

use std::fmt;

use crate::run::Task;
use crate::{Error, Kernel, Launch, Memory, Outcome, RunOptions, Target};

/// A file of R600 code.
#[derive(Clone, Debug)]
pub struct Module {
    target: Target,
}

impl Module {
    /// Reads assembly text or MIR.
    pub fn parse(_text: &str, _target: Option<Target>) -> Result<Module, Error> {
        Err(Error::UnsupportedTarget("r600".into()))
    }

    /// Decodes an object file.
    pub fn from_object(_elf: &[u8], _target: Option<Target>) -> Result<Module, Error> {
        Err(Error::UnsupportedTarget("r600".into()))
    }

    /// The processor that the code is for.
    pub fn target(&self) -> Target {
        self.target
    }

    pub(crate) fn kernels(&self) -> Vec<Kernel> {
        Vec::new()
    }

    pub(crate) fn fingerprint(&self) -> u128 {
        0
    }
}

impl fmt::Display for Module {
    fn fmt(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

/// Whether text that was given no target is R600 assembly or MIR.
pub(crate) fn recognizes(_text: &str) -> bool {
    false
}

pub(crate) fn perform(
    _module: &Module,
    _launches: &[Launch],
    _memory: &mut Memory,
    _options: &RunOptions,
    _task: Task<'_, '_>,
) -> Result<Outcome, Error> {
    Err(Error::UnsupportedTarget("r600".into()))
}
