//! The caches and DRAM. Every latency is the whole way from a load's issue to its use.

use std::ops::Range;

use super::outer::{Level, Outer, Trip};
use super::program::FETCH_LINE;
use super::reuse::Reuse;
use crate::Share;
use crate::machine::GcnParameters;
use crate::timing::{Backlog, Cache, Perturbation, Placement};

const ATOMIC_CHANNELS: usize = 16;

/// Which of each kind of cache a compute unit uses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    vector: usize,
    /// The instruction cache, and the scalar cache beside it.
    front: usize,
    array: usize,
    /// That of the die on which the workgroup would run.
    pub l2: usize,
}

/// The way into one vector cache.
#[derive(Clone, Copy, Default)]
struct Fill {
    port: Backlog,
    /// How long its last miss took.
    latency: u64,
}

pub(super) struct Hierarchy {
    p: GcnParameters,
    instructions: Cache<4>,
    scalar: Cache<4>,
    vector: Cache<8>,
    array: Option<Level<8>>,
    fills: Vec<Fill>,
    /// A line's work there: for its bytes, and for each cycle that it is one of the misses in flight.
    fill_work: u64,
    miss_work: u64,
    pub outer: Outer,
    atomics: [Backlog; ATOMIC_CHANNELS],
    /// The lines by which a perturbed run moves all code.
    code_shift: u64,
    placement: Placement,
}

impl Hierarchy {
    pub fn new(p: &GcnParameters, seed: u64) -> Hierarchy {
        let lines = |kib: u32| (u64::from(kib) * 1024) >> p.line_log2;
        let fronts = p.compute_units.div_ceil(p.fetch_shared_by);
        let arrays = p.compute_units.div_ceil(p.array_shared_by);
        Hierarchy {
            p: p.clone(),
            instructions: Cache::new(fronts, u64::from(p.fetch_kib) * 1024 / FETCH_LINE),
            scalar: Cache::new(fronts, lines(p.scalar_kib)),
            vector: Cache::new(p.compute_units.next_multiple_of(2), lines(p.vector_kib)),
            array: (p.array_kib > 0)
                .then(|| Level::new(p, arrays, p.array_kib, p.array_latency, p.array_rate)),
            fills: vec![Fill::default(); p.compute_units.next_multiple_of(2) as usize],
            fill_work: Backlog::work(1 << p.line_log2, p.fill_rate),
            miss_work: Backlog::work(1, p.misses),
            outer: Outer::new(p),
            atomics: Default::default(),
            // Kernels are aligned to 256 bytes, which is four lines.
            code_shift: 4 * Perturbation::new(seed).below(1 << 20),
            placement: Placement { seed, window_log2: 32 },
        }
    }

    /// Processors that are dispatched to one after another share no cache, as they are in different engines.
    pub fn route(&self, processor: usize, compute_unit: usize) -> Route {
        let among = |shared_by: u32| processor % self.p.compute_units.div_ceil(shared_by) as usize;
        Route {
            vector: compute_unit,
            front: among(self.p.fetch_shared_by),
            array: among(self.p.array_shared_by),
            l2: 0,
        }
    }

    /// Empties the data caches that are not coherent, as the start of a kernel does.
    pub fn start_launch(&mut self) {
        self.scalar.invalidate();
        self.vector.invalidate();
        if let Some(array) = &mut self.array {
            array.cache.invalidate();
        }
    }

    /// Keeps what the caches hold, for a clock that starts again.
    pub fn settle(&mut self) {
        self.instructions.settle();
        self.outer.settle();
        self.array.iter_mut().for_each(Level::settle);
        self.fills.fill(Fill::default());
        self.atomics = Default::default();
        self.take_hit_rates();
        self.take_dram_cycles();
    }

    /// Puts these lines of code in every instruction cache, as an earlier launch would have.
    pub fn preload(&mut self, lines: impl Iterator<Item = u32>) {
        for line in lines {
            for front in 0..self.p.compute_units.div_ceil(self.p.fetch_shared_by) {
                self.instructions.ready(front as usize, u64::from(line) + self.code_shift, 0, || 0);
            }
        }
    }

    /// A line of global memory, as the caches see it.
    #[inline(always)]
    pub fn place(&self, line: u64) -> u64 {
        self.placement.of(line << self.p.line_log2) >> self.p.line_log2
    }

    /// Starts to look for reuse of the allocations at these addresses.
    pub fn watch_reuse(&mut self, allocations: impl Iterator<Item = Range<u64>>) {
        let log2 = self.p.line_log2;
        let lines = allocations.map(|addresses| {
            let first = self.place(addresses.start >> log2);
            first..first + (addresses.end - addresses.start).div_ceil(1 << log2)
        });
        self.outer.reuse = Some(Reuse::new(lines, self.outer.capacity() >> log2));
    }

