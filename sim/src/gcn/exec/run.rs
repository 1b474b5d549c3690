//! The loop that runs a wave's steps.

use super::access::Port;
use super::observer::Observer;
use super::program::Program;
use super::space::AddressSpace;
use super::step::{Step, Stop};
use super::wave::{Halt, M0, State, Wave};
use crate::row::Call;
use crate::{FaultCause, InstId};

/// A workgroup's barrier. A wave that has ended no longer counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Barrier {
    pub live: u32,
    pub arrived: u32,
    pub completed: u64,
}

impl Barrier {
    fn settle(&mut self) {
        if self.arrived > 0 && self.arrived >= self.live {
            self.arrived = 0;
            self.completed += 1;
        }
    }
}

/// What a wave shares with the others.
pub(super) struct Shared<'s, 'a> {
    pub program: &'s Program<'s>,
    pub space: &'s mut AddressSpace<'a>,
    pub lds: &'s mut [u8],
    pub barrier: &'s mut Barrier,
}

impl Wave {
    /// Runs until the wave stops, or takes a branch after `slice` instructions. On a halt, `pc` is at the
    /// instruction at fault.
    #[inline(always)]
    pub fn run(
        &mut self,
        mut shared: Shared<'_, '_>,
        slice: u64,
        observer: &mut impl Observer,
    ) -> Result<Stop, Box<Halt>> {
        let Program { steps, stretches, .. } = shared.program;
        let mut limit = self.executed + slice;
        loop {
            if observer.pauses() {
                return Ok(Stop::Paused);
            }
            let stretch = stretches.from(self.pc);
            if stretch.length > 0 && stretch.sensitive.0 & self.unusual.0 == 0 && !observer.steps_singly() {
                let (start, exec) = (self.pc as u32, self.exec());
                observer.instructions(start..start + stretch.length, exec);
                Call::run_all(stretches.calls(stretch), self, exec);
                self.pc += stretch.length as usize;
                self.executed += u64::from(stretch.length);
                if stretch.is_followed {
                    continue;
                }
            }
            let Some(step) = steps.get(self.pc) else { return Err(FaultCause::RanOffEnd.into()) };
            observer.instruction(InstId(self.pc as u32), self.exec());
            self.executed += 1;
            if let &Step::Branch { tested, if_zero, target, rewind } = step {
                let taken = (self.words(tested) == 0) == if_zero;
                observer.branch(taken);
                self.pc += 1;
                if taken {
                    (self.pc, self.rewound) = (target as usize, self.rewound.wrapping_add(rewind));
                    if self.executed >= limit {
                        return Ok(Stop::Paused);
                    }
                }
            } else if let Some(stop) = self.other_step(step, &mut shared, &mut limit, observer)? {
                return Ok(stop);
            }
        }
    }

    /// Runs one step, and moves past it.
    #[inline(never)]
    fn other_step(
        &mut self,
        step: &Step,
        shared: &mut Shared<'_, '_>,
        limit: &mut u64,
        observer: &mut dyn Observer,
    ) -> Result<Option<Stop>, Box<Halt>> {
        let Shared { program, space, lds, barrier } = shared;
        self.has_accessed |= matches!(step, Step::Memory(_) | Step::Staged(..)) && self.exec() != 0;
        match step {
            Step::Memory(step) => Port { wave: self, space, lds, observer }.vector_access(step)?,
            Step::Staged(load, then) => Port { wave: self, space, lds, observer }.staged(load, *then)?,
            Step::ScalarLoad(step) => Port { wave: self, space, lds, observer }.scalar_load(step)?,
            Step::ScalarUpdate(step, returns) => {
                Port { wave: self, space, lds, observer }.scalar_update(step, *returns)?
            }
            Step::Nothing => {}
            Step::Scalar(call) => Call::run_all(std::slice::from_ref(call), self, 0),
            Step::ScalarFloat(step) => self.scalar_float(step)?,
            Step::Vector(halves) => halves.iter().try_for_each(|half| self.vector(half))?,
            &Step::Relative { ref step, source, dest } if self.exec() != 0 => {
                let offset = |applies: bool| if applies { self.scalars[M0] } else { 0 };
                self.indexed_vector(step, [offset(source), 0, 0, 0], offset(dest))?;
            }
            Step::Relative { .. } => {}
            Step::Special(step) => self.special(step)?,
            Step::Matrix(step) => self.matrix(step),
            &Step::Call { address, link, next } => {
                let address = self.get(address);
                let target =
                    program.image.inst_at(address).ok_or(FaultCause::BadJump { address })?.0 as usize;
                self.rewound = self.rewound.wrapping_add(program.effort.rewind(self.pc, target));
                self.pc = target;
                self.set(link, next);
                return Ok((self.executed >= *limit).then_some(Stop::Paused));
            }
            &Step::Barrier { signals, waits } => self.meet(barrier, signals, waits),
            Step::Sleep => (*limit, self.has_polled, self.calls_host) = (0, true, true),
            Step::End => {
                self.state = State::Ended;
                barrier.live -= 1;
                barrier.arrived -= u32::from(self.signalled > Some(barrier.completed));
                barrier.settle();
                return Ok(Some(Stop::Ended));
            }
            Step::Fault(cause) => return Err(cause.clone().into()),
            Step::Refused(error) => return Err(Box::new(Halt::Refused((**error).clone()))),
            Step::Branch { .. } => unreachable!("`run` takes the branches"),
        }
        if program.may_poll[self.pc] && self.repeats_read(program.image.insts[self.pc].inst) {
            (*limit, self.has_polled) = (0, true);
        }
        self.pc += 1;
        Ok((self.state != State::Running).then_some(Stop::Blocked))
    }

    fn meet(&mut self, barrier: &mut Barrier, signals: bool, waits: bool) {
        if signals {
            self.signalled = Some(barrier.completed + 1);
            barrier.arrived += 1;
            barrier.settle();
        }
        if waits {
            let awaited = self.signalled.take().unwrap_or(barrier.completed + 1);
            if awaited > barrier.completed {
                self.state = State::Waiting(awaited);
            }
        }
    }
}
