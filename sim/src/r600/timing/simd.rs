//! One SIMD. Its waves take turns at its units a clause at a time, in the order in which they become ready.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::clause::Stopwatch;
use super::tally::Clock;
use super::{Chip, Launcher};
use crate::r600::exec::{Stop, Workgroup};
use crate::r600::ir::Cf;
use crate::r600::text::Control;
use crate::timing::Backlog;
use crate::{Error, LineNumber, Stall};

/// When each unit is next free.
pub(super) struct Units {
    pub simd: usize,
    /// One for each of the waves that alternate.
    alu: Vec<u64>,
    pub fetch: u64,
    pub store: u64,
}

#[derive(Clone, Copy, Default)]
struct Wave {
    clock: Clock,
    /// The barrier that it waits at.
    barrier: Option<LineNumber>,
    /// Whether it has stopped inside an ALU clause.
    is_in_clause: bool,
}

#[derive(Default)]
pub(super) struct Resident {
    pub index: u64,
    pub group: Workgroup,
    waves: Vec<Wave>,
}

/// A wave that can go on: when, and its resident group and its index there.
type Ready = Reverse<(u64, u16, u16)>;

pub(super) struct Simd {
    units: Units,
    pub residents: Vec<Resident>,
    ready: BinaryHeap<Ready>,
}

impl Simd {
    pub fn new(simd: usize, alternating: u32) -> Simd {
        let units = Units { simd, alu: vec![0; alternating as usize], fetch: 0, store: 0 };
        Simd { units, residents: Vec::new(), ready: BinaryHeap::new() }
    }

    /// When a wave can next go on, if any is left.
    pub fn next(&self) -> Option<u64> {
        self.ready.peek().map(|&Reverse((time, ..))| time)
    }

    /// Starts the launch's next workgroup, if there is one, in a new place or that of one that has ended.
    pub fn dispatch(
        &mut self,
        place: usize,
        time: u64,
        launcher: &mut Launcher<'_, '_>,
        chip: &mut Chip<'_>,
    ) {
        let Some(index) = launcher.groups.next() else { return };
        self.residents.resize_with(self.residents.len().max(place + 1), Resident::default);
        let (resident, simd) = (&mut self.residents[place], self.units.simd);
        launcher.executor.start_group(&mut resident.group, index);
        resident.index = index;
        resident.waves.clear();
        for wave in 0..resident.group.wave_count() {
            let work = u64::from(chip.p.wave_interval) * Backlog::CYCLE;
            let launched =
                launcher.engines[simd % chip.p.engines as usize].start(chip.memory.window, time, work);
            let timeline = chip.tally.timeline.as_mut();
            let track = timeline.and_then(|timeline| timeline.track(chip.waves, simd, 0, resident.group.id));
            let mut clock = Clock { now: launched + chip.perturbation.launch_delay(), track };
            let first = clock.now + u64::from(chip.p.launch_latency);
            chip.tally.wait(&mut clock, first, Stall::Fetch, launcher.program.lines[0]);
            chip.waves += 1;
            resident.waves.push(Wave { clock, ..Wave::default() });
            self.ready.push(Reverse((first, place as u16, wave as u16)));
        }
    }

