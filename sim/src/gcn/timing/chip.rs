//! The state of the machine, which lasts from one launch to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::account::Account;
use super::calendar::{EPOCH, WINDOW};
use super::coalesce::Coalescer;
use super::costs::Costs;
use super::feed::Feed;
use super::gauge::{Estimate, Gauge, Load};
use super::hierarchy::Hierarchy;
use super::processor::{Dispatcher, Processor};
use super::program::{FETCH_LINE, Program};
use super::sample::{Order, Work};
use super::supply::{Origin, Supply};
use super::tape::{Reel, Tape};
use super::warm_up::{self, WarmUp};
use super::wave::{Shared, Wave};
use crate::gcn::Module;
use crate::gcn::exec::Executor;
use crate::machine::{Capacity, GcnParameters};
use crate::row::Simd;
use crate::task::Launched;
use crate::timing::{Backlog, Perturbation};
use crate::{Cycles, Error, Machine, Timing, TimingOptions};

/// Past this the clock starts again, well before the caches' times would overflow.
const LATEST_START: u64 = 1 << 34;
/// Cycles in which any queue empties.
const DRAIN: u64 = 1 << 17;
/// The bytes of trace in a chunk for each resident wave, all together, and the least and most for one.
const TRACE_BYTES: u64 = 16 << 20;
const WAVE_BYTES: std::ops::RangeInclusive<u64> = 1 << 10..=1 << 17;
/// The fewest workgroups that are executed ahead of their dispatch.
const LEAST_AHEAD: u64 = 32;

self_cell::self_cell! {
    struct Cell {
        owner: Module,
        #[covariant]
        dependent: Program,
    }
}

/// A module that has been launched.
struct Timed {
    cell: Cell,
    costs: Costs,
    coalescer: Coalescer,
}

pub(crate) struct Chip {
    machine: Machine,
    p: GcnParameters,
    seed: u64,
    check_waits: bool,
    modules: HashMap<u64, Timed>,
    memory: Hierarchy,
    perturbation: Perturbation,
    /// The storage of waves, from processors that have run out of work.
    spare: Vec<Vec<Wave>>,
    clock: u64,
}

/// How many workgroups of a launch the machine holds at once.
pub(crate) fn resident_groups(machine: &Machine, launch: &Executor<'_>) -> u64 {
    let capacity = GcnParameters::of(machine).and_then(|p| capacity(&p, launch));
    capacity.map_or(1, |capacity| u64::from(capacity.processors) * u64::from(capacity.groups))
}

fn capacity(p: &GcnParameters, launch: &Executor<'_>) -> Result<Capacity, Error> {
    Capacity::new(p, launch.target, &launch.resources, launch.geometry.group_items())
}

/// Those that a launch gives work to.
fn compute_units(capacity: &Capacity, groups: u64) -> u64 {
    groups.min(capacity.processors.into()) * u64::from(capacity.compute_units)
}

impl Chip {
    pub fn new(options: &TimingOptions<'_>) -> Result<Chip, Error> {
        let (p, seed) = (GcnParameters::of(&options.machine)?, options.seed);
        let memory = Hierarchy::new(&p, seed);
        Ok(Chip {
            machine: options.machine.clone(),
            p,
            seed,
            check_waits: options.check_waits,
            modules: HashMap::new(),
            memory,
            perturbation: Perturbation::new(seed),
            spare: Vec::new(),
            clock: EPOCH,
        })
    }

    /// Whether these options would make the same chip.
    pub fn is_for(&self, options: &TimingOptions<'_>) -> bool {
        (self.seed, self.check_waits) == (options.seed, options.check_waits)
            && self.machine == options.machine
    }

    /// Drops what it has worked out about a module.
    pub fn forget(&mut self, module: u64) {
        self.modules.remove(&module);
    }

    /// Starts the clock, the counts and the perturbations again. The caches keep what they hold.
    pub fn restart(&mut self) {
        self.memory.settle();
        (self.clock, self.perturbation) = (EPOCH, Perturbation::new(self.seed));
    }

