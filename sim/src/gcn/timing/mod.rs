//! The timing model.
//!
//! Execution runs ahead and leaves a compact trace of each wave (`feed`, `recorder`), so no latency can change
//! a race-free result. The traces are then replayed on a model of the chip (`processor`, `replay`), one window of
//! time after another (`calendar`), with all that is static worked out beforehand (`program`).

mod barrier;
mod calendar;
mod coalesce;
mod costs;
mod counters;
mod feed;
mod hazards;
mod hierarchy;
mod path;
mod port;
mod processor;
mod program;
mod recorder;
mod replay;
mod scoreboard;
mod tally;
mod trace;
mod wave;

pub use costs::Costs;
pub use path::issue_times;

use calendar::WINDOW;
use coalesce::Coalescer;
use costs::Unit;
use feed::Feed;
use hierarchy::Hierarchy;
use processor::{Dispatcher, Processor};
use program::Program;
use recorder::Census;
use tally::Tally;
use wave::{Shared, Wave};

use super::Module;
use super::exec::Executor;
use crate::machine::Capacity;
use crate::row::Simd;
use crate::timing::{Backlog, Perturbation, Timeline};
use crate::{Cycles, Error, LineTiming, Occupancy, Share, Timing, TimingOptions};

/// The clock starts here, so that the first window may start before it.
const EPOCH: u64 = WINDOW;

/// The state of the machine over the launches of one run.
pub(crate) struct Chip<'a> {
    module: &'a Module,
    costs: Costs,
    annotate: bool,
    check_waits: bool,
    /// Made at the first launch, which gives the instructions' addresses.
    program: Option<Program<'a>>,
    memory: Hierarchy,
    coalescer: Coalescer,
    perturbation: Perturbation,
    census: Census,
    tally: Tally<'a>,
    /// The storage of waves, from processors that have run out of work.
    spare: Vec<Vec<Wave>>,
    clock: u64,
    waves: u64,
    /// Cycles times the compute units that had work.
    compute_unit_cycles: u64,
    longest_launch: (u64, Occupancy),
}

impl<'a> Chip<'a> {
    pub fn new(
        module: &'a Module,
        options: &'a mut TimingOptions<'_>,
        host_simd: bool,
    ) -> Result<Self, Error> {
        let costs = Costs::for_module(module, &options.machine)?;
        Ok(Chip {
            module,
            annotate: options.annotate,
            check_waits: options.check_waits,
            program: None,
            memory: Hierarchy::new(&costs.p),
            coalescer: Coalescer::new(&costs, Simd::detect(host_simd)),
            costs,
            perturbation: Perturbation::new(options.seed),
            census: Census::default(),
            tally: Tally { timeline: Timeline::open(options), ..Tally::default() },
            spare: Vec::new(),
            clock: EPOCH,
            waves: 0,
            compute_unit_cycles: 0,
            longest_launch: Default::default(),
        })
    }

