//! Runs the workgroups of one launch, a wave at a time.

use super::dispatch::Dispatch;
use super::image::Placed;
use super::observer::Observer;
use super::program::Program;
use super::space::{AddressSpace, Region};
use super::step::{Barrier, Shared, Stop};
use super::wave::{Halt, RowId, State, Wave};
use crate::gcn::Resources;
use crate::launch::Geometry;
use crate::row::{Row, Simd};
use crate::{Error, Fault, FaultCause, InstId, Outcome, RunOptions, Target};

/// The instructions after which a wave lets the others of its group run, in case it is waiting for one.
const TURN: u32 = 1 << 16;

/// The registers and LDS of one workgroup.
#[derive(Clone, Default)]
pub(crate) struct Workgroup {
    pub(super) id: [u32; 3],
    waves: Vec<Wave>,
    lds: Vec<u8>,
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
    pub(super) space: AddressSpace<'a>,
    /// The waves started and the instructions executed.
    pub(super) totals: Outcome,
    pub(super) budget: Option<u64>,
    program: &'a Program<'a>,
    dispatch: &'a Dispatch,
    options: &'a RunOptions,
    simd: Simd,
    retired: Vec<Workgroup>,
    /// The rows of parked and retired waves.
    #[allow(clippy::vec_box)]
    spare_rows: Vec<Vec<Box<Row>>>,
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
            totals: Outcome::default(),
            budget: options.budget,
            program,
            dispatch,
            options,
            simd: Simd::detect(options.host_simd),
            retired: Vec::new(),
            spare_rows: Vec::new(),
        }
    }

    /// The same launch on another view of memory.
    pub(super) fn on<'b>(&'b self, space: AddressSpace<'b>) -> Executor<'b> {
        Executor::new(self.program, self.dispatch, space, self.options)
    }

    /// Sets up the `index`th workgroup, reusing the storage of a retired one.
    pub fn start_group(&mut self, index: u64) -> Workgroup {
        let mut group = self.retired.pop().unwrap_or_default();
        group.id = self.geometry.group_id(index);
        let size = self.geometry.group_size(group.id);
        let waves = size.iter().product::<u32>().div_ceil(self.target.wave().lanes());
        group.waves.resize_with(waves as usize, || Wave::new(self.target.wave(), self.simd));
        for wave in &mut group.waves {
            wave.rows = self.spare_rows.pop().unwrap_or_default();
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
        match wave.state {
            State::Ended => return Ok(Stop::Ended),
            State::Waiting(barrier) if barrier > group.barrier.completed => return Ok(Stop::Blocked),
            _ => wave.state = State::Running,
        }
        let effort = |wave: &Wave| wave.rewound.wrapping_add(self.program.effort.before(wave.pc));
        let before = (wave.executed, effort(wave));
        let shared = Shared {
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
        if let Some(budget) = self.budget.filter(|&budget| group.spent > budget)
            && matches!(stop, Ok(Stop::Paused | Stop::Blocked))
        {
            stop = Err(FaultCause::EndlessLoop { budget }.into());
        }
        stop.map_err(|halt| self.explain(*halt, group.id, index, wave.pc))
    }

    /// Runs a group's waves in turn to their ends. `observer` hears of each change of wave.
    pub(super) fn finish_group(
        &mut self,
        group: &mut Workgroup,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        while group.barrier.live > 0 {
            let before = self.totals.instructions;
            for index in 0..group.waves.len() {
                observer.wave(group.id, index);
                self.advance(group, index, TURN, observer)?;
            }
            if self.totals.instructions == before {
                let stuck = group.waves.iter().position(|wave| wave.state != State::Ended).unwrap_or(0);
                let barrier = InstId(group.waves[stuck].pc as u32 - 1);
                return Err(self.fault(group.id, stuck, barrier, FaultCause::BarrierDeadlock));
            }
        }
        Ok(())
    }

    /// Runs these workgroups, one after another.
    pub(super) fn run_groups(
        &mut self,
        groups: std::ops::Range<u64>,
        observer: &mut impl Observer,
    ) -> Result<(), Error> {
        for index in groups {
            let mut group = self.start_group(index);
            self.finish_group(&mut group, observer)?;
            self.retire(group);
        }
        Ok(())
    }

    /// Takes back a group whose waves have all ended.
    pub fn retire(&mut self, mut group: Workgroup) {
        self.spare_rows.extend(group.waves.iter_mut().map(|wave| std::mem::take(&mut wave.rows)));
        self.retired.push(group);
    }

    /// Packs the registers of a group that will not run for a while, and frees its rows for others.
    pub fn park(&mut self, group: &mut Workgroup) {
        let (first, lanes) = (RowId::vgpr(0).index(), self.target.wave().lanes() as usize);
        group.parked.reserve_exact(group.waves.len() * (self.dispatch.rows - first) * lanes);
        for wave in &mut group.waves {
            wave.rows[first..].iter().for_each(|row| group.parked.extend_from_slice(&row[..lanes]));
            self.spare_rows.push(std::mem::take(&mut wave.rows));
        }
    }

    /// Makes a group ready to run, if it is parked.
    pub fn unpark(&mut self, group: &mut Workgroup) {
        let (first, lanes) = (RowId::vgpr(0).index(), self.target.wave().lanes() as usize);
        for (wave, packed) in
            group.waves.iter_mut().zip(group.parked.chunks((self.dispatch.rows - first) * lanes))
        {
            wave.rows = self.spare_rows.pop().unwrap_or_default();
            wave.rows.resize_with(self.dispatch.rows, || Box::new(Row::ZERO));
            for (row, words) in wave.rows[first..].iter_mut().zip(packed.chunks(lanes)) {
                row[..lanes].copy_from_slice(words);
            }
        }
        group.parked.clear();
    }

    /// Runs a copy of a group to its end, changing no memory, and faults if it never gets there.
    pub fn check_ends(&self, group: &Workgroup) -> Result<(), Error> {
        if self.options.budget.is_none() {
            return Ok(());
        }
        let finish = |mut executor: Executor<'_>| {
            let mut copy = group.clone();
            executor.unpark(&mut copy);
            executor.finish_group(&mut copy, &mut ())
        };
        // A journal serves unless the group reads its own writes. Only then is memory copied.
        match finish(self.on(self.space.share())) {
            Err(error) if !matches!(error, Error::Fault(_)) => {}
            settled => return settled,
        }
        let mut copies: Vec<_> = self.space.regions.iter().map(|region| region.bytes().to_vec()).collect();
        finish(self.on(AddressSpace::new(copies.iter_mut().map(|bytes| Region::Writable(bytes)).collect())))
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
