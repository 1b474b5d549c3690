//! Runs the workgroups of one launch, a wave at a time.

use std::ops::Range;

use super::dispatch::Dispatch;
use super::image::Placed;
use super::observer::Observer;
use super::program::Program;
use super::run::{Barrier, Shared};
use super::space::AddressSpace;
use super::step::Stop;
use super::wave::{Halt, RowId, State, Wave};
use crate::gcn::{Module, Resources};
use crate::launch::Geometry;
use crate::row::{Row, Simd};
use crate::run::Totals;
use crate::schedule::{self, Round, Workgroups};
use crate::{Error, Fault, FaultCause, InstId, RunOptions, Target};

/// The instructions after which a wave lets the others of its group run, in case it is waiting for one.
pub(super) const TURN: u32 = 1 << 16;
/// A launch of fewer instructions takes less time than starting a thread.
const SHORT: u64 = 1 << 14;

/// The registers and LDS of one workgroup.
#[derive(Clone, Default)]
pub(crate) struct Workgroup {
    pub(super) id: [u32; 3],
    pub(super) waves: Vec<Wave>,
    pub(super) lds: Vec<u8>,
    barrier: Barrier,
    /// Work done, towards the budget.
    spent: u64,
    /// The waves' registers, packed, while the group is parked.
    parked: Vec<u32>,
}

impl Workgroup {
    pub fn wave_count(&self) -> usize {
        self.waves.len()
    }

    /// Whether a wave that has not ended slept or polled in its last turn.
    pub fn has_polled(&self, wave: usize) -> bool {
        self.waves[wave].has_polled && self.waves[wave].state != State::Ended
    }
}

/// Storage for new workgroups to reuse.
#[derive(Default)]
pub(super) struct Spare {
    groups: Vec<Workgroup>,
    /// The rows of parked and retired waves.
    #[allow(clippy::vec_box)]
    rows: Vec<Vec<Box<Row>>>,
}

impl Spare {
    /// As much as is worth keeping for the next launch: that of one workgroup.
    pub fn trimmed(mut self) -> Spare {
        self.groups.truncate(1);
        self.rows.truncate(self.groups.first().map_or(0, Workgroup::wave_count));
        self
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
    /// The workgroups that a functional run may have under way at once.
    pub resident: u64,
    pub options: &'a RunOptions,
    pub(super) space: AddressSpace<'a>,
    pub totals: Totals,
    pub(super) budget: Option<u64>,
    pub(super) spare: Spare,
    /// See [`Workgroups::news`].
    pub(super) news: u64,
    pub(super) program: &'a Program<'a>,
    pub(super) dispatch: &'a Dispatch,
    simd: Simd,
}

impl<'a> Executor<'a> {
    pub(super) fn new(
        program: &'a Program<'a>,
        dispatch: &'a Dispatch,
        space: AddressSpace<'a>,
        options: &'a RunOptions,
    ) -> Self {
        Executor {
            target: program.module.target(),
            geometry: dispatch.geometry,
            resources: dispatch.resources,
            insts: &program.image.insts,
            entry: dispatch.entry,
            space,
            resident: 1,
            news: 0,
            totals: Totals::default(),
            budget: options.budget,
            program,
            dispatch,
            options,
            simd: Simd::detect(options.host_simd),
            spare: Spare::default(),
        }
    }

    pub fn module(&self) -> &'a Module {
        self.program.module
    }

    /// Whether a workgroup could wait for another.
    pub fn may_wait(&self) -> bool {
        self.dispatch.may_wait && self.geometry.group_count() > 1
    }

    /// The host threads that are worth starting, if the launch's waves are like those of the kernel's last.
    pub fn threads(&self) -> usize {
        let waves = u64::from(self.geometry.group_items().div_ceil(self.target.wave().lanes()));
        let is_short = |each: u64| each.saturating_mul(waves * self.geometry.group_count()) < SHORT;
        if self.dispatch.instructions_per_wave.is_some_and(is_short) { 1 } else { self.options.threads }
    }

