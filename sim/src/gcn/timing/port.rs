//! A compute unit's way to LDS and to memory.

use super::calendar::{Calendar, WINDOW};
use super::counters::Counter;
use super::hierarchy::{Hierarchy, Route, Trip};
use super::program::Request;
use super::tally::Tally;
use super::trace::{Touch, Trace};
use crate::gcn::Access;

/// What the SIMDs of a compute unit share. Its calendars have a turn in every cycle.
#[derive(Clone, Debug, Default)]
pub(super) struct ComputeUnit {
    pub lds: Calendar,
    pub cache: Calendar,
    pub route: Route,
}

impl ComputeUnit {
    /// Moves to a window that starts `gap` cycles after the last one ended.
    pub fn open(&mut self, gap: u64) {
        self.lds.open(WINDOW, gap);
        self.cache.open(WINDOW, gap);
    }
}

/// When the parts of an access end. A flat one may have both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ends {
    pub lds: Option<u64>,
    pub memory: Option<u64>,
}

pub(super) struct Port<'p, 'a> {
    pub window_start: u64,
    pub compute_unit: &'p mut ComputeUnit,
    pub memory: &'p mut Hierarchy,
    pub tally: &'p mut Tally<'a>,
}

impl Port<'_, '_> {
    /// Serves the touches at the front of a trace, for an instruction that issued at `time`.
    pub fn serve(&mut self, trace: &mut Trace, scratch_base: u64, request: Request, time: u64) -> Ends {
        let (mut ends, mut passes) = (Ends::default(), 0);
        let start = self.window_start;
        // The vector cache looks up one line in each cycle, from its first free one.
        let first_lookup = start + self.compute_unit.cache.next_free(time - start);
        let mut lookups = 0;
        while let Some(touch) = trace.next_touch() {
            match touch {
                Touch::Banks(more) => passes += u64::from(more),
                Touch::Lines { first, count, collisions, scratch } => {
                    let first = if scratch { first + scratch_base } else { first };
                    for line in first..first + u64::from(count) {
                        let time =
                            if request.counter == Counter::Scalar { time } else { first_lookup + lookups };
                        let end = self.line(Trip { line, time, window_start: start }, request, collisions);
                        ends.memory = ends.memory.max(Some(end));
                        lookups += 1;
                    }
                }
            }
        }
        if lookups > 0 && request.counter != Counter::Scalar {
            let cycles = lookups.max(request.transfer.into());
            let finish = start + self.compute_unit.cache.take(time - start, cycles);
            self.tally.cache_cycles += cycles;
            ends.memory = ends.memory.map(|end| end + finish.saturating_sub(first_lookup + lookups));
        }
        if passes > 0 {
            let finish = start + self.compute_unit.lds.take(time - start, passes);
            self.tally.lds_cycles += passes;
            ends.lds = Some(finish + u64::from(request.lds_latency));
        }
        ends
    }

    #[inline(always)]
    fn line(&mut self, trip: Trip, request: Request, collisions: u8) -> u64 {
        let route = self.compute_unit.route;
        match request.access {
            Access::Load if request.counter == Counter::Scalar => self.memory.scalar_load(route, trip),
            Access::Load => self.memory.vector_load(route, trip, request.coherent),
            Access::Store => self.memory.store(route, trip),
            Access::Atomic => self.memory.atomic(route, trip, collisions),
        }
    }
}
