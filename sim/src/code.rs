//! Code for either family of processors, and the ways to run it.

use std::fmt;

use crate::run::Task;
use crate::{
    Error, Kernel, Launch, Memory, Outcome, Profile, RunOptions, Store, Target, TimingOptions, gcn, r600,
};

/// A file of code. It prints as text that reads back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Code {
    /// GCN or RDNA assembly.
    Gcn(gcn::Module),
    /// R600 clauses, or an unstructured control-flow graph.
    R600(r600::Module),
}

impl Code {
    /// Reads assembly text, an `llvm-objdump` listing or R600 MIR. `target` is needed only if the text
    /// names none, and must agree with one that it names.
    pub fn parse(text: &str, target: Option<Target>) -> Result<Code, Error> {
        if target.map_or_else(|| r600::recognizes(text), Target::is_r600) {
            r600::Module::parse(text, target).map(Code::R600)
        } else if gcn::lift::is_listing(text) {
            gcn::Module::parse(&gcn::lift::from_listing(text)?, target).map(Code::Gcn)
        } else {
            gcn::Module::parse(text, target).map(Code::Gcn)
        }
    }

    /// The processor and width that the code is for.
    pub fn target(&self) -> Target {
        match self {
            Code::Gcn(module) => module.target(),
            Code::R600(module) => module.target(),
        }
    }

    /// The kernels that can be launched.
    pub fn kernels(&self) -> Result<Vec<Kernel>, Error> {
        match self {
            Code::Gcn(module) => module.kernels(),
            Code::R600(module) => Ok(module.kernels()),
        }
    }

    /// A hash of the target, the instructions and where they branch, blind to comments and spacing.
    /// Profiles store it, so it never changes between versions.
    pub(crate) fn fingerprint(&self) -> u128 {
        match self {
            Code::Gcn(module) => module.fingerprint(),
            Code::R600(module) => module.fingerprint(),
        }
    }

    /// Runs the launches in order, without timing.
    pub fn run(
        &self,
        launches: &[Launch],
        memory: &mut Memory,
        options: &RunOptions,
    ) -> Result<Outcome, Error> {
        self.perform(launches, memory, options, Task::Execute)
    }

    /// Runs the launches in order on a model of the machine, and counts cycles. An unstructured R600
    /// graph has none: it runs, and the outcome has no timing.
    pub fn simulate(
        &self,
        launches: &[Launch],
        memory: &mut Memory,
        options: &RunOptions,
        timing: &mut TimingOptions<'_>,
    ) -> Result<Outcome, Error> {
        self.perform(launches, memory, options, Task::Time(timing))
    }

    /// Runs the launches in order, and samples every branch.
    pub fn profile(
        &self,
        launches: &[Launch],
        memory: &mut Memory,
        options: &RunOptions,
    ) -> Result<Profile, Error> {
        let mut sites = Vec::new();
        self.perform(launches, memory, options, Task::Profile(&mut sites))?;
        Ok(Profile::new(self, launches, sites))
    }

    /// Runs the launches in order, and reports each lane's stores to buffers as they happen.
    pub fn watch_stores(
        &self,
        launches: &[Launch],
        memory: &mut Memory,
        options: &RunOptions,
        mut report: impl FnMut(&Store),
    ) -> Result<Outcome, Error> {
        self.perform(launches, memory, options, Task::Watch(&mut report))
    }

    fn perform(
        &self,
        launches: &[Launch],
        memory: &mut Memory,
        options: &RunOptions,
        task: Task<'_, '_>,
    ) -> Result<Outcome, Error> {
        launches.iter().try_for_each(|launch| launch.check_buffers(memory))?;
        match self {
            Code::Gcn(module) => gcn::perform(module, launches, memory, options, task),
            Code::R600(module) => r600::perform(module, launches, memory, options, task),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Code::Gcn(module) => module.fmt(f),
            Code::R600(module) => module.fmt(f),
        }
    }
}
