//! Replays one wave's trace over one window of time.

use super::Costs;
use super::barrier::Barrier;
use super::calendar::{Calendar, WINDOW};
use super::costs::Unit;
use super::counters::{Counter, Counters, Limits};
use super::hierarchy::Hierarchy;
use super::port::{ComputeUnit, Ends, Port};
use super::program::{FETCH_BLOCK, Kind, Op, Program, Request};
use super::scoreboard::Edge;
use super::tally::Tally;
use super::trace::{Run, Trace};
use crate::timing::Track;
use crate::{FaultCause, InstId, Stall};

/// Why a wave stopped.
#[derive(Debug)]
pub(super) enum Pause {
    /// It can do no more in this window.
    Later,
    /// It needs more of its trace.
    Drained,
    /// It waits for its barrier to open.
    Blocked,
    Ended,
    Fault(Box<FaultCause>),
}

/// The state of a resident wave. Its storage is reused by the next wave in its slot.
#[derive(Debug, Default)]
pub(super) struct Wave {
    pub trace: Trace,
    pub track: Option<Track>,
    /// The first line of its scratch memory.
    pub scratch: u64,
    place: Place,
    run: Run,
    /// The branch that it has just taken, whose target the next run gives.
    jumped_from: Option<u32>,
    /// The round of the barrier that it has signalled and not yet waited for.
    signalled: Option<u32>,
    scoreboard: Vec<u64>,
    counters: Counters,
}

/// What changes with every instruction, apart so that it can stay in the host's registers.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// The earliest cycle at which the next instruction may issue.
    time: u64,
    /// The earliest cycle for an instruction that needs no unit.
    internal_at: u64,
    /// The earliest cycle for an instruction in the next fetch block.
    refilled_at: u64,
    pc: u32,
    run_end: u32,
    fetch_line: Option<u32>,
}

impl Wave {
    pub fn launch(&mut self, time: u64, program: &Program<'_>) {
        self.place = Place { time, ..Place::default() };
        (self.run, self.jumped_from, self.signalled) = (Run::default(), None, None);
        // The entries that earlier waves left are in the past, so they do no harm.
        self.scoreboard.resize(program.scoreboard_size, 0);
    }

    pub fn time(&self) -> u64 {
        self.place.time
    }

    pub fn next_inst(&self) -> InstId {
        InstId(self.place.pc)
    }

    /// Issues all that the wave can in the window.
    pub fn advance(&mut self, site: Site<'_>, shared: &mut Shared<'_, '_>) -> Pause {
        if shared.tally.wants_detail(self.track) {
            Replay::<true>::new(self, site, shared).advance()
        } else {
            Replay::<false>::new(self, site, shared).advance()
        }
    }
}

/// The issue units of one SIMD.
pub(super) type Simd = [Calendar; Unit::COUNT];

/// Where and when a wave runs.
pub(super) struct Site<'s> {
    pub window_start: u64,
    pub simd: &'s mut Simd,
    pub compute_unit: &'s mut ComputeUnit,
    pub barrier: &'s mut Barrier,
}

/// What every wave of the chip shares.
pub(super) struct Shared<'s, 'a> {
    pub program: &'s Program<'s>,
    pub costs: &'s Costs,
    pub memory: &'s mut Hierarchy,
    pub tally: &'s mut Tally<'a>,
}

/// `DETAIL` says whether single issues and stalls are reported.
struct Replay<'r, 'a, const DETAIL: bool> {
    at: Place,
    turn_log2: u32,
    wave: &'r mut Wave,
    site: Site<'r>,
    program: &'r Program<'r>,
    costs: &'r Costs,
    memory: &'r mut Hierarchy,
    tally: &'r mut Tally<'a>,
}

impl<'r, 'a, const DETAIL: bool> Replay<'r, 'a, DETAIL> {
    #[inline(always)]
    fn new(wave: &'r mut Wave, site: Site<'r>, shared: &'r mut Shared<'_, 'a>) -> Self {
        let Shared { program, costs, memory, tally } = shared;
        Replay { at: wave.place, turn_log2: costs.p.turn_log2, wave, site, program, costs, memory, tally }
    }

    #[inline(always)]
    fn advance(mut self) -> Pause {
        let Err(pause) = self.replay();
        self.wave.place = self.at;
        pause
    }

    #[inline(always)]
    fn replay(&mut self) -> Result<std::convert::Infallible, Pause> {
        loop {
            let table = &self.program.tables[usize::from(self.wave.run.passes)];
            for op in &table[self.at.pc as usize..self.at.run_end as usize] {
                self.step(op)?;
                self.at.pc += 1;
            }
            self.start_run()?;
        }
    }

