//! A wave's outstanding memory operations, and the check that it waits for them.
//!
//! An operation leaves its queue when a wait guarantees that it has ended, not when it happens to end. A
//! missing wait is therefore found whatever the latencies are.

use smallvec::SmallVec;

pub(super) use crate::gcn::rules::Counter;
use crate::gcn::rules::{conflict, used};
use crate::gcn::{Bank, Inst, Reg, Wait};
use crate::{FaultCause, LineNumber, Stall, Target};

impl Counter {
    /// Those of the instructions that can be run, which come first.
    pub(super) const TIMED: [Counter; 4] = [Counter::Lds, Counter::Scalar, Counter::Load, Counter::Store];
    const LOADING: [Counter; 3] = [Counter::Lds, Counter::Scalar, Counter::Load];

    pub(super) fn stall(self) -> Stall {
        match self {
            Counter::Lds => Stall::Lds,
            Counter::Scalar => Stall::ScalarMemory,
            _ => Stall::VectorMemory,
        }
    }
}

/// The operations of each [`Counter`] that a wait leaves outstanding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits(pub [u8; 4]);

impl Limits {
    pub fn new(wait: Wait, target: Target) -> Limits {
        Limits(std::array::from_fn(|index| Counter::ALL[index].limit(wait, target).unwrap_or(u8::MAX)))
    }
}

/// A set of registers folded into two words. Sets that share a register always meet; others seldom do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RegisterSet([u64; 2]);

impl RegisterSet {
    pub const NONE: RegisterSet = RegisterSet([0; 2]);

    pub fn loaded_by(inst: &Inst) -> RegisterSet {
        if Counter::of(inst).is_some() {
            RegisterSet::of(inst.writes().iter().copied())
        } else {
            RegisterSet::NONE
        }
    }

    pub fn used_by(inst: &Inst) -> RegisterSet {
        RegisterSet::of(used(inst))
    }

    #[inline(always)]
    pub fn meets(self, other: RegisterSet) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }

    fn of(regs: impl Iterator<Item = Reg>) -> RegisterSet {
        let bits = regs.flat_map(|reg| {
            let loadable = move |&n: &usize| reg.bank != Bank::Scalar || n < Reg::M0.first.into();
            reg.numbers()
                .filter(loadable)
                .map(move |n| if reg.bank == Bank::Scalar { 88 + n % 40 } else { n % 88 })
        });
        let set = bits.fold(0u128, |set, bit| set | 1 << bit);
        RegisterSet([set as u64, (set >> 64) as u64])
    }

    fn with(self, other: RegisterSet) -> RegisterSet {
        RegisterSet([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

#[derive(Clone, Copy, Debug)]
struct Outstanding {
    /// When it and all before it have ended.
    end: u64,
    /// The instruction, if it writes any lane of a register.
    load: Option<u32>,
}

/// An instruction in its module.
pub(super) struct Source<'m> {
    pub inst: &'m Inst,
    pub line: LineNumber,
    pub address: u64,
    /// The registers that it loads.
    pub loads: RegisterSet,
}

/// The counters of one wave.
#[derive(Debug, Default)]
pub(super) struct Counters {
    /// The registers that outstanding loads write.
    pub pending: RegisterSet,
    /// Oldest first.
    queues: [SmallVec<[Outstanding; 4]>; 4],
}

impl Counters {
    #[inline]
    pub fn push(&mut self, counter: Counter, end: u64, load: Option<u32>, sources: &[Source<'_>]) {
        let queue = &mut self.queues[counter as usize];
        queue.push(Outstanding { end: queue.last().map_or(end, |last| last.end.max(end)), load });
        if let Some(load) = load {
            self.pending = self.pending.with(sources[load as usize].loads);
        }
    }

    #[inline(always)]
    pub fn exceeds(&self, counter: Counter, limit: u8) -> bool {
        self.queues[counter as usize].len() > limit.into()
    }

    /// Whether nothing is in flight that keeps RDNA from skipping an operation with no active lane.
    pub fn is_quiet(&self, counter: Counter, time: u64) -> bool {
        let related = match counter {
            Counter::Lds | Counter::Scalar => [Counter::Lds, Counter::Scalar],
            _ => [Counter::Load, Counter::Store],
        };
        related.iter().all(|&other| self.last_end(other) <= time)
    }

    /// When all that a counter holds has ended.
    pub fn last_end(&self, counter: Counter) -> u64 {
        self.queues[counter as usize].last().map_or(0, |last| last.end)
    }

    /// Cuts a counter that exceeds `limit` down to it, and gives the time at which those that go have ended.
    #[inline(never)]
    pub fn wait(&mut self, counter: Counter, limit: u8, sources: &[Source<'_>]) -> u64 {
        let queue = &mut self.queues[counter as usize];
        let ended = queue.len() - usize::from(limit);
        let end = queue[ended - 1].end;
        if limit > 0 {
            queue.copy_within(ended.., 0);
        }
        queue.truncate(limit.into());
        if counter != Counter::Store {
            self.pending = RegisterSet::NONE;
            for counter in Counter::LOADING {
                for outstanding in &self.queues[counter as usize] {
                    let loads =
                        outstanding.load.map_or(RegisterSet::NONE, |load| sources[load as usize].loads);
                    self.pending = self.pending.with(loads);
                }
            }
        }
        end
    }

    /// The fault, if `user` touches a register that an outstanding load writes.
    #[cold]
    pub fn missing_wait(&self, user: &Inst, sources: &[Source<'_>]) -> Option<FaultCause> {
        let uses = RegisterSet::used_by(user);
        self.loads(sources).filter(|load| load.loads.meets(uses)).find_map(|load| {
            let reg = conflict(load.inst, user)?;
            Some(FaultCause::MissingWait { register: reg.to_string(), load: load.line })
        })
    }

    fn loads<'s, 'm>(&self, sources: &'s [Source<'m>]) -> impl Iterator<Item = &'s Source<'m>> {
        let queues = Counter::LOADING.map(|counter| &self.queues[counter as usize]);
        queues.into_iter().flatten().filter_map(|outstanding| Some(&sources[outstanding.load? as usize]))
    }
}
