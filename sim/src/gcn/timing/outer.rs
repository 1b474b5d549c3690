//! The levels of memory that compute units share.

use super::reuse::Reuse;
use crate::machine::GcnParameters;
use crate::timing::{Backlog, Cache};

const PAGE_LOG2: u32 = 21;
const TRANSLATED_PAGES: u64 = 4096;

/// One line's trip to memory.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub line: u64,
    pub time: u64,
    pub window_start: u64,
}

/// A latency that rises with the square of the load, as requests meet at channels and banks well before the
/// whole is busy.
#[derive(Clone, Copy, Default)]
struct Latency {
    idle: u64,
    /// What full load adds.
    most: u64,
    now: u64,
    /// The recent load, in [`Backlog::CYCLE`]s of work for each cycle.
    load: u64,
    /// The work that has come since `window_start`.
    work: u64,
    window_start: u64,
}

impl Latency {
    fn new(idle: u32, percent: u32) -> Latency {
        let idle = u64::from(idle);
        Latency { idle, most: idle * u64::from(percent) / 100, now: idle, ..Latency::default() }
    }

    fn settle(&mut self) {
        *self = Latency { idle: self.idle, most: self.most, now: self.idle, ..Latency::default() };
    }

    #[inline(always)]
    fn of(&mut self, window_start: u64, work: u64) -> u64 {
        if window_start > self.window_start {
            self.open(window_start);
        }
        self.work += work;
        self.now
    }

    #[cold]
    fn open(&mut self, window_start: u64) {
        /// The cycles over which the load is averaged.
        const SPAN: u64 = 2048;
        let elapsed = window_start - std::mem::replace(&mut self.window_start, window_start);
        let work = self.load * SPAN.saturating_sub(elapsed) + std::mem::take(&mut self.work);
        self.load = (work / elapsed.max(SPAN)).min(Backlog::CYCLE);
        self.now = self.idle + self.most * self.load.pow(2) / Backlog::CYCLE.pow(2);
    }
}

/// A shared cache, with a bandwidth.
pub(super) struct Level<const WAYS: usize> {
    pub cache: Cache<WAYS>,
    ports: Vec<Backlog>,
    work: u64,
    latency: Latency,
    bytes: u64,
    /// Whether all data is taken to be in it, as a launch that was not simulated would have left it.
    holds_all: bool,
}

impl<const WAYS: usize> Level<WAYS> {
    pub fn new(p: &GcnParameters, instances: u32, kib: u32, latency: u32, rate: u32) -> Self {
        Level {
            cache: Cache::new(instances, (u64::from(kib) * 1024) >> p.line_log2),
            ports: vec![Backlog::default(); instances as usize],
            work: Backlog::work(1 << p.line_log2, rate),
            latency: Latency::new(latency, 0),
            bytes: u64::from(instances) * u64::from(kib) * 1024,
            holds_all: false,
        }
    }

    pub fn settle(&mut self) {
        self.cache.settle();
        self.latency.settle();
        self.ports.fill(Backlog::default());
    }

    #[inline(always)]
    pub fn visit(&mut self, instance: usize, trip: Trip, waits: bool, miss: impl FnOnce(Trip) -> u64) -> u64 {
        let time = self.ports[instance].start(trip.window_start, trip.time, self.work);
        let latency = self.latency.of(trip.window_start, self.work);
        let ready = if self.holds_all {
            self.cache.count_hit();
            time
        } else {
            self.cache.ready(instance, trip.line, time, || miss(Trip { time, ..trip }))
        };
        ready.max(if waits { time + latency } else { time })
    }

    fn assume(&mut self, warm_bytes: Option<u64>) {
        self.cache.invalidate();
        self.holds_all = warm_bytes.is_some_and(|bytes| bytes <= self.bytes);
    }
}

/// L2 and all beyond it.
pub(super) struct Outer {
    pub l2: Level<8>,
    pub last: Option<Level<2>>,
    pub dram_lines: u64,
    dram: Backlog,
    dram_work: u64,
    dram_latency: Latency,
    pages: Cache<8>,
    page_shift: u32,
    is_translated: bool,
    /// While a launch is sampled.
    pub reuse: Option<Reuse>,
}

impl Outer {
    pub fn new(p: &GcnParameters) -> Outer {
        let last = || Level {
            latency: Latency::new(p.last_latency, p.queueing),
            ..Level::new(p, 1, p.last_mib * 1024, p.last_latency, p.last_rate)
        };
        Outer {
            l2: Level::new(p, p.l2_parts, p.l2_kib / p.l2_parts, p.l2_latency, p.l2_rate),
            last: (p.last_mib > 0).then(last),
            dram_lines: 0,
            dram: Backlog::default(),
            dram_work: Backlog::work(1 << p.line_log2, p.dram_rate),
            dram_latency: Latency::new(p.dram_latency, p.queueing),
            pages: Cache::new(1, TRANSLATED_PAGES),
            page_shift: PAGE_LOG2 - p.line_log2,
            is_translated: false,
            reuse: None,
        }
    }

    pub fn settle(&mut self) {
        self.pages.settle();
        self.l2.settle();
        self.last.iter_mut().for_each(Level::settle);
        self.dram_latency.settle();
        self.dram = Backlog::default();
    }

    /// Stands in for launches that were not simulated: a cache holds all the data that they have warmed if it
    /// fits, and else none.
    pub fn assume(&mut self, warm_bytes: Option<u64>) {
        self.l2.assume(warm_bytes);
        self.last.iter_mut().for_each(|last| last.assume(warm_bytes));
        self.is_translated = warm_bytes.is_some();
    }

    /// The bytes of the outermost cache that one copy of some data can fill.
    pub fn capacity(&self) -> u64 {
        self.last.as_ref().map_or(self.l2.bytes / self.l2.ports.len() as u64, |last| last.bytes)
    }

    #[inline]
    pub fn warm(&mut self, l2: usize, line: u64) {
        self.l2.cache.ready(l2, line, 0, || {
            self.pages.ready(0, line >> self.page_shift, 0, || 0);
            self.last.as_mut().map_or(0, |last| last.cache.ready(0, line, 0, || 0))
        });
    }

    /// `translation` is `None` for a store, which takes bandwidth beyond L2 but does not wait for a reply.
    pub fn visit(&mut self, l2: usize, trip: Trip, translation: Option<u32>) -> u64 {
        let waits = translation.is_some();
        self.l2.visit(l2, trip, true, |trip| {
            let page = trip.line >> self.page_shift;
            let translated = translation
                .filter(|_| !self.is_translated)
                .map_or(0, |delay| self.pages.ready(0, page, trip.time, || trip.time + u64::from(delay)));
            let trip = Trip { time: trip.time.max(translated), ..trip };
            let mut dram = |trip: Trip| {
                if self.reuse.as_mut().is_some_and(|reuse| reuse.holds(trip.line)) {
                    return trip.time;
                }
                self.dram_lines += 1;
                let latency = self.dram_latency.of(trip.window_start, self.dram_work);
                let start = self.dram.start(trip.window_start, trip.time, self.dram_work);
                if waits { start + latency } else { start }
            };
            match &mut self.last {
                Some(last) => last.visit(0, trip, waits, dram),
                None => dram(trip),
            }
        })
    }
}