    #[inline(always)]
    fn start_run(&mut self) -> Result<(), Pause> {
        let wave = &mut *self.wave;
        match wave.run.repeats {
            0 => wave.run = wave.trace.next_run().ok_or(Pause::Drained)?,
            _ => wave.run.repeats -= 1,
        }
        let Run { start, length, passes, .. } = wave.run;
        let mut prefetched = self.at.fetch_line.is_some();
        if let Some(branch) = wave.jumped_from.take() {
            let address = |inst: u32| self.program.sources[inst as usize].address;
            let distance = address(branch).abs_diff(address(start));
            prefetched = self.costs.is_near(distance);
            self.at.pc = branch;
            self.bubble(self.costs.taken(distance));
            // A target at the start of a block has all of that block to run while the next one comes.
            if address(start) % FETCH_BLOCK == 0 {
                self.at.refilled_at = 0;
            }
        }
        (self.at.pc, self.at.run_end) = (start, start + u32::from(length));
        if !prefetched {
            self.fetch(&self.program.tables[usize::from(passes)][start as usize], false);
        }
        Ok(())
    }

    /// Issues one instruction. After a pause it is tried again, so nothing before a pause may count twice.
    #[inline(always)]
    fn step(&mut self, op: &Op) -> Result<(), Pause> {
        self.fetch(op, true);
        if op.new_block && self.at.refilled_at > self.at.time {
            self.stall(self.at.refilled_at, Stall::Branch);
        }
        if self.wave.counters.pending.meets(op.uses) {
            check_waits(&self.wave.counters, self.program, self.at.pc)?;
        }
        let edges = &self.program.edges[op.edges.first as usize..];
        let (reads, edges) = edges.split_at(op.edges.reads.into());
        let ready = self.latest(reads);
        self.stall(ready / 2, if ready % 2 == 1 { Stall::Mask } else { Stall::Dependency });
        match op.kind {
            Kind::Plain => return self.issue(op, edges),
            Kind::Barrier { signals, waits } => return self.barrier(op, signals, waits),
            _ => {}
        }
        self.prepare(op)?;
        self.issue(op, edges)?;
        match op.kind {
            Kind::Branch { conditional } => self.branch(conditional),
            Kind::Memory(request) => self.access(request, self.at.time - u64::from(op.hold)),
            Kind::End => return Err(Pause::Ended),
            _ => {}
        }
        Ok(())
    }