    /// Counts the instructions of the next launch, to see whether it will be sampled.
    pub fn plan(&self, executor: &Executor<'_>, account: &mut Account<'_>) -> Result<(), Error> {
        if account.samples && account.tape.is_none() && account.next_work.is_none() {
            let load = Load::new(&capacity(&self.p, executor)?, executor.geometry.group_count());
            let work = Work::count(executor, self.seed)?;
            account.next_work = Some(work.filter(|&work| Gauge::new(work, load).can_stop_early()));
        }
        Ok(())
    }

    /// An empty tape for this machine.
    pub fn tape(&self) -> Tape {
        Tape::new(&self.p)
    }

    pub fn can_replay(&self, tape: &Tape, annotate: bool) -> bool {
        tape.suits(&self.p, annotate)
    }

    /// Executes a launch to warm the caches, and adds it to the tape or drops that.
    pub fn rehearse(
        &mut self,
        module: u64,
        executor: &mut Executor<'_>,
        account: &mut Account<'_>,
        tape: &mut Option<Tape>,
    ) -> Result<(), Error> {
        self.prepare(module, executor)?;
        account.prepare(executor);
        let Timed { cell, coalescer, .. } = self.modules.get_mut(&module).expect("it was prepared");
        let (program, groups) =
            (cell.borrow_dependent(), (executor.geometry.group_count(), executor.resident));
        tape.iter_mut().for_each(|tape| tape.reels.push(Reel::default()));
        let feed = Feed::new(executor, program, coalescer, &mut account.census, warm_up::WAVE_BYTES);
        WarmUp::new(program, &mut self.memory).execute(feed, groups, tape)?;
        if let Some(tape) = tape {
            tape.reels.last_mut().expect("it was added").totals = executor.totals;
            tape.census.clone_from(&account.census);
        }
        Ok(())
    }

    /// Warms the caches with one of a tape's launches.
    pub fn warm(
        &mut self,
        module: u64,
        executor: &Executor<'_>,
        tape: &Tape,
        launch: usize,
    ) -> Result<(), Error> {
        self.prepare(module, executor)?;
        let warm_up = WarmUp::new(self.modules[&module].cell.borrow_dependent(), &mut self.memory);
        warm_up.replay(&tape.reels[launch], executor.geometry.group_count());
        Ok(())
    }

    fn prepare(&mut self, module: u64, executor: &Executor<'_>) -> Result<(), Error> {
        // A launch that does not fit is refused before any of it runs.
        capacity(&self.p, executor)?;
        if !self.modules.contains_key(&module) {
            let costs = Costs::for_module(executor.module(), &self.machine)?;
            let cell = Cell::new(executor.module().clone(), |module| {
                Program::new(module, executor.insts, &costs, self.check_waits)
            });
            let coalescer = Coalescer::new(&costs, Simd::detect(executor.options.host_simd));
            self.modules.insert(module, Timed { cell, costs, coalescer });
        }
        Ok(())
    }

    /// Times one launch. `module` is any number that is the same for the same code. A launch that is sampled runs
    /// in full only if a later one `needs_results`, and then without timing.
    pub fn launch(
        &mut self,
        module: u64,
        executor: &mut Executor<'_>,
        account: &mut Account<'_>,
        needs_results: bool,
    ) -> Result<Cycles, Error> {
        self.plan(executor, account)?;
        account.prepare(executor);
        let start = self.clock;
        let cycles = match account.next_work.take().flatten() {
            None => self.replay(module, executor, account, None).map(|_| self.clock - start)?,
            Some(work) if needs_results => {
                let cycles = executor.on_copy(|copy| self.sample(module, copy, account, work))?;
                executor.execute().map(|()| cycles)?
            }
            Some(work) => self.sample(module, executor, account, work)?,
        };
        let (capacity, groups) = (capacity(&self.p, executor)?, executor.geometry.group_count());
        account.cycles += cycles;
        account.launches += 1;
        account.compute_unit_cycles += cycles * compute_units(&capacity, groups);
        if cycles > account.longest_launch.0 {
            account.longest_launch = (cycles, capacity.reached_by(groups));
        }
        Ok(Cycles(cycles))
    }

