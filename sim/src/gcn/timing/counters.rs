//! A wave's outstanding memory operations, and the check that it waits for them.
//!
//! An operation leaves its queue when a wait guarantees that it has ended, not when it happens to end. A
//! missing wait is therefore found whatever the latencies are.

use smallvec::SmallVec;

use super::program::Source;
use crate::gcn::{Bank, Class, Inst, Reg, Wait};
use crate::{FaultCause, Generation, Stall};

/// A queue of operations. Each is in order but the scalar one, on which only a wait for 0 means anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counter {
    Load,
    Store,
    Lds,
    Scalar,
}

impl Counter {
    pub const ALL: [Counter; 4] = [Counter::Lds, Counter::Scalar, Counter::Load, Counter::Store];
    const LOADING: [Counter; 3] = [Counter::Lds, Counter::Scalar, Counter::Load];

    pub fn stall(self) -> Stall {
        match self {
            Counter::Load | Counter::Store => Stall::VectorMemory,
            Counter::Lds => Stall::Lds,
            Counter::Scalar => Stall::ScalarMemory,
        }
    }

    /// The most that the hardware counts. A wave that has this many outstanding waits for the oldest.
    pub fn capacity(self, generation: Generation) -> u8 {
        match self {
            Counter::Load if generation == Generation::Gfx8 => 15,
            Counter::Lds if generation < Generation::Gfx10 => 15,
            _ => 63,
        }
    }
}

/// The operations of each [`Counter`] that a wait leaves outstanding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits(pub [u8; 4]);

impl Limits {
    pub fn new(wait: Wait, generation: Generation) -> Limits {
        let scalar = if generation >= Generation::Gfx12 { wait.scalar } else { wait.lds };
        Limits([wait.load, wait.store, wait.lds, scalar.filter(|&n| n == 0)].map(|n| n.unwrap_or(u8::MAX)))
    }
}

/// A set of registers folded into two words. Sets that share a register always meet; others seldom do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RegisterSet([u64; 2]);

impl RegisterSet {
    pub const NONE: RegisterSet = RegisterSet([0; 2]);

    pub fn loaded_by(inst: &Inst) -> RegisterSet {
        if is_memory(inst) { RegisterSet::of(inst.writes().iter().copied()) } else { RegisterSet::NONE }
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

fn is_memory(inst: &Inst) -> bool {
    matches!(inst.class(), Class::ScalarMemory(_) | Class::Lds(_) | Class::VectorMemory(_) | Class::Flat(_))
}

/// The registers that an instruction reads or overwrites at once. A load may be issued into a register that
/// an earlier one has yet to fill, as when two fill its halves.
fn used(inst: &Inst) -> impl Iterator<Item = Reg> {
    let memory = is_memory(inst);
    let only_merged = move |reg: &Reg| {
        let named = inst.operands().iter().filter(|operand| operand.reg().is_some_and(|r| r.overlaps(*reg)));
        memory && inst.writes().contains(reg) && named.count() == 1 && !inst.opcode().contains("atomic")
    };
    let overwritten = if memory { &[] } else { inst.writes() };
    inst.reads().iter().filter(move |reg| !only_merged(reg)).chain(overwritten).copied()
}

/// Whether `user` names only the half of `reg` that a 16-bit `load` leaves alone.
fn uses_other_half(user: &Inst, load: &Inst, reg: Reg) -> bool {
    let loads_high = load.opcode().contains("_hi");
    let mut named = user.all_operands().filter(|operand| operand.reg().is_some_and(|r| r.overlaps(reg)));
    load.opcode().contains("d16") && named.all(|operand| operand.high == Some(!loads_high))
}

#[derive(Clone, Copy, Debug)]
struct Outstanding {
    /// When it and all before it have ended.
    end: u64,
    /// The instruction, if it writes any lane of a register.
    load: Option<u32>,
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
            Counter::Load | Counter::Store => [Counter::Load, Counter::Store],
            Counter::Lds | Counter::Scalar => [Counter::Lds, Counter::Scalar],
        };
        related.iter().all(|&other| self.queues[other as usize].last().is_none_or(|last| last.end <= time))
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
            let loaded = |reg: &Reg| load.inst.writes().iter().any(|written| written.overlaps(*reg));
            let reg = used(user).find(|reg| loaded(reg) && !uses_other_half(user, load.inst, *reg))?;
            Some(FaultCause::MissingWait { register: reg.to_string(), load: load.line })
        })
    }

    fn loads<'s, 'm>(&self, sources: &'s [Source<'m>]) -> impl Iterator<Item = &'s Source<'m>> {
        let queues = Counter::LOADING.map(|counter| &self.queues[counter as usize]);
        queues.into_iter().flatten().filter_map(|outstanding| Some(&sources[outstanding.load? as usize]))
    }
}