    /// Runs every clause that becomes ready before `end`.
    pub fn advance(
        &mut self,
        end: u64,
        launcher: &mut Launcher<'_, '_>,
        chip: &mut Chip<'_>,
    ) -> Result<(), Error> {
        while let Some(&Reverse((_, place, index))) =
            self.ready.peek().filter(|Reverse((time, ..))| *time < end)
        {
            let resident = &mut self.residents[usize::from(place)];
            // A flow instruction needs no unit, so it need not wait for its place in the order.
            let stop = loop {
                let stop = resident.step(index.into(), &mut self.units, launcher, chip)?;
                let is_flow =
                    matches!(launcher.program.code[resident.group.position(index.into()).0], Cf::Flow { .. });
                if !is_flow || resident.waves[usize::from(index)].clock.now >= end {
                    break stop;
                }
            };
            let now = resident.waves[usize::from(index)].clock.now;
            if stop == Stop::Paused {
                self.ready.peek_mut().into_iter().for_each(|mut first| *first = Reverse((now, place, index)));
                continue;
            }
            self.ready.pop();
            if resident.group.has_ended() {
                (chip.clock, launcher.progress) = (chip.clock.max(now), launcher.executor.instructions);
                self.dispatch(place.into(), now, launcher, chip);
            } else if resident.group.open_barrier() {
                let last = resident.waves.iter().map(|wave| wave.clock.now).max().unwrap_or(now);
                for (wave, index) in resident.waves.iter_mut().zip(0..) {
                    let Some(line) = wave.barrier.take() else { continue };
                    chip.tally.wait(&mut wave.clock, last + u64::from(chip.p.barrier), Stall::Barrier, line);
                    self.ready.push(Reverse((wave.clock.now, place, index)));
                }
            }
        }
        Ok(())
    }
}

impl Resident {
    /// Runs and times one control-flow instruction, or its clause as far as a barrier.
    #[inline(always)]
    fn step(
        &mut self,
        index: usize,
        units: &mut Units,
        launcher: &mut Launcher<'_, '_>,
        chip: &mut Chip<'_>,
    ) -> Result<Stop, Error> {
        let (wave, (pc, lanes)) = (&mut self.waves[index], self.group.position(index));
        let (cf, line) = (&launcher.program.code[pc], launcher.program.lines[pc]);
        let is_new = !std::mem::take(&mut wave.is_in_clause);
        let clock = &mut wave.clock;
        let counts = &mut chip.tally.counts;
        match cf {
            Cf::Flow { .. } => counts.flows += 1,
            Cf::End => {}
            _ if !is_new => {}
            _ if lanes == 0 => counts.skipped += 1,
            Cf::Alu { .. } => counts.alu_clauses += 1,
            Cf::Fetch(_) => counts.fetch_clauses += 1,
            Cf::Store(_) => {}
        }
        // A store that runs is counted as it issues.
        if is_new && !(matches!(cf, Cf::Store(_)) && lanes != 0) {
            let text = || {
                Control { cf, address: launcher.addresses[pc], generation: chip.target.generation() }
                    .to_string()
            };
            chip.tally.issue(clock, 0, line, lanes, &text);
        }
        let groups = if let Cf::Alu { groups, .. } = cf { &groups[..] } else { &[] };
        let turn = (0..units.alu.len())
            .min_by_key(|&turn| units.alu[turn])
            .filter(|_| !groups.is_empty() && lanes != 0);
        if let Some(turn) = turn {
            chip.tally.wait(clock, units.alu[turn], Stall::UnitBusy, line);
        }
        let start = clock.now;
        let mut stopwatch = Stopwatch { chip, units, clock, groups, line, conflicts: 0, fetched: 0 };
        let stop = launcher.executor.advance(&mut self.group, index, 0, &mut stopwatch)?;
        let Stopwatch { line: last, conflicts, fetched, .. } = stopwatch;
        if let Some(turn) = turn {
            // A bank conflict holds up the whole ALU, and so the clauses that alternate with this one.
            units.alu.iter_mut().filter(|free| **free > start).for_each(|free| *free += conflicts);
            units.alu[turn] = clock.now;
        }
        chip.tally.wait(clock, fetched, Stall::VectorMemory, last);
        match (stop, cf) {
            (Stop::Ended, _) => {}
            (Stop::Barrier, _) => (wave.barrier, wave.is_in_clause) = (Some(last), true),
            (_, Cf::Flow { .. }) => {
                chip.tally.wait(clock, clock.now + u64::from(chip.p.flow), Stall::Branch, line)
            }
            _ => {
                chip.tally.wait(clock, clock.now + u64::from(chip.p.clause_switch), Stall::ClauseSwitch, line)
            }
        }
        Ok(stop)
    }
}