    /// The waiting that comes before the issue of anything but a plain instruction.
    #[inline(always)]
    fn prepare(&mut self, op: &Op) -> Result<(), Pause> {
        match op.kind {
            Kind::Wait(limits) => self.wait(limits),
            Kind::Memory(Request { counter, .. }) => {
                let room = counter.capacity(self.costs.target.generation()) - 1;
                if let Some(end) = self.wave.counters.wait(counter, room) {
                    self.stall(end, counter.stall());
                }
            }
            Kind::End => {
                self.wait(Limits([0; 4]));
                self.within_window()?;
            }
            Kind::Plain | Kind::Branch { .. } | Kind::Barrier { .. } => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn issue(&mut self, op: &Op, edges: &[Edge]) -> Result<(), Pause> {
        match op.unit {
            Some(unit) => {
                let (late_reads, edges) = edges.split_at(op.edges.late_reads.into());
                self.take_unit(unit, op.turns.into(), self.latest(late_reads) / 2)?;
                for edge in &edges[..op.edges.writes.into()] {
                    self.wave.scoreboard[edge.entry as usize] = 2 * self.at.time + u64::from(edge.delay);
                }
                self.at.internal_at = self.at.time + u64::from(self.costs.p.internal_gap);
            }
            None if op.hold > 0 => self.stall(self.at.internal_at, Stall::Dependency),
            None => {}
        }
        let cycles = self.at.time..self.at.time + u64::from(op.hold);
        self.at.time = cycles.end;
        self.tally.issue += u64::from(op.hold);
        if DETAIL {
            let source = &self.program.sources[self.at.pc as usize];
            self.tally.detail_issue(self.wave.track, self.at.pc, cycles, source);
        }
        Ok(())
    }

    /// Waits for the unit's first free turn and takes it. Operands that come later than that hold it up.
    #[inline(always)]
    fn take_unit(&mut self, unit: Unit, turns: u64, operands_ready: u64) -> Result<(), Pause> {
        let (start, log2) = (self.site.window_start, self.turn_log2);
        let calendar = &mut self.site.simd[unit as usize];
        let Some(turn) = calendar.first_free((self.at.time - start) >> log2) else {
            self.stall(start + WINDOW, Stall::UnitBusy);
            return Err(Pause::Later);
        };
        let time = start + (turn << log2);
        self.tally.turns[unit as usize] += turns;
        if turns == 1 && operands_ready <= time {
            calendar.take_one(turn);
            self.stall_exactly(time, Stall::UnitBusy);
        } else {
            let idle = operands_ready.saturating_sub(time).div_ceil(1 << log2);
            let last_start = calendar.take(turn, idle + turns) - turns;
            self.stall_exactly(start + ((last_start - idle) << log2), Stall::UnitBusy);
            self.stall_exactly(start + (last_start << log2), Stall::Dependency);
        }
        Ok(())
    }

    #[inline(always)]
    fn latest(&self, reads: &[Edge]) -> u64 {
        let ready = |edge: &Edge| self.wave.scoreboard[edge.entry as usize] + u64::from(edge.delay);
        reads.iter().fold(0, |latest, edge| latest.max(ready(edge)))
    }

    #[inline(always)]
    fn fetch(&mut self, op: &Op, prefetched: bool) {
        if self.at.fetch_line != Some(op.fetch_line) {
            self.at.fetch_line = Some(op.fetch_line);
            let ready =
                self.memory.fetch(self.site.compute_unit.route, op.fetch_line, self.at.time, prefetched);
            self.stall(ready, Stall::Fetch);
        }
    }

    #[inline(always)]
    fn branch(&mut self, conditional: bool) {
        if self.at.pc + 1 == self.at.run_end && self.wave.run.taken || !conditional {
            self.wave.jumped_from = Some(self.at.pc);
        } else {
            self.bubble(self.costs.not_taken());
        }
    }

    /// Stretches the branch that has just issued to `cycles`.
    #[inline(always)]
    fn bubble(&mut self, cycles: u32) {
        self.stall(self.at.time - (1 << self.turn_log2) + u64::from(cycles), Stall::Branch);
        self.at.refilled_at = self.at.time + u64::from(self.costs.p.refill);
    }

    #[inline(always)]
    fn wait(&mut self, Limits(limits): Limits) {
        for counter in Counter::ALL {
            if let Some(end) = self.wave.counters.wait(counter, limits[counter as usize]) {
                self.stall(end, counter.stall());
            }
        }
        self.wave.counters.forget_ended(&self.program.sources);
    }

    #[inline(always)]
    fn barrier(&mut self, op: &Op, signals: bool, waits: bool) -> Result<(), Pause> {
        // `s_barrier` issues and then waits, so it has issued already if it is being tried again.
        if signals && !(waits && self.wave.signalled.is_some()) {
            self.issue(op, &[])?;
            self.wave.signalled = Some(self.site.barrier.round);
            self.site.barrier.arrive(self.at.time - u64::from(op.hold));
        }
        if waits && let Some(round) = self.wave.signalled {
            if round == self.site.barrier.round {
                return Err(Pause::Blocked);
            }
            self.wave.signalled = None;
            // A separate wait's own turn is the last of the barrier's latency.
            let own_turn = if signals { 0 } else { op.hold.into() };
            self.stall(self.site.barrier.opened.saturating_sub(own_turn), Stall::Barrier);
        }
        if signals { Ok(()) } else { self.issue(op, &[]) }
    }

    #[inline(always)]
    fn access(&mut self, request: Request, time: u64) {
        let mut port = Port {
            window_start: self.site.window_start,
            compute_unit: self.site.compute_unit,
            memory: self.memory,
            tally: self.tally,
        };
        let (pc, sources) = (self.at.pc, &self.program.sources);
        let ends = match pc + 1 == self.at.run_end {
            true => port.serve(&mut self.wave.trace, self.wave.scratch, request, time),
            false => Ends::default(),
        };
        let counters = &mut self.wave.counters;
        if let Some(end) = ends.lds {
            counters.push(Counter::Lds, end, Some(pc), sources);
        }
        if let Some(end) = ends.memory {
            counters.push(request.counter, end, Some(pc), sources);
        } else if ends.lds.is_none() {
            // With lanes but no address it is a permute or a clock read, which still returns a value.
            let (latency, load) = match request.counter {
                Counter::Scalar => (self.costs.p.scalar_latency, Some(pc)),
                Counter::Lds if self.wave.run.passes > 0 => (request.lds_latency + 1, Some(pc)),
                _ => (self.costs.p.empty_latency, None),
            };
            counters.push(request.counter, time + u64::from(latency), load, sources);
        }
    }

    #[inline(always)]
    fn within_window(&self) -> Result<(), Pause> {
        if self.at.time < self.site.window_start + WINDOW { Ok(()) } else { Err(Pause::Later) }
    }

    /// Holds the wave until its SIMD's first turn at or after `until`, if that is still to come.
    #[inline(always)]
    fn stall(&mut self, until: u64, cause: Stall) {
        let within_turn = (1 << self.turn_log2) - 1;
        self.stall_exactly(self.at.time.max((until + within_turn) & !within_turn), cause);
    }

    #[inline(always)]
    fn stall_exactly(&mut self, until: u64, cause: Stall) {
        self.tally.stalls.add(cause, until - self.at.time);
        if DETAIL && until > self.at.time {
            self.tally.detail_stall(self.wave.track, self.at.pc, self.at.time..until, cause);
        }
        self.at.time = until;
    }
}

#[cold]
fn check_waits(counters: &Counters, program: &Program<'_>, pc: u32) -> Result<(), Pause> {
    let cause = counters.missing_wait(program.sources[pc as usize].inst, &program.sources);
    cause.map_or(Ok(()), |cause| Err(Pause::Fault(Box::new(cause))))
}