    /// The same launch on another view of memory.
    pub(super) fn on<'b>(&self, space: AddressSpace<'b>) -> Executor<'b>
    where
        'a: 'b,
    {
        Executor::new(self.program, self.dispatch, space, self.options)
    }

    /// Sets up the `index`th workgroup, reusing the storage of a retired one.
    pub fn start_group(&mut self, index: u64) -> Workgroup {
        let mut group = self.spare.groups.pop().unwrap_or_default();
        group.id = self.geometry.group_id(index);
        let size = self.geometry.group_size(group.id);
        let waves = size.iter().product::<u32>().div_ceil(self.target.wave().lanes());
        group.waves.resize_with(waves as usize, || Wave::new(self.target.wave(), self.simd));
        for wave in &mut group.waves {
            (wave.rows, wave.simd) = (self.spare.rows.pop().unwrap_or_default(), self.simd);
        }
        self.simd.run(
            #[inline(always)]
            || {
                for (wave, index) in group.waves.iter_mut().zip(0..) {
                    self.dispatch.start_wave(wave, group.id, size, index);
                }
            },
        );
        group.lds.clear();
        group.lds.resize(self.resources.lds.next_multiple_of(4) as usize, 0);
        (group.barrier, group.spent) = (Barrier { live: waves, ..Barrier::default() }, 0);
        self.totals.waves += u64::from(waves);
        group
    }

    /// Runs one wave for about `slice` instructions: it is checked at taken branches.
    pub fn advance(
        &mut self,
        group: &mut Workgroup,
        index: usize,
        slice: u32,
        observer: &mut impl Observer,
    ) -> Result<Stop, Error> {
        let wave = &mut group.waves[index];
        (wave.has_polled, wave.calls_host) = (false, false);
        match wave.state {
            State::Ended => return Ok(Stop::Ended),
            State::Waiting(barrier) if barrier > group.barrier.completed => return Ok(Stop::Blocked),
            _ => wave.state = State::Running,
        }
        let effort = |wave: &Wave| wave.rewound.wrapping_add(self.program.effort.before(wave.pc));
        let before = (wave.executed, effort(wave), wave.news);
        let shared = &mut Shared {
            program: self.program,
            space: &mut self.space,
            lds: &mut group.lds,
            barrier: &mut group.barrier,
        };
        let mut stop = self.simd.run(
            #[inline(always)]
            || wave.run(shared, slice.into(), observer),
        );
        self.totals.instructions += wave.executed - before.0;
        group.spent += effort(wave).wrapping_sub(before.1);
        self.news += wave.news - before.2;
        if matches!(stop, Ok(Stop::Ended)) {
            self.totals.idle_waves += u64::from(!std::mem::take(&mut wave.has_accessed));
        }
        let budget = self.budget.filter(|_| !matches!(stop, Ok(Stop::Ended)));
        if let Some(cause) = self.options.reason_to_stop(budget, group.spent).filter(|_| stop.is_ok()) {
            stop = Err(cause.into());
        }
        if let Some(services) = self.options.services.as_ref().filter(|_| wave.calls_host && stop.is_ok()) {
            match self.space.own() {
                Some(memory) => services.serve(memory)?,
                None => stop = Err(Box::new(Halt::OrderMatters)),
            }
        }
        stop.map_err(|halt| self.explain(*halt, group.id, index, wave.pc))
    }

    /// How a round of a group went, given the instructions that had been executed before it.
    pub(super) fn judge_round(&self, group: &Workgroup, before: u64) -> Result<Round, Error> {
        let Some(live) = group.waves.iter().position(|wave| wave.state != State::Ended) else {
            return Ok(Round::Ended);
        };
        if self.totals.instructions == before {
            let barrier = InstId(group.waves[live].pc as u32 - 1);
            return Err(self.fault(group.id, live, barrier, FaultCause::BarrierDeadlock));
        }
        Ok(if (0..group.waves.len()).any(|wave| group.has_polled(wave)) { Round::Polled } else { Round::Ran })
    }

    /// Runs the workgroups from this one on. `observer` hears of each change of wave.
    pub fn run_from(&mut self, first: u64, observer: &mut impl Observer) -> Result<(), Error> {
        let (groups, resident) = (first..self.geometry.group_count(), self.resident);
        schedule::run_all(&mut Observed(self, observer), groups, resident)
    }

    /// Runs these workgroups, and says whether they ended without waiting for any other.
    pub(super) fn run_alone(&mut self, groups: Range<u64>) -> Result<bool, Error> {
        schedule::run_alone(&mut Observed(self, &mut ()), groups)
    }

    /// Takes back a group whose waves have all ended.
    pub fn retire(&mut self, mut group: Workgroup) {
        self.spare.rows.extend(group.waves.iter_mut().map(|wave| std::mem::take(&mut wave.rows)));
        self.spare.groups.push(group);
    }

    /// Packs the registers of a group that will not run for a while, and frees its rows for others.
    pub fn park(&mut self, group: &mut Workgroup) {
        let (first, lanes) = (RowId::vgpr(0).index(), self.target.wave().lanes() as usize);
        group.parked.reserve_exact(group.waves.len() * (self.dispatch.rows - first) * lanes);
        for wave in &mut group.waves {
            wave.rows[first..].iter().for_each(|row| group.parked.extend_from_slice(&row[..lanes]));
            self.spare.rows.push(std::mem::take(&mut wave.rows));
        }
    }

    /// Makes a group ready to run, if it is parked.
    pub fn unpark(&mut self, group: &mut Workgroup) {
        let (first, lanes) = (RowId::vgpr(0).index(), self.target.wave().lanes() as usize);
        for (wave, packed) in
            group.waves.iter_mut().zip(group.parked.chunks((self.dispatch.rows - first) * lanes))
        {
            wave.rows = self.spare.rows.pop().unwrap_or_default();
            wave.resize(self.dispatch.rows);
            for (row, words) in wave.rows[first..].iter_mut().zip(packed.chunks(lanes)) {
                row[..lanes].copy_from_slice(words);
            }
        }
        group.parked.clear();
    }

    /// Runs copies of unfinished groups until one ends, changing no memory, and faults if none ever does.
    pub fn check_any_ends(&self, groups: &[&Workgroup]) -> Result<(), Error> {
        if self.options.budget.is_none() {
            return Ok(());
        }
        let finish = |mut executor: Executor<'_>| {
            let mut groups = groups.iter();
            schedule::finish_any(&mut Observed(&mut executor, &mut ()), |Observed(executor, _)| {
                let mut copy = Workgroup::clone(groups.next()?);
                executor.unpark(&mut copy);
                Some(copy)
            })
        };
        // A journal serves unless a group reads what was written. Only then is memory copied.
        match finish(self.on(self.space.share())) {
            Err(error) if !matches!(error, Error::Fault(_)) => {}
            settled => return settled,
        }
        finish(self.on(AddressSpace::new(&mut self.space.memory().copy())))
    }

    /// An error that names this wave and instruction.
    pub fn fault(&self, group: [u32; 3], wave: usize, inst: InstId, cause: FaultCause) -> Error {
        self.explain(Halt::Fault(cause, None), group, wave, inst.0 as usize)
    }

    #[cold]
    fn explain(&self, halt: Halt, group: [u32; 3], wave: usize, pc: usize) -> Error {
        let line = self.insts[pc.min(self.insts.len() - 1)].line;
        match halt {
            Halt::Fault(cause, lane) => {
                Fault { cause, line, group, wave: wave as u32, lane: lane.map(|l| l as u32) }.into()
            }
            Halt::Unsupported(what) => Error::unsupported(line, what),
            Halt::Refused(error) => error,
            Halt::OrderMatters => {
                Error::unsupported(line, "workgroups that depend on one another, in parallel")
            }
        }
    }
}

/// A functional launch, with its observer.
struct Observed<'x, 'a, O>(&'x mut Executor<'a>, &'x mut O);

impl<O: Observer> Workgroups for Observed<'_, '_, O> {
    type Group = Workgroup;

    fn start(&mut self, index: u64) -> Workgroup {
        self.0.start_group(index)
    }

    fn round(&mut self, group: &mut Workgroup) -> Result<Round, Error> {
        let Observed(executor, observer) = self;
        let before = executor.totals.instructions;
        for index in 0..group.waves.len() {
            observer.wave(group.id, index);
            executor.advance(group, index, TURN, *observer)?;
        }
        executor.judge_round(group, before)
    }

    fn retire(&mut self, group: Workgroup) {
        self.1.group_ended();
        self.0.retire(group);
    }

    fn news(&self) -> u64 {
        self.0.news
    }
}
