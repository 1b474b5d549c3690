//! A resident wave, and what it runs on.

use super::Costs;
use super::barrier::Barrier;
use super::calendar::{Calendar, WINDOW};
use super::compute_unit::{ComputeUnit, Pipe};
use super::costs::Unit;
use super::counters::Counters;
use super::hierarchy::Hierarchy;
use super::program::Program;
use super::scoreboard::{Scoreboard, Unsettled};
use super::tally::Tally;
use super::trace::{Run, Trace};
use crate::FaultCause;
use crate::timing::Track;

/// Why a wave stopped.
#[derive(Debug)]
pub(super) enum Pause {
    /// It can do no more in this window.
    Later,
    /// It needs more of its trace.
    Drained,
    /// It has changed its priority, so another may now come first.
    Yielded,
    /// It waits for its barrier to open.
    Blocked,
    Ended,
    Fault(Box<FaultCause>),
}

/// The state of a resident wave. Its storage is reused by the next wave in its slot.
#[derive(Debug, Default)]
pub(super) struct Wave {
    pub trace: Trace,
    pub track: Option<Track>,
    /// The first line of its scratch memory.
    pub scratch: u64,
    /// See [`Hierarchy::die`].
    pub die: usize,
    /// The earliest cycle at which the next instruction may issue.
    pub time: u64,
    pub place: Place,
    pub counters: Counters,
    pub unsettled: Unsettled,
}

/// Where a wave is in its trace, and what its last instructions left behind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub pc: u32,
    pub run_end: u32,
    pub run: Run,
    /// The earliest cycle for an instruction that needs no unit.
    pub internal_at: u64,
    /// The earliest cycle for an instruction in the next fetch block.
    pub refilled_at: u64,
    /// When the vector ALU will have done what the wave has queued for it.
    pub queue_end: u64,
    pub priority: u8,
    pub fetch_line: Option<u32>,
    /// The branch that it has just taken, whose target the next run gives.
    pub jumped_from: Option<u32>,
    /// The round of the barrier that it has signalled and not yet waited for.
    pub signalled: Option<u32>,
}

impl Wave {
    pub fn launch(&mut self, time: u64) {
        (self.time, self.place) = (time, Place::default());
        self.unsettled.clear();
    }
}

/// The issue units of one SIMD.
#[derive(Clone, Debug, Default)]
pub(super) struct Simd {
    pub units: [Calendar; Unit::COUNT],
    window_end: u64,
}

impl Simd {
    /// Moves to the window at `start`, unless it is there already.
    #[inline]
    pub fn open(&mut self, start: u64, turn_log2: u32) {
        if let Some(gap) = start.checked_sub(self.window_end) {
            self.window_end = start + WINDOW;
            self.units.iter_mut().for_each(|unit| unit.open(WINDOW >> turn_log2, gap >> turn_log2));
        }
    }
}

/// Where and when a wave runs.
pub(super) struct Seat<'s> {
    pub window_start: u64,
    pub simd: &'s mut Simd,
    pub compute_unit: &'s mut ComputeUnit,
    pub lds: &'s mut Pipe,
    pub barrier: &'s mut Barrier,
}

/// What every wave of the chip shares.
pub(super) struct Shared<'s, 'a> {
    pub program: &'s Program<'s>,
    pub costs: &'s Costs,
    pub memory: &'s mut Hierarchy,
    pub tally: &'s mut Tally<'a>,
    pub scoreboard: Scoreboard,
}

impl<'s, 'a> Shared<'s, 'a> {
    pub fn new(
        program: &'s Program<'s>,
        costs: &'s Costs,
        memory: &'s mut Hierarchy,
        tally: &'s mut Tally<'a>,
    ) -> Self {
        Shared { program, costs, memory, tally, scoreboard: Scoreboard::new(&program.dependencies) }
    }
}