    /// The die that a workgroup is dealt to, which has an L2 of its own.
    pub fn die(&self, group: u64) -> usize {
        (group % u64::from(self.p.l2_parts)) as usize
    }

    /// Brings some lines that a workgroup touches into the caches that outlast a launch.
    #[inline]
    pub fn warm(&mut self, group: u64, first: u64, count: u8) {
        let (die, first) = (self.die(group), self.place(first));
        (first..first + u64::from(count)).for_each(|line| self.outer.warm(die, line));
    }

    /// Empties one compute unit's vector cache.
    pub fn invalidate(&mut self, route: Route) {
        self.vector.invalidate_one(route.vector);
    }

    /// When a line of code is there. A miss is short if the line was `prefetched`.
    #[inline(never)]
    pub fn fetch(&mut self, route: &Route, line: u32, time: u64, prefetched: bool) -> u64 {
        let delay = if prefetched { self.p.fetch_stream } else { self.p.fetch_miss };
        self.instructions
            .ready(route.front, u64::from(line) + self.code_shift, time, || time + u64::from(delay))
    }

    #[inline]
    pub fn scalar_load(&mut self, route: Route, trip: Trip) -> u64 {
        let translation = Some(self.p.scalar_translation);
        let ready = self
            .scalar
            .ready(route.front, trip.line, trip.time, || self.outer.visit(route.l2, trip, translation));
        ready.max(trip.time + u64::from(self.p.scalar_latency))
    }

    #[inline]
    pub fn vector_load(&mut self, route: Route, trip: Trip, coherent: bool) -> u64 {
        let mut outer = |trip| self.outer.visit(route.l2, trip, Some(self.p.vector_translation));
        if coherent {
            return outer(trip);
        }
        let ready = self.vector.ready(route.vector, trip.line, trip.time, || {
            // By Little's law, a limit on the misses in flight is a limit on their rate.
            let fill = &mut self.fills[route.vector];
            let work = self.fill_work.max(fill.latency * self.miss_work);
            let trip = Trip { time: fill.port.start(trip.window_start, trip.time, work), ..trip };
            let ready = match &mut self.array {
                Some(array) => array.visit(route.array, trip, true, outer),
                None => outer(trip),
            };
            fill.latency = (ready - trip.time).min(self.p.dram_latency.into());
            ready
        });
        ready.max(trip.time + u64::from(self.p.vector_latency))
    }

    /// Stores write through to L2. Until one is there, a load of its line waits.
    pub fn store(&mut self, route: Route, trip: Trip) -> u64 {
        let written = self.outer.visit(route.l2, trip, None);
        self.vector.hold(route.vector, trip.line, written);
        written + u64::from(self.p.store_latency)
    }

    /// Atomics are done at L2, where lanes at one address take turns.
    pub fn atomic(&mut self, route: Route, trip: Trip, collisions: u8) -> u64 {
        let cycles = u64::from(collisions) * u64::from(self.p.atomic);
        let channel = &mut self.atomics[trip.line as usize % ATOMIC_CHANNELS];
        let time = channel.start(trip.window_start, trip.time, cycles * Backlog::CYCLE) + cycles;
        self.outer.visit(route.l2, Trip { time, ..trip }, Some(self.p.vector_translation))
    }

    /// The cycles for which so many lines keep DRAM busy.
    pub fn dram_cycles(&self, lines: u64) -> u64 {
        (lines << self.p.line_log2) / u64::from(self.p.dram_rate)
    }

    /// The cycles for which DRAM has been busy since this was last asked.
    pub fn take_dram_cycles(&mut self) -> u64 {
        let lines = std::mem::take(&mut self.outer.dram_lines);
        self.dram_cycles(lines)
    }

    /// Each cache's hits since this was last asked.
    pub fn take_hit_rates(&mut self) -> Vec<(String, Share)> {
        let all = [
            ("instruction", Some(&mut self.instructions.hits)),
            ("scalar", Some(&mut self.scalar.hits)),
            ("vector", Some(&mut self.vector.hits)),
            ("shader array", self.array.as_mut().map(|level| &mut level.cache.hits)),
            ("L2", Some(&mut self.outer.l2.cache.hits)),
            ("last level", self.outer.last.as_mut().map(|level| &mut level.cache.hits)),
        ];
        all.into_iter().filter_map(|(name, hits)| Some((name.into(), std::mem::take(hits?)))).collect()
    }
}
