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

/// Where a wave goes after a step.
enum Then {
    Next,
    /// To the instruction that `pc` now names.
    Jump,
    Stop(Stop),
}

/// What a wave shares with the others.
pub(super) struct Shared<'s, 'a> {
    pub program: &'s Program<'s>,
    pub space: &'s mut AddressSpace<'a>,
    pub lds: &'s mut [u8],
    pub barrier: &'s mut Barrier,
}

impl<'a> Shared<'_, 'a> {
    #[inline(always)]
    fn port<'p>(&'p mut self, wave: &'p mut Wave, observer: &'p mut impl Observer) -> Port<'p, 'a> {
        let observer = observer.wants_addresses().then_some(observer as &mut dyn Observer);
        Port { wave, space: self.space, lds: self.lds, observer }
    }
}

impl Wave {
    /// Runs until the wave stops, or takes a branch after `slice` instructions. On a halt, `pc` is at the
    /// instruction at fault.
    #[inline(always)]
    pub fn run(
        &mut self,
        shared: &mut Shared<'_, '_>,
        slice: u64,
        observer: &mut impl Observer,
    ) -> Result<Stop, Box<Halt>> {
        let Program { steps, stretches, may_poll, image, .. } = shared.program;
        let (mut pc, mut limit) = (self.pc, self.executed + slice);
        loop {
            self.pc = pc;
            if observer.pauses() {
                return Ok(Stop::Paused);
            }
            let stretch = stretches.from(pc);
            if stretch.length > 0 && stretch.sensitive.0 & self.unusual.0 == 0 && !observer.steps_singly() {
                let exec = self.exec();
                observer.instructions(pc as u32..pc as u32 + stretch.length, exec);
                Call::run_all(stretches.calls(stretch), self, exec);
                pc += stretch.length as usize;
                (self.pc, self.executed) = (pc, self.executed + u64::from(stretch.length));
                if stretch.is_followed {
                    continue;
                }
            }
            let Some(step) = steps.get(pc) else { return Err(FaultCause::RanOffEnd.into()) };
            observer.instruction(InstId(pc as u32), self.exec());
            self.executed += 1;
            match step {
                &Step::Branch { tested, if_zero, target, rewind } => {
                    let taken = (self.words(tested) == 0) == if_zero;
                    observer.branch(taken);
                    if taken {
                        (pc, self.rewound) = (target as usize, self.rewound.wrapping_add(rewind));
                        if self.executed < limit {
                            continue;
                        }
                        self.pc = pc;
                        return Ok(Stop::Paused);
                    }
                }
                Step::Memory(step) => shared.port(self, observer).vector_access(step)?,
                Step::ScalarLoad(step) => shared.port(self, observer).scalar_load(step)?,
                _ => match self.other_step(step, shared, &mut limit, observer)? {
                    Then::Next => {}
                    Then::Jump => {
                        pc = self.pc;
                        continue;
                    }
                    Then::Stop(stop) => return Ok(stop),
                },
            }
            if may_poll[pc] && self.repeats_read(image.insts[pc].inst) {
                (limit, self.has_polled) = (0, true);
            }
            pc += 1;
        }
    }

    /// Runs one of the steps that are rare or slow.
    #[inline(never)]
    fn other_step(
        &mut self,
        step: &Step,
        shared: &mut Shared<'_, '_>,
        limit: &mut u64,
        observer: &mut impl Observer,
    ) -> Result<Then, Box<Halt>> {
        match step {
            Step::Nothing => {}
            Step::Scalar(call) => Call::run_all(std::slice::from_ref(call), self, 0),
            Step::ScalarFloat(step) => self.scalar_float(step)?,
            Step::Vector(halves) => halves.iter().try_for_each(|half| self.vector(half))?,
            Step::Staged(load, then) => shared.port(self, observer).staged(load, *then)?,
            Step::ScalarUpdate(step, returns) => shared.port(self, observer).scalar_update(step, *returns)?,
            &Step::Relative { ref step, source, dest } if self.exec() != 0 => {
                let offset = |applies: bool| if applies { self.scalars[M0] } else { 0 };
                self.indexed_vector(step, [offset(source), 0, 0, 0], offset(dest))?;
            }
            Step::Relative { .. } => {}
            Step::Special(step) => self.special(step)?,
            Step::Matrix(step) => self.matrix(step),
            &Step::Call { address, link, next } => {
                let (address, Program { image, effort, .. }) = (self.get(address), shared.program);
                let target = image.inst_at(address).ok_or(FaultCause::BadJump { address })?.0 as usize;
                self.rewound = self.rewound.wrapping_add(effort.rewind(self.pc, target));
                self.pc = target;
                self.set(link, next);
                return Ok(if self.executed < *limit { Then::Jump } else { Then::Stop(Stop::Paused) });
            }
            &Step::Barrier { signals, waits } => {
                self.meet(shared.barrier, signals, waits);
                if self.state != State::Running {
                    self.pc += 1;
                    return Ok(Then::Stop(Stop::Blocked));
                }
            }
            Step::Sleep => (*limit, self.has_polled, self.calls_host) = (0, true, true),
            Step::End => {
                let barrier = &mut *shared.barrier;
                self.state = State::Ended;
                barrier.live -= 1;
                barrier.arrived -= u32::from(self.signalled > Some(barrier.completed));
                barrier.settle();
                return Ok(Then::Stop(Stop::Ended));
            }
            Step::Fault(cause) => return Err(cause.clone().into()),
            Step::Refused(error) => return Err(Box::new(Halt::Refused((**error).clone()))),
            Step::Branch { .. } | Step::Memory(_) | Step::ScalarLoad(_) => unreachable!("`run` takes these"),
        }
        Ok(Then::Next)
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