    fn sample(
        &mut self,
        module: u64,
        executor: &mut Executor<'_>,
        account: &mut Account<'_>,
        work: Work,
    ) -> Result<u64, Error> {
        let bytes = executor.allocations().map(|addresses| addresses.end - addresses.start).sum();
        self.memory.outer.assume((account.is_warm || account.cycles > 0).then_some(bytes));
        if account.is_warm {
            let code = executor.insts[executor.entry.0 as usize..].iter();
            let mut lines: Vec<_> = code.map(|placed| (placed.address / FETCH_LINE) as u32).collect();
            lines.dedup();
            lines.truncate(self.p.fetch_kib as usize * 1024 / FETCH_LINE as usize);
            self.memory.preload(lines.into_iter().rev());
        }
        let mut part = Account { annotate: account.annotate, ..Account::default() };
        part.prepare(executor);
        let (start, dram_lines) = (self.clock, self.memory.outer.dram_lines);
        self.memory.watch_reuse(executor.allocations());
        let gauge = self.replay(module, executor, &mut part, Some(work));
        self.memory.outer.reuse = None;
        let gauge = gauge?;
        let elapsed = self.clock - start;
        let units = compute_units(&capacity(&self.p, executor)?, executor.geometry.group_count());
        let sampled_lines = self.memory.outer.dram_lines - dram_lines;
        let in_units = part.tally.lds_cycles.max(part.tally.cache_cycles) / units;
        let busy = in_units.max(self.memory.dram_cycles(sampled_lines)) as f64 / elapsed as f64;
        let (Estimate { cycles, error }, instructions) = match gauge {
            Some(gauge) => (gauge.estimate(&part.tally.by_age, busy), work.instructions),
            None => (Estimate { cycles: elapsed, error: 0 }, part.tally.instructions),
        };
        executor.extrapolate(instructions);
        account.extrapolate(&part, instructions);
        let outer = &mut self.memory.outer;
        outer.dram_lines = dram_lines + sampled_lines * cycles / elapsed;
        outer.assume(Some(bytes));
        // What was under way is dropped, and its queues drain.
        self.clock += DRAIN;
        let sampled = account.sampled.get_or_insert_default();
        sampled.error.0 += error;
        sampled.timed.part += part.tally.instructions;
        sampled.timed.whole += instructions;
        Ok(cycles)
    }

    /// Runs a launch's workgroups, and moves the clock on. Given their `work` it may stop early, with a gauge.
    fn replay(
        &mut self,
        module: u64,
        executor: &mut Executor<'_>,
        account: &mut Account<'_>,
        work: Option<Work>,
    ) -> Result<Option<Gauge>, Error> {
        let (capacity, groups) = (capacity(&self.p, executor)?, executor.geometry.group_count());
        self.prepare(module, executor)?;
        let Timed { cell, costs, coalescer } = self.modules.get_mut(&module).expect("it was prepared");
        let program = cell.borrow_dependent();
        self.memory.start_launch();
        let load = Load::new(&capacity, groups);
        let (count, each) = (load.processors as usize, load.each as usize);
        let processor = |n| {
            Processor::new(n, &capacity, each, self.spare.pop().unwrap_or_default(), &self.memory, self.clock)
        };
        let mut processors: Vec<_> = (0..count).map(processor).collect();
        let mut gauge = work.map(|work| Gauge::new(work, load));
        account.tally.by_age.resize(gauge.as_ref().map_or(0, |_| capacity.waves as usize), 0);
        let order = work.map_or(Order::PLAIN, |_| Order::spread(&self.p, &capacity, groups, self.seed));
        let (geometry, lds_cycles) = (executor.geometry, account.tally.lds_cycles);
        let mut replay = |origin: Origin<'_>, ahead: u64| {
            let mut dispatcher = Dispatcher {
                geometry,
                supply: Supply::new(origin, order, groups, ahead),
                engines: vec![Backlog::default(); self.p.engines as usize],
                perturbation: &mut self.perturbation,
                waves: &mut account.waves,
                spare: &mut self.spare,
            };
            let mut shared = Shared::new(program, costs, &mut self.memory, &mut account.tally);
            run(&mut processors, self.clock, &mut dispatcher, &mut shared, &mut gauge)
        };
        self.clock = if let Some(tape) = &account.tape {
            let reel = &tape.reels[account.launches];
            executor.totals = reel.totals;
            replay(Origin::Tape(reel), 0)?
        } else {
            let resident = load.resident();
            // What is executed ahead of a sample's end is wasted, and a group that waits must do so in its turn.
            let ahead = if work.is_some() || executor.may_wait() { 0 } else { resident.max(LEAST_AHEAD) };
            let bytes = TRACE_BYTES / if work.is_some() { 8 } else { 1 };
            let allowance = bytes / resident / load.waves_per_group;
            let allowance = allowance.clamp(*WAVE_BYTES.start(), *WAVE_BYTES.end()) as usize;
            let is_parallel = ahead > 0 && groups > 1 && executor.threads() > 1;
            let feed = Feed::new(executor, program, coalescer, &mut account.census, allowance);
            Origin::executing(feed, is_parallel, |origin| replay(origin, ahead))?
        };
        // A pass of a shared pipe keeps both compute units from LDS.
        let sharers = u64::from(capacity.compute_units / capacity.lds_pipes);
        account.tally.lds_cycles = lds_cycles + (account.tally.lds_cycles - lds_cycles) * sharers;
        Ok(gauge.filter(|_| !processors.is_empty()))
    }

    /// Ends a run.
    pub fn finish(&mut self, account: Account<'_>) -> Result<Timing, Error> {
        let timing = account.finish(&self.p, &mut self.memory);
        if timing.as_ref().is_ok_and(|timing| timing.sampled.is_some()) {
            self.memory.outer.assume(None);
        }
        if self.clock > LATEST_START {
            self.restart();
        }
        timing
    }
}

