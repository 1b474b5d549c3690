//! Executes workgroups, to make their waves' traces.
//!
//! A group normally runs to its end at once. Only one whose traces would be too long, or that polls, is parked,
//! and goes on when it is asked for again.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use super::coalesce::Coalescer;
use super::program::Program;
use super::recorder::{Census, Recorder};
use super::trace::Chunk;
use crate::gcn::exec::{Executor, Stop, Workgroup};
use crate::timing::Watchdog;
use crate::{Error, FaultCause, InstId};

/// The least and most instructions between looks at a trace's length.
const SLICE: std::ops::RangeInclusive<usize> = 16..=4096;
/// Instructions after which a launch in which no group has finished is suspected of looping.
const PATIENCE: u64 = 8_000_000;
/// The most parked groups that are resumed together. Each is copied, in case it must run again.
const RESUMED: usize = 64;

/// A workgroup that has not finished executing.
#[derive(Clone)]
struct Unfinished {
    group: Workgroup,
    /// Each wave's last stop, and the instruction there.
    stops: Vec<(Stop, InstId)>,
    /// The most bytes of trace per instruction that its recent slices made, rounded up.
    density: usize,
}

/// What one thread needs to fill a chunk.
struct Filler<'f, 'e> {
    executor: &'f mut Executor<'e>,
    program: &'f Program<'f>,
    coalescer: &'f mut Coalescer,
    census: &'f mut Census,
    /// The bytes of a wave's trace in one chunk.
    allowance: usize,
}

pub(super) struct Feed<'f, 'e> {
    filler: Filler<'f, 'e>,
    parked: BTreeMap<u64, Unfinished>,
    watchdog: Watchdog,
    /// The chunks that may be filled together before the watchdog looks: none, once a group has depended on another.
    together: usize,
}

impl<'f, 'e> Feed<'f, 'e> {
    pub fn new(
        executor: &'f mut Executor<'e>,
        program: &'f Program<'f>,
        coalescer: &'f mut Coalescer,
        census: &'f mut Census,
        allowance: usize,
    ) -> Self {
        let watchdog = Watchdog::new(PATIENCE, census.instructions);
        let together = 2 * executor.threads();
        let filler = Filler { executor, program, coalescer, census, allowance };
        Feed { filler, parked: BTreeMap::new(), watchdog, together }
    }

    /// Starts or resumes a chunk's group, and runs it until it ends, polls or has no wave with room.
    pub fn fill(&mut self, chunk: &mut Chunk) -> Result<(), Error> {
        let rest = self.filler.fill(self.parked.remove(&chunk.index), chunk)?;
        self.note(chunk.index, rest);
        self.watch()
    }

    /// Fills the first of these on all threads, to the same result, and says how many that was.
    pub fn fill_together<'c>(&mut self, chunks: &'c mut [Chunk]) -> Result<usize, Error> {
        if self.together == 0 || chunks.len() < 2 {
            return Ok(0);
        }
        let Filler { ref mut executor, program, ref coalescer, ref mut census, allowance } = self.filler;
        let mut resumed = (0..chunks.len()).filter(|&place| self.parked.contains_key(&chunks[place].index));
        let count = resumed.nth(RESUMED).unwrap_or(chunks.len()).min(self.together);
        let before = census.instructions;
        // The copy stays behind, so that long-lived storage does not wander between the threads' heaps.
        let lend = |rest: &mut Unfinished| std::mem::replace(rest, rest.clone());
        let job = |chunk: &'c mut Chunk| Mutex::new((self.parked.get_mut(&chunk.index).map(lend), chunk));
        let (jobs, blank, mut rests) =
            (Vec::from_iter(chunks[..count].iter_mut().map(job)), census.blank(), Vec::new());
        let worker = || {
            let (mut coalescer, jobs, blank) = (Coalescer::clone(coalescer), &jobs, &blank);
            move |executor: &mut Executor<'_>, places: Range<u64>| {
                let mut census = blank.clone();
                let mut filler =
                    Filler { executor, program, coalescer: &mut coalescer, census: &mut census, allowance };
                let fill = |place: u64| {
                    let (rest, chunk) = &mut *jobs[place as usize].lock().ok()?;
                    Some((chunk.index, filler.fill(rest.take(), chunk).ok()?))
                };
                Some((places.map(fill).collect::<Option<Vec<_>>>()?, census))
            }
        };
        let done = executor.spread(count as u64, worker, |(made, counted)| {
            census.add(&counted);
            rests.extend(made);
        }) as usize;
        let within_patience = PATIENCE * done as u64 / (census.instructions - before).max(1);
        let most = (within_patience as usize).max(2 * executor.threads());
        self.together = if done + 1 < count { 0 } else { most };
        rests.into_iter().for_each(|(index, rest)| self.note(index, rest));
        self.watch().map(|()| done)
    }

    fn note(&mut self, index: u64, rest: Option<Unfinished>) {
        if let Some(rest) = rest {
            self.parked.insert(index, rest);
        } else {
            self.parked.remove(&index);
            self.watchdog.group_finished(self.filler.census.instructions);
        }
    }

    fn watch(&mut self) -> Result<(), Error> {
        let parked = self.parked.iter().map(|(&index, rest)| (index, &rest.group));
        let suspects = self.watchdog.suspects(self.filler.census.instructions, parked);
        suspects.map_or(Ok(()), |groups| self.filler.executor.check_any_ends(&groups))
    }
}