    /// Runs every workgroup of one launch.
    pub fn launch(&mut self, executor: &mut Executor<'_>) -> Result<(), Error> {
        let (geometry, p) = (executor.geometry, &self.costs.p);
        let capacity = Capacity::new(p, executor.target, &executor.resources, geometry.group_items())?;
        let groups = geometry.group_count();
        let program = self
            .program
            .get_or_insert_with(|| Program::new(self.module, executor.insts, &self.costs, self.check_waits));
        if self.annotate {
            self.tally.lines.resize(program.sources.len(), LineTiming::default());
            self.census.steps.resize(program.sources.len() + 1, [0; 2]);
        }
        self.memory.start_launch();
        let count = groups.min(capacity.processors.into()) as usize;
        let each = groups.div_ceil(count as u64).min(capacity.groups.into()) as usize;
        let mut processors: Vec<_> = (0..count)
            .map(|n| {
                Processor::new(
                    n,
                    &capacity,
                    each,
                    self.spare.pop().unwrap_or_default(),
                    &self.memory,
                    self.clock,
                )
            })
            .collect();
        let resident =
            groups.min(count as u64 * u64::from(capacity.groups)) * u64::from(capacity.waves_per_group);
        let mut feed = Feed::new(executor, program, &mut self.coalescer, &mut self.census, resident);
        let mut dispatcher = Dispatcher {
            groups: 0..groups,
            engines: vec![Backlog::default(); p.engines as usize],
            perturbation: &mut self.perturbation,
            waves: &mut self.waves,
            spare: &mut self.spare,
        };
        let mut shared =
            Shared { program, costs: &self.costs, memory: &mut self.memory, tally: &mut self.tally };
        let end = run(&mut processors, self.clock, &mut dispatcher, &mut feed, &mut shared)?;

        let cycles = end - std::mem::replace(&mut self.clock, end);
        self.compute_unit_cycles += cycles * count as u64 * u64::from(capacity.compute_units);
        if cycles > self.longest_launch.0 {
            self.longest_launch = (cycles, capacity.reached_by(groups));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Timing, Error> {
        self.tally.timeline.take().map_or(Ok(()), Timeline::finish)?;
        self.clock -= EPOCH;
        let lanes = u64::from(self.costs.target.wave().lanes());
        Ok(Timing {
            cycles: Cycles(self.clock),
            issue: Cycles(self.tally.wave_cycles - self.tally.stalls.total().0),
            stalls: self.tally.stalls,
            occupancy: self.longest_launch.1,
            lanes: Share { part: self.census.active_lanes, whole: self.census.vector_instructions * lanes },
            units: self.unit_use(),
            caches: self.memory.hit_rates(),
            counts: Vec::new(),
            lines: self.executed_lines(),
        })
    }

    fn unit_use(&self) -> Vec<(String, Share)> {
        let (p, tally, whole) = (&self.costs.p, &self.tally, self.compute_unit_cycles);
        let of_simds = |unit: Unit| Share {
            part: tally.turns[unit as usize] << p.turn_log2,
            whole: whole * u64::from(p.simds),
        };
        let optional = |unit| Some(of_simds(unit)).filter(|share| share.part > 0);
        let all = [
            ("vector ALU", Some(of_simds(Unit::Vector))),
            ("transcendental", optional(Unit::Transcendental)),
            ("matrix", optional(Unit::Matrix)),
            ("scalar ALU", Some(of_simds(Unit::Scalar))),
            ("branch", Some(of_simds(Unit::Branch))),
            ("LDS", Some(Share { part: tally.lds_cycles, whole })),
            ("vector cache", Some(Share { part: tally.cache_cycles, whole })),
            ("DRAM", Some(Share { part: self.memory.dram_cycles().min(self.clock), whole: self.clock })),
        ];
        all.into_iter().filter_map(|(name, share)| Some((name.into(), share?))).collect()
    }

    fn executed_lines(self) -> Vec<LineTiming> {
        let (mut executions, mut lanes) = (0, 0);
        let lines = self.tally.lines.into_iter().zip(self.census.steps).zip(self.module.insts());
        let total = |((timing, step), (_, line, _)): ((LineTiming, [i64; 2]), (_, &super::Line, _))| {
            (executions, lanes) = (executions + step[0], lanes + step[1]);
            LineTiming {
                line: line.number(),
                executions: executions as u64,
                active_lanes: lanes as u64,
                ..timing
            }
        };
        lines.map(total).filter(|line| line.executions > 0).collect()
    }
}

/// Runs a launch from `start`, and gives the time at which its last wave ends.
fn run(
    processors: &mut Vec<Processor>,
    start: u64,
    dispatcher: &mut Dispatcher<'_>,
    feed: &mut Feed<'_, '_>,
    shared: &mut Shared<'_, '_>,
) -> Result<u64, Error> {
    let rotation = dispatcher.perturbation.below(processors.len() as u64);
    processors.rotate_left(rotation as usize);
    // Workgroups are dealt round the processors until they are full.
    let mut next = 0;
    while processors[next].dispatch(start, dispatcher, feed, shared)? {
        next = (next + 1) % processors.len();
        feed.check_progress(processors.iter().flat_map(Processor::unfinished))?;
    }
    // The windows' edges are no part of the machine, so a perturbed run moves them, and their effect is noise.
    let turn = u64::from(shared.costs.turn());
    let phase = dispatcher.perturbation.below(WINDOW / turn) * turn;
    let mut end = start;
    while let Some(ready) = processors.iter().map(|processor| processor.ready).min() {
        let window_start = ready - (ready + phase) % WINDOW;
        for processor in processors.iter_mut().filter(|processor| processor.ready < window_start + WINDOW) {
            processor.advance(window_start, dispatcher, feed, shared)?;
            end = end.max(processor.finished);
        }
        for idle in processors.extract_if(.., |processor| processor.is_idle()) {
            dispatcher.spare.push(idle.into_waves());
        }
        feed.check_progress(processors.iter().flat_map(Processor::unfinished))?;
    }
    Ok(end)
}
