//! Runs the workgroups of one launch, a wave at a time.

use super::alu::Pipeline;
use super::dispatch::Dispatch;
use super::observer::Observer;
use super::pool::Pool;
use super::routine::{Form, Routine};
use super::wave::{Core, Halt, Stop, Wave};
use crate::r600::ir::Program;
use crate::row::{MAX_LANES, Simd};
use crate::{Error, Fault, FaultCause, RunOptions};

/// The instructions after which a wave lets the others of its group run, in case it is waiting for one.
const TURN: u64 = 1 << 16;
/// What an ALU group or a fetch counts for in the budget: it takes the host as long as a slow GCN instruction.
const EFFORT: u64 = 16;

/// The registers and LDS of one workgroup.
#[derive(Clone, Default)]
pub(in crate::r600) struct Workgroup {
    pub id: [u32; 3],
    waves: Vec<Wave>,
    lds: Vec<u8>,
    /// Work done, towards the budget.
    spent: u64,
}

impl Workgroup {
    pub fn wave_count(&self) -> usize {
        self.waves.len()
    }

    /// Whether a wave is neither at a barrier nor at its end.
    pub fn can_run(&self, wave: usize) -> bool {
        self.waves[wave].stop == Stop::Paused
    }

    pub fn has_ended(&self) -> bool {
        self.waves.iter().all(|wave| wave.stop == Stop::Ended)
    }

    /// Lets the waves at a barrier go on, if every wave has reached one or ended.
    pub fn open_barrier(&mut self) {
        let opens = self.waves.iter().all(|wave| wave.stop != Stop::Paused);
        for wave in self.waves.iter_mut().filter(|wave| opens && wave.stop == Stop::Barrier) {
            wave.stop = Stop::Paused;
        }
    }
}

/// One launch, ready to run wave by wave.
pub(in crate::r600) struct Executor<'a> {
    pub dispatch: &'a Dispatch<'a>,
    /// The waves started and the instructions executed.
    pub waves: u64,
    pub instructions: u64,
    pub(super) pool: Pool<'a>,
    routine: &'a Routine<'a>,
    options: &'a RunOptions,
    pipeline: Box<Pipeline>,
    simd: Simd,
}

impl<'a> Executor<'a> {
    pub(super) fn new(
        routine: &'a Routine<'a>,
        dispatch: &'a Dispatch<'a>,
        pool: Pool<'a>,
        options: &'a RunOptions,
    ) -> Self {
        let (pipeline, simd) = (Pipeline::new(), Simd::detect(options.host_simd));
        Executor { dispatch, waves: 0, instructions: 0, pool, routine, options, pipeline, simd }
    }

    /// Sets up the `index`th workgroup in the storage of a new or finished one.
    pub fn start_group(&mut self, group: &mut Workgroup, index: u64) {
        let geometry = self.dispatch.geometry;
        (group.id, group.spent) = (geometry.group_id(index), 0);
        let size = geometry.group_size(group.id);
        group.waves.resize_with((size.iter().product::<u32>() as usize).div_ceil(MAX_LANES), Wave::new);
        for (wave, index) in group.waves.iter_mut().zip(0..) {
            self.dispatch.start_wave(wave, group.id, size, index);
        }
        group.lds.clear();
        group.lds.resize(self.dispatch.resources.lds.next_multiple_of(4) as usize, 0);
        self.waves += group.waves.len() as u64;
    }

    /// Runs one wave for about `turn` instructions.
    pub fn advance(
        &mut self,
        group: &mut Workgroup,
        index: usize,
        turn: u64,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let (dispatch, routine, simd) = (self.dispatch, self.routine, self.simd);
        let (wave, lds, pool, pipeline) =
            (&mut group.waves[index], &mut group.lds, &mut self.pool, &mut self.pipeline);
        let mut core = Core { wave, lds, pool, dispatch, pipeline, observer, simd, executed: 0 };
        let mut stop = simd.run(
            #[inline(always)]
            || match &routine.code {
                Form::Clauses(clauses) => core.run_clauses(clauses, turn),
                Form::Graph(nodes) => core.run_graph(nodes, turn),
            },
        );
        self.instructions += core.executed;
        group.spent += EFFORT * core.executed;
        if let Some(budget) = self.options.budget.filter(|&budget| group.spent > budget)
            && matches!(stop, Ok(Stop::Paused | Stop::Barrier))
        {
            let line = match &routine.code {
                Form::Clauses(clauses) => clauses.program.lines[core.wave.pc],
                Form::Graph(nodes) => nodes[core.wave.pc].line(),
            };
            stop = Err(Box::new(Halt { cause: FaultCause::EndlessLoop { budget }, line, lane: None }));
        }
        core.wave.stop = stop.map_err(|halt| {
            let Halt { cause, line, lane } = *halt;
            Fault { cause, line, group: group.id, wave: index as u32, lane: lane.map(|lane| lane as u32) }
        })?;
        Ok(())
    }

    /// Runs a group's waves in turn to their ends.
    fn finish_group(&mut self, group: &mut Workgroup, observer: &mut dyn Observer) -> Result<(), Error> {
        while !group.has_ended() {
            group.open_barrier();
            for index in 0..group.waves.len() {
                if group.can_run(index) {
                    observer.wave(group.id, index);
                    self.advance(group, index, TURN, observer)?;
                }
            }
        }
        Ok(())
    }

    /// Runs a copy of a group to its end on a copy of memory, and faults if it never gets there.
    pub fn check_ends(&self, group: &Workgroup) -> Result<(), Error> {
        if self.options.budget.is_none() {
            return Ok(());
        }
        let mut memory = self.pool.memory.clone();
        let mut copy = Executor::new(self.routine, self.dispatch, self.pool.over(&mut memory), self.options);
        copy.finish_group(&mut group.clone(), &mut ())
    }

    /// The control-flow program, unless this is a graph.
    pub fn program(&self) -> Option<&'a Program> {
        if let Form::Clauses(clauses) = &self.routine.code { Some(clauses.program) } else { None }
    }

    /// Runs every workgroup, one after another.
    pub(super) fn run_groups(&mut self, observer: &mut dyn Observer) -> Result<(), Error> {
        let mut group = Workgroup::default();
        (0..self.dispatch.geometry.group_count()).try_for_each(|index| {
            self.start_group(&mut group, index);
            self.finish_group(&mut group, observer)
        })
    }
}
