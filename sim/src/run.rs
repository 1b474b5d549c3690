//! What a simulation is asked for, and what it gives back.

use crate::{BufferId, LineNumber, Timing};

/// How to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// Host threads for the workgroups of one functional launch. Results do not depend on it.
    pub threads: usize,
    /// The steps that one workgroup may take before it is reported as an endless loop. A scalar instruction
    /// is one step, and those that are slower to simulate count for more.
    pub budget: Option<u64>,
    /// Whether to use the host's AVX2 or AVX-512, if it has them. Results do not depend on it.
    pub host_simd: bool,
}

impl Default for RunOptions {
    fn default() -> RunOptions {
        RunOptions { threads: 1, budget: Some(100_000_000), host_simd: true }
    }
}

/// The result of running some launches. The buffers' final contents are in the memory.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Wavefronts launched.
    pub waves: u64,
    /// Wavefront instructions executed. On R600: ALU groups, fetches and control-flow instructions.
    pub instructions: u64,
    /// The cycles and where they went, from [`Code::simulate`](crate::Code::simulate).
    pub timing: Option<Timing>,
}

/// One lane's store or atomic to a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Store {
    /// Which of the launches it was in.
    pub launch: usize,
    /// The workgroup's id.
    pub group: [u32; 3],
    /// The wave's index in its workgroup.
    pub wave: u32,
    /// The lane.
    pub lane: u32,
    /// The instruction's line.
    pub line: LineNumber,
    /// The buffer written.
    pub buffer: BufferId,
    /// The bytes of the buffer that it wrote.
    pub bytes: std::ops::Range<usize>,
}

/// What an engine is asked to do beside executing.
pub(crate) enum Task<'a, 'w> {
    Execute,
    /// Count into these sites, which start empty.
    Profile(&'a mut Vec<crate::Site>),
    Time(&'a mut crate::TimingOptions<'w>),
    Watch(&'a mut dyn FnMut(&Store)),
}