impl Filler<'_, '_> {
    /// Gives the group back, parked, unless it has ended.
    fn fill(&mut self, rest: Option<Unfinished>, chunk: &mut Chunk) -> Result<Option<Unfinished>, Error> {
        let mut rest = rest.unwrap_or_else(|| {
            let group = self.executor.start_group(chunk.index);
            let stops = vec![(Stop::Paused, self.executor.entry); group.wave_count()];
            Unfinished { stops, group, density: 64 }
        });
        self.executor.unpark(&mut rest.group);
        let waves = rest.stops.len();
        chunk.open(waves);
        loop {
            let before = self.census.instructions;
            (0..waves).try_for_each(|wave| self.run_wave(&mut rest, wave, chunk))?;
            let mut live = (0..waves).filter(|&wave| rest.stops[wave].0 != Stop::Ended).peekable();
            let Some(&waiting) = live.peek() else {
                self.executor.retire(rest.group);
                chunk.is_last = true;
                return Ok(None);
            };
            if (0..waves).any(|wave| rest.group.has_polled(wave)) {
                break;
            }
            if self.census.instructions > before {
                continue;
            }
            if live.any(|wave| !self.has_room(chunk, wave)) {
                break;
            }
            let id = self.executor.geometry.group_id(chunk.index);
            return Err(self.executor.fault(id, waiting, rest.stops[waiting].1, FaultCause::BarrierDeadlock));
        }
        self.executor.park(&mut rest.group);
        Ok(Some(rest))
    }

    fn has_room(&self, chunk: &Chunk, wave: usize) -> bool {
        chunk.traces[wave].len() < self.allowance && chunk.unread[wave] < 2 * self.allowance
    }

    fn run_wave(&mut self, rest: &mut Unfinished, wave: usize, chunk: &mut Chunk) -> Result<(), Error> {
        // A wave polls again only once the replay has reached its last poll.
        if rest.group.has_polled(wave) && chunk.unread[wave] > 0 {
            return Ok(());
        }
        while rest.stops[wave].0 != Stop::Ended && self.has_room(chunk, wave) {
            let trace = &mut chunk.traces[wave];
            let (before, length) = (self.census.instructions, trace.len());
            let slice = ((self.allowance - length) / rest.density).clamp(*SLICE.start(), *SLICE.end());
            let mut recorder = Recorder::new(self.program, self.coalescer, self.census, trace);
            let stop = self.executor.advance(&mut rest.group, wave, slice as u32, &mut recorder)?;
            let last = recorder.finish();
            let executed = self.census.instructions - before;
            let density = (trace.len() - length) / executed.max(*SLICE.start() as u64) as usize + 1;
            rest.density = density.max(rest.density * 3 / 4);
            rest.stops[wave] = (stop, if executed > 0 { last } else { rest.stops[wave].1 });
            if stop != Stop::Paused || rest.group.has_polled(wave) {
                break;
            }
        }
        Ok(())
    }
}
