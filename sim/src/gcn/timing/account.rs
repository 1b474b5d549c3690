//! The counts of one timed run, which may be of several launches.

use std::sync::Arc;

use super::costs::Unit;
use super::hierarchy::Hierarchy;
use super::recorder::Census;
use super::sample::Work;
use super::tally::Tally;
use super::tape::Tape;
use crate::gcn::exec::Executor;
use crate::machine::GcnParameters;
use crate::timing::Timeline;
use crate::{Cycles, Error, LineTiming, Occupancy, Sampled, Share, Timing, TimingOptions};

#[derive(Default)]
pub(crate) struct Account<'a> {
    pub(super) annotate: bool,
    pub(super) census: Census,
    pub(super) tally: Tally<'a>,
    /// What the launches do, if they are not to be executed.
    pub tape: Option<Arc<Tape>>,
    pub(super) launches: usize,
    pub(super) cycles: u64,
    pub(super) waves: u64,
    /// The lanes of a wave.
    pub(super) lanes: u64,
    /// Cycles times the compute units that had work.
    pub(super) compute_unit_cycles: u64,
    pub(super) longest_launch: (u64, Occupancy),
    /// Whether large launches are sampled, and whether the run follows a warm-up.
    pub(super) samples: bool,
    pub(super) is_warm: bool,
    /// The next launch's, if it has been counted already.
    pub(super) next_work: Option<Option<Work>>,
    pub(super) sampled: Option<Sampled>,
}

impl<'a> Account<'a> {
    pub fn new(options: &'a mut TimingOptions<'_>) -> Self {
        let (annotate, samples, is_warm) = (options.annotate, options.samples(), options.warm);
        let tally = Tally { timeline: Timeline::open(options), ..Tally::default() };
        Account { annotate, samples, is_warm, tally, ..Account::default() }
    }

    /// One for the warm-up before this run.
    pub fn for_warm_up(&self) -> Account<'static> {
        Account {
            annotate: self.annotate,
            samples: self.samples,
            next_work: self.next_work,
            ..Account::default()
        }
    }

    /// Forgets what was counted of the next launch.
    pub fn skip_plan(&mut self) {
        self.next_work = None;
    }

    /// Whether the next launch is known to be sampled.
    pub fn samples_next(&self) -> bool {
        matches!(self.next_work, Some(Some(_)))
    }

    pub(super) fn prepare(&mut self, executor: &Executor<'_>) {
        if self.annotate && self.tally.lines.is_empty() {
            let lines =
                executor.insts.iter().map(|placed| LineTiming { line: placed.line, ..LineTiming::default() });
            self.tally.lines = lines.collect();
            self.census.steps = vec![[0; 2]; executor.insts.len() + 1];
        }
        self.lanes = executor.target.wave().lanes().into();
    }

    /// Adds the counts of part of a launch, scaled to all of its instructions.
    pub(super) fn extrapolate(&mut self, part: &Account<'_>, instructions: u64) {
        let scale = |count: u64, seen: u64| (count as f64 * instructions as f64 / seen.max(1) as f64) as u64;
        let timed = |count| scale(count, part.tally.instructions);
        let executed = |count| scale(count, part.census.instructions);
        let (tally, census) = (&mut self.tally, &mut self.census);
        let before = tally.stalls.total().0;
        part.tally.stalls.iter().for_each(|(cause, cycles)| tally.stalls.add(cause, timed(cycles.0)));
        tally.wave_cycles +=
            tally.stalls.total().0 - before + timed(part.tally.wave_cycles - part.tally.stalls.total().0);
        tally.turns.iter_mut().zip(part.tally.turns).for_each(|(all, turns)| *all += timed(turns));
        tally.lds_cycles += timed(part.tally.lds_cycles);
        tally.cache_cycles += timed(part.tally.cache_cycles);
        for (all, line) in tally.lines.iter_mut().zip(&part.tally.lines) {
            all.issue.0 += timed(line.issue.0);
            line.stalls.iter().for_each(|(cause, cycles)| all.stalls.add(cause, timed(cycles.0)));
        }
        census.vector_instructions += executed(part.census.vector_instructions);
        census.active_lanes += executed(part.census.active_lanes);
        // Steps are differences, so their sums are scaled, and rounding never builds up.
        let (mut sums, mut scaled) = ([0; 2], [0; 2]);
        for (all, step) in census.steps.iter_mut().zip(&part.census.steps) {
            for n in 0..2 {
                sums[n] += step[n];
                let before = std::mem::replace(&mut scaled[n], executed(sums[n] as u64) as i64);
                all[n] += scaled[n] - before;
            }
        }
    }

    pub(super) fn finish(mut self, p: &GcnParameters, memory: &mut Hierarchy) -> Result<Timing, Error> {
        self.tape.iter().for_each(|tape| self.census.clone_from(&tape.census));
        self.tally.timeline.take().map_or(Ok(()), Timeline::finish)?;
        Ok(Timing {
            cycles: Cycles(self.cycles),
            issue: Cycles(self.tally.wave_cycles - self.tally.stalls.total().0),
            stalls: self.tally.stalls,
            occupancy: self.longest_launch.1,
            lanes: Share {
                part: self.census.active_lanes,
                whole: self.census.vector_instructions * self.lanes,
            },
            units: self.unit_use(p, memory.take_dram_cycles()),
            caches: memory.take_hit_rates(),
            sampled: self.sampled,
            lines: self.executed_lines(),
            ..Timing::default()
        })
    }

    fn unit_use(&self, p: &GcnParameters, dram_cycles: u64) -> Vec<(String, Share)> {
        let (tally, whole) = (&self.tally, self.compute_unit_cycles);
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
            ("DRAM", Some(Share { part: dram_cycles.min(self.cycles), whole: self.cycles })),
        ];
        all.into_iter().filter_map(|(name, share)| Some((name.into(), share?))).collect()
    }

    fn executed_lines(self) -> Vec<LineTiming> {
        let (mut executions, mut lanes) = (0, 0);
        let total = |(timing, step): (LineTiming, [i64; 2])| {
            (executions, lanes) = (executions + step[0], lanes + step[1]);
            LineTiming { executions: executions as u64, active_lanes: lanes as u64, ..timing }
        };
        let lines = self.tally.lines.into_iter().zip(self.census.steps);
        lines.map(total).filter(|line| line.executions > 0).collect()
    }
}
