//! Replays one wave's trace over one window of time.
//!
//! Most instructions do not stall, so each wait is a test that the host predicts. Computing the time
//! without branches would make every instruction wait for the host's loads of the one before.

use std::ops::Range;

use super::Costs;
use super::calendar::WINDOW;
use super::costs::{FETCH_BLOCK, Unit};
use super::counters::{Counter, Counters, Limits};
use super::hierarchy::Hierarchy;
use super::port::Port;
use super::program::{Kind, Op, Program, Request, Upkeep};
use super::scoreboard::Scoreboard;
use super::tally::Tally;
use super::trace::Run;
use super::wave::{Pause, Seat, Shared, Wave};
use crate::Stall;

impl Wave {
    /// Issues all that the wave can in the window.
    pub fn advance(&mut self, seat: Seat<'_>, shared: &mut Shared<'_, '_>) -> Pause {
        seat.simd.open(seat.window_start, shared.costs.p.turn_log2);
        if shared.tally.wants_detail(self.track) {
            replay::<true>(self, seat, shared)
        } else {
            replay::<false>(self, seat, shared)
        }
    }
}

/// Issues all that a wave can in the window. `DETAIL` says whether single issues and stalls are reported.
#[inline(never)]
fn replay<const DETAIL: bool>(wave: &mut Wave, seat: Seat<'_>, shared: &mut Shared<'_, '_>) -> Pause {
    let Shared { program, costs, memory, tally, scoreboard } = shared;
    let (time, pc, turn_log2) = (wave.time, wave.place.pc, costs.p.turn_log2);
    scoreboard.resume(time, &mut wave.unsettled);
    let mut replay =
        Replay::<DETAIL> { time, pc, turn_log2, wave, seat, program, costs, memory, tally, scoreboard };
    // A run counts whole when it starts, so what is left of it is taken off again.
    replay.tally.instructions += u64::from(replay.wave.place.run_end - pc);
    let Err(pause) = replay.runs();
    replay.tally.instructions -= u64::from(replay.wave.place.run_end - replay.pc);
    replay.tally.wave_cycles += replay.time - time;
    (replay.wave.time, replay.wave.place.pc) = (replay.time, replay.pc);
    if !matches!(pause, Pause::Ended) {
        replay.scoreboard.pause(replay.time, &mut replay.wave.unsettled);
    }
    pause
}

struct Replay<'r, 'a, const DETAIL: bool> {
    /// Copies of the wave's own, which can stay in the host's registers.
    time: u64,
    pc: u32,
    turn_log2: u32,
    wave: &'r mut Wave,
    seat: Seat<'r>,
    program: &'r Program<'r>,
    costs: &'r Costs,
    memory: &'r mut Hierarchy,
    tally: &'r mut Tally<'a>,
    scoreboard: &'r mut Scoreboard,
}

impl<const DETAIL: bool> Replay<'_, '_, DETAIL> {
    #[inline(always)]
    fn runs(&mut self) -> Result<std::convert::Infallible, Pause> {
        loop {
            let table = &self.program.tables[usize::from(self.wave.place.run.passes)];
            for op in &table[self.pc as usize..self.wave.place.run_end as usize] {
                self.step(op)?;
                self.pc += 1;
            }
            self.start_run()?;
        }
    }

    #[inline(always)]
    fn start_run(&mut self) -> Result<(), Pause> {
        let place = &mut self.wave.place;
        match place.run.repeats {
            0 => place.run = self.wave.trace.next_run().ok_or(Pause::Drained)?,
            _ => place.run.repeats -= 1,
        }
        let Run { start, length, passes, .. } = place.run;
        place.run_end = start + u32::from(length);
        self.tally.instructions += u64::from(length);
        let prefetched = match place.jumped_from.take() {
            Some(branch) => self.jump(branch, start),
            None => place.fetch_line.is_some(),
        };
        self.pc = start;
        self.fetch(&self.program.tables[usize::from(passes)][start as usize], prefetched);
        Ok(())
    }

    /// Charges a taken branch, and says whether its target is near.
    #[inline(always)]
    fn jump(&mut self, branch: u32, target: u32) -> bool {
        let address = |inst: u32| self.program.sources[inst as usize].address;
        let (to, distance) = (address(target), address(branch).abs_diff(address(target)));
        self.pc = branch;
        self.bubble(self.costs.taken(distance));
        // A target at the start of a block has all of that block to run while the next one comes.
        if to % FETCH_BLOCK == 0 {
            self.wave.place.refilled_at = 0;
        }
        self.costs.is_near(distance)
    }

