//! Functional execution.

mod observer;

pub(crate) use observer::{Addresses, Observer, Space};

use super::{Inst, Module, Resources};
use crate::launch::Geometry;
use crate::run::Task;
use crate::{Error, InstId, Launch, LineNumber, Memory, Outcome, RunOptions, Target};

/// An instruction at its place in memory.
pub(crate) struct Placed<'m> {
    pub inst: &'m Inst,
    pub line: LineNumber,
    pub address: u64,
}

/// Why [`Executor::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Ended,
    /// The wave has executed a barrier (on gfx12, a barrier wait) that others have not reached. Advancing it
    /// again does nothing until they have.
    Blocked,
    /// It used up its slice, or slept.
    Paused,
}

/// The registers and LDS of one workgroup.
pub(crate) struct Group {}

impl Group {
    pub fn wave_count(&self) -> usize {
        todo!()
    }
}

/// One launch, ready to run wave by wave.
pub(crate) struct Executor<'a> {
    pub target: Target,
    pub geometry: Geometry,
    /// `lds` includes the launch's dynamic LDS and `local` arguments.
    pub resources: Resources,
    /// Every instruction of the module, indexed by [`InstId`].
    pub insts: &'a [Placed<'a>],
    pub entry: InstId,
}

impl Executor<'_> {
    /// Sets up the `index`th workgroup, reusing the storage of a retired one.
    pub fn start_group(&mut self, _index: u64) -> Group {
        todo!()
    }

    /// Runs one wave for about `slice` instructions: it is checked at taken branches.
    pub fn advance(
        &mut self,
        _group: &mut Group,
        _wave: usize,
        _slice: u32,
        _observer: &mut impl Observer,
    ) -> Result<Stop, Error> {
        todo!()
    }

    /// Takes back a group whose waves have all ended.
    pub fn retire(&mut self, _group: Group) {
        todo!()
    }

    /// An error that names this wave and instruction.
    pub fn fault(&self, _group: [u32; 3], _wave: usize, _inst: InstId, _cause: crate::FaultCause) -> Error {
        todo!()
    }
}

pub(crate) fn perform(
    _module: &Module,
    _launches: &[Launch],
    _memory: &mut Memory,
    _options: &RunOptions,
    _task: Task<'_, '_>,
) -> Result<Outcome, Error> {
    todo!()
}