/// Runs a launch from `start`, and gives the time at which its last wave ends, or the gauge has seen enough.
fn run(
    processors: &mut Vec<Processor>,
    start: u64,
    dispatcher: &mut Dispatcher<'_, '_>,
    shared: &mut Shared<'_, '_>,
    gauge: &mut Option<Gauge>,
) -> Result<u64, Error> {
    let rotation = dispatcher.perturbation.below(processors.len() as u64);
    processors.rotate_left(rotation as usize);
    // Workgroups are dealt round the processors until they are full.
    let mut next = 0;
    while processors[next].dispatch(start, dispatcher, shared)? {
        next = (next + 1) % processors.len();
    }
    // The windows' edges are no part of the machine, so a perturbed run moves them, and their effect is noise.
    let turn = u64::from(shared.costs.turn());
    let phase = dispatcher.perturbation.below(WINDOW / turn) * turn;
    let (mut end, mut with_room) = (start, BinaryHeap::new());
    while let Some(ready) = processors.iter().map(|processor| processor.ready).min() {
        let window_start = ready - (ready + phase) % WINDOW;
        for (index, processor) in processors.iter_mut().enumerate() {
            if processor.ready < window_start + WINDOW {
                processor.advance(window_start, dispatcher, shared)?;
                with_room.extend(processor.room_since().map(|time| Reverse((time, index))));
            }
        }
        // The next workgroup goes to the processor that had room first, and not to the one replayed first.
        while let Some(Reverse((_, index))) = with_room.pop() {
            let processor = &mut processors[index];
            if processor.dispatch(window_start, dispatcher, shared)? {
                processor.advance(window_start, dispatcher, shared)?;
                with_room.extend(processor.room_since().map(|time| Reverse((time, index))));
            }
        }
        for idle in processors.extract_if(.., |processor| processor.is_idle()) {
            end = end.max(idle.finished);
            dispatcher.spare.push(idle.into_waves());
        }
        let (now, issued) = (window_start + WINDOW, shared.tally.instructions);
        let Some(gauge) = gauge else { continue };
        shared.memory.outer.reuse.iter_mut().for_each(|reuse| reuse.judge(gauge.share(issued)));
        if gauge.has_seen_enough(now - start, issued, dispatcher.supply.dispatched) {
            return Ok(now.max(end));
        }
    }
    Ok(end)
}