    /// Issues one instruction. After a pause it is tried again, so nothing before a pause may count twice.
    #[inline(always)]
    fn step(&mut self, op: &Op) -> Result<(), Pause> {
        if op.new_block {
            self.fetch(op, true);
            self.stall(self.wave.place.refilled_at, Stall::Branch);
            if op.straddle > 0 {
                self.stall(self.wave.place.internal_at + u64::from(op.straddle), Stall::Fetch);
            }
        }
        if self.wave.counters.pending.meets(op.uses) {
            check_waits(&self.wave.counters, self.program, self.pc)?;
        }
        if op.edges.reads > 0 {
            let ready = self.latest(op.edges.reads());
            self.stall(ready / 2, if ready % 2 == 1 { Stall::Mask } else { Stall::Dependency });
        }
        let Some(unit) = op.unit else {
            if !matches!(op.kind, Kind::Plain) {
                return self.synchronize(op);
            }
            self.issue_internal(op);
            return Ok(());
        };
        if let Kind::Memory(Request { counter, .. }) = op.kind {
            self.wait_for(counter, counter.capacity(self.costs.target) - 1);
        }
        self.issue(op, unit)?;
        match op.kind {
            Kind::Plain => {}
            Kind::Memory(request) => self.access(op, request),
            _ => self.branch(matches!(op.kind, Kind::Branch { conditional: true })),
        }
        Ok(())
    }

    #[inline(always)]
    fn access(&mut self, op: &Op, request: Request) {
        let Seat { window_start, ref mut compute_unit, ref mut lds, .. } = self.seat;
        let (program, costs) = (self.program, self.costs);
        let mut port =
            Port { window_start, compute_unit, lds, program, costs, memory: self.memory, tally: self.tally };
        port.access(self.wave, self.pc, request, self.time - u64::from(op.hold));
        if matches!(request.upkeep, Some(Upkeep::Invalidate)) && costs.p.invalidate_blocks == 1 {
            self.stall(self.wave.counters.last_end(request.counter), request.counter.stall());
        }
    }

    /// A wait, a barrier, a change of priority or the end.
    #[inline(always)]
    fn synchronize(&mut self, op: &Op) -> Result<(), Pause> {
        match op.kind {
            Kind::Wait(limits) => {
                self.wait(limits);
                self.issue_internal(op);
                Ok(())
            }
            Kind::Barrier { signals, waits } => self.barrier(op, signals, waits),
            Kind::Priority(priority) => {
                self.issue_internal(op);
                (self.wave.place.priority, self.pc) = (priority, self.pc + 1);
                Err(Pause::Yielded)
            }
            _ => {
                self.wait(Limits([0; 4]));
                self.stall(self.wave.place.queue_end, Stall::Dependency);
                if self.time >= self.seat.window_start + WINDOW {
                    return Err(Pause::Later);
                }
                self.issue_internal(op);
                Err(Pause::Ended)
            }
        }
    }

    #[inline(always)]
    fn issue(&mut self, op: &Op, unit: Unit) -> Result<(), Pause> {
        let operands_ready = match op.edges.late_reads {
            0 => 0,
            _ => self.latest(op.edges.late_reads()) / 2,
        };
        let lags = operands_ready.max(self.wave.place.queue_end) > self.time;
        let executes = if (lags || op.turns > op.hold) && unit == Unit::Vector && self.costs.p.valu_queue > 0
        {
            self.enqueue(op.turns.into(), operands_ready)?
        } else {
            self.take_unit(unit, op.turns.into(), operands_ready)?;
            self.time
        };
        if op.edges.writes > 0 {
            self.scoreboard.write(&self.program.dependencies.edges[op.edges.writes()], executes);
        }
        self.wave.place.internal_at = self.time + u64::from(self.costs.p.internal_gap);
        self.hold(op);
        Ok(())
    }

    /// Issues an instruction that needs no unit.
    #[inline(always)]
    fn issue_internal(&mut self, op: &Op) {
        if op.hold > 0 {
            self.stall(self.wave.place.internal_at, Stall::Dependency);
        }
        self.hold(op);
    }

    #[inline(always)]
    fn hold(&mut self, op: &Op) {
        let cycles = self.time..self.time + u64::from(op.hold);
        self.time = cycles.end;
        if DETAIL {
            self.tally.detail_issue(&self.wave.track, self.pc, cycles, self.program);
        }
    }

    /// Waits for the unit's first free turn and takes it. Operands that come later than that hold it up.
    #[inline(always)]
    fn take_unit(&mut self, unit: Unit, turns: u64, operands_ready: u64) -> Result<(), Pause> {
        let (start, log2) = (self.seat.window_start, self.turn_log2);
        let mut turn = (self.time - start) >> log2;
        if !self.seat.simd.units[unit as usize].is_free(turn) {
            let Some(free) = self.seat.simd.units[unit as usize].first_free(turn) else {
                self.stall(start + WINDOW, Stall::UnitBusy);
                return Err(Pause::Later);
            };
            turn = free;
            self.stall_exactly(start + (turn << log2), Stall::UnitBusy);
        }
        let calendar = &mut self.seat.simd.units[unit as usize];
        self.tally.turns[unit as usize] += turns;
        if turns == 1 && operands_ready <= self.time {
            calendar.take_one(turn);
        } else {
            let idle = (operands_ready.saturating_sub(self.time) + (1 << log2) - 1) >> log2;
            let last_start = calendar.take(turn, idle + turns) - turns;
            self.stall(start + ((last_start - idle) << log2), Stall::UnitBusy);
            self.stall(start + (last_start << log2), Stall::Dependency);
        }
        Ok(())
    }

