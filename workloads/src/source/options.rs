//! How to read or compile code.

use wavetune_sim::{Target, WaveSize};

use crate::error::Result;
use crate::toolchain::{Stage, Toolchain};

/// How to read or compile code.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SourceOptions {
    /// The processor. Code that names its own must agree.
    pub target: Option<Target>,
    /// The wave width. It overrides the width of `target`.
    pub wave: Option<WaveSize>,
    /// Whether assembly and binaries are from before LLVM's pre-emit peephole.
    pub raw: bool,
    /// Whether to compile `.cl` and `.ll` as llc does, with its peephole or its R600 structurizer.
    pub llvm_peephole: bool,
    /// Where LLVM is.
    pub toolchain: Toolchain,
}

impl SourceOptions {
    /// The defaults, for one target.
    pub fn for_target(target: Target) -> SourceOptions {
        SourceOptions { target: Some(target), ..SourceOptions::default() }
    }

    /// The target asked for, or else `fallback`, at the width asked for.
    pub(crate) fn target_or(&self, fallback: Option<Target>) -> Result<Option<Target>> {
        match (self.target.or(fallback), self.wave) {
            (Some(target), Some(wave)) => Ok(Some(target.with_wave(wave)?)),
            (target, _) => Ok(target),
        }
    }

    pub(crate) fn stage(&self, target: Target) -> Stage {
        if self.llvm_peephole {
            Stage::Finished
        } else if target.is_r600() {
            Stage::Unstructured
        } else {
            Stage::BeforePeephole
        }
    }
}