    /// Puts a VALU instruction behind the wave's earlier ones, and gives the time at which it starts. The wave
    /// goes on, unless it is too far ahead.
    #[inline(always)]
    fn enqueue(&mut self, turns: u64, operands_ready: u64) -> Result<u64, Pause> {
        let (start, log2, queue) = (self.seat.window_start, self.turn_log2, self.costs.p.valu_queue.into());
        let from = self.time.max(self.wave.place.queue_end);
        self.stall(from.saturating_sub(queue), Stall::Dependency);
        let calendar = &mut self.seat.simd.units[Unit::Vector as usize];
        let turn = calendar.next_free((from - start) >> log2);
        let earliest = start + (turn << log2);
        // Only its own work lets it run ahead. For other waves' it waits.
        let issues = if from > self.time { earliest.saturating_sub(queue).max(self.time) } else { earliest };
        if issues >= start + WINDOW {
            self.stall(start + WINDOW, Stall::UnitBusy);
            return Err(Pause::Later);
        }
        let idle = operands_ready.saturating_sub(earliest).div_ceil(1 << log2);
        self.wave.place.queue_end = start + (calendar.take(turn, idle + turns) << log2);
        self.tally.turns[Unit::Vector as usize] += turns;
        self.stall(issues, Stall::UnitBusy);
        Ok(self.wave.place.queue_end - (turns << log2))
    }

    #[inline(always)]
    fn latest(&self, reads: Range<usize>) -> u64 {
        self.scoreboard.read(&self.program.dependencies.edges[reads], self.time)
    }

    #[inline(always)]
    fn fetch(&mut self, op: &Op, prefetched: bool) {
        if self.wave.place.fetch_line != Some(op.fetch_line) {
            self.wave.place.fetch_line = Some(op.fetch_line);
            let ready =
                self.memory.fetch(&self.seat.compute_unit.route, op.fetch_line, self.time, prefetched);
            self.stall(ready, Stall::Fetch);
        }
    }

    #[inline(always)]
    fn branch(&mut self, conditional: bool) {
        let place = &mut self.wave.place;
        if self.pc + 1 == place.run_end && place.run.taken || !conditional {
            place.jumped_from = Some(self.pc);
        } else {
            self.bubble(self.costs.not_taken());
        }
    }

    /// Stretches the branch that has just issued to `cycles`.
    #[inline(always)]
    fn bubble(&mut self, cycles: u32) {
        self.stall(self.time - (1 << self.turn_log2) + u64::from(cycles), Stall::Branch);
        self.wave.place.refilled_at = self.time + u64::from(self.costs.p.refill);
    }

    #[inline(always)]
    fn wait(&mut self, Limits(limits): Limits) {
        for counter in Counter::TIMED {
            self.wait_for(counter, limits[counter as usize]);
        }
    }

    #[inline(always)]
    fn wait_for(&mut self, counter: Counter, limit: u8) {
        if self.wave.counters.exceeds(counter, limit) {
            let end = self.wave.counters.wait(counter, limit, &self.program.sources);
            self.stall(end, counter.stall());
        }
    }

    #[inline(always)]
    fn barrier(&mut self, op: &Op, signals: bool, waits: bool) -> Result<(), Pause> {
        // `s_barrier` issues and then waits, so it has issued already if it is being tried again.
        if signals && !(waits && self.wave.place.signalled.is_some()) {
            self.issue_internal(op);
            self.wave.place.signalled = Some(self.seat.barrier.round);
            self.seat.barrier.arrive(self.time - u64::from(op.hold));
        }
        if waits && let Some(round) = self.wave.place.signalled {
            if round == self.seat.barrier.round {
                return Err(Pause::Blocked);
            }
            self.wave.place.signalled = None;
            // A separate wait's own turn is the last of the barrier's latency.
            let own_turn = if signals { 0 } else { op.hold.into() };
            self.stall(self.seat.barrier.opened.saturating_sub(own_turn), Stall::Barrier);
        }
        if !signals {
            self.issue_internal(op);
        }
        Ok(())
    }

    /// Holds the wave until its SIMD's first turn at or after `until`, if that is still to come.
    #[inline(always)]
    fn stall(&mut self, until: u64, cause: Stall) {
        if until > self.time {
            let within_turn = (1 << self.turn_log2) - 1;
            self.stall_exactly((until + within_turn) & !within_turn, cause);
        }
    }

    #[inline(always)]
    fn stall_exactly(&mut self, until: u64, cause: Stall) {
        self.tally.stalls.add(cause, until - self.time);
        if DETAIL {
            self.tally.detail_stall(&self.wave.track, self.pc, self.time..until, cause);
        }
        self.time = until;
    }
}

#[cold]
fn check_waits(counters: &Counters, program: &Program<'_>, pc: u32) -> Result<(), Pause> {
    let cause = counters.missing_wait(program.sources[pc as usize].inst, &program.sources);
    cause.map_or(Ok(()), |cause| Err(Pause::Fault(Box::new(cause))))
}
