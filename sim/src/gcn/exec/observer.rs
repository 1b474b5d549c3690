//! What execution tells those who watch it.

use std::ops::Range;

use crate::InstId;
use crate::row::Row;

/// The memory that an access goes to. A flat access is reported once for each that its lanes reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Global,
    /// Addresses count from the start of the workgroup's LDS.
    Lds,
    /// Addresses are each lane's offset in its own private segment. Hardware interleaves the lanes' dwords.
    Scratch,
}

/// The addresses of one memory access. `ds_read2` and `ds_write2` make two accesses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Addresses<'a> {
    /// A scalar access, or every active lane at one address.
    Uniform(u64),
    /// Lane `n` is at this address plus `n` times the access size.
    Contiguous(u64),
    /// Each lane's offset from a multiple of 256. Only those of the lanes that take part mean anything.
    Scattered { base: u64, offsets: &'a Row },
}

impl Addresses<'_> {
    /// One lane's address, in an access of `bytes` per lane.
    #[inline]
    pub fn of_lane(self, lane: usize, bytes: u32) -> u64 {
        match self {
            Addresses::Uniform(address) => address,
            Addresses::Contiguous(first) => first + lane as u64 * u64::from(bytes),
            Addresses::Scattered { base, offsets } => base + u64::from(offsets[lane]),
        }
    }
}

/// Is told of each step of a wave. Nothing that it does can change a result.
pub(crate) trait Observer {
    /// Called when a functional run turns to another wave.
    fn wave(&mut self, _group: [u32; 3], _wave: usize) {}

    /// Called when the group of the latest wave has ended.
    fn group_ended(&mut self) {}

    /// Whether `access` is of any use to it.
    fn wants_addresses(&self) -> bool {
        true
    }

    /// Whether `access` is also to be told where a load into LDS puts its data.
    fn wants_loads_into_lds(&self) -> bool {
        false
    }

    /// Whether it may pause a wave between any two instructions.
    #[inline(always)]
    fn steps_singly(&self) -> bool {
        false
    }

    /// Whether the wave is to pause before its next instruction.
    #[inline(always)]
    fn pauses(&self) -> bool {
        false
    }

    /// Called before each instruction, with EXEC as it finds it. A taken branch shows as a jump in `inst`.
    #[inline(always)]
    fn instruction(&mut self, _inst: InstId, _exec: u64) {}

    /// The same for consecutive ALU instructions that find one EXEC.
    #[inline(always)]
    fn instructions(&mut self, insts: Range<u32>, exec: u64) {
        insts.for_each(|inst| self.instruction(InstId(inst), exec));
    }

    /// Called after `instruction` for each conditional or unconditional branch to a label.
    #[inline(always)]
    fn branch(&mut self, _taken: bool) {}

    /// Called after `instruction` for each access, of `bytes` per lane. `lanes` is never 0: an
    /// instruction with no lane taking part makes no access.
    #[inline(always)]
    fn access(&mut self, _space: Space, _addresses: Addresses<'_>, _bytes: u32, _lanes: u64) {}
}

impl Observer for () {
    fn wants_addresses(&self) -> bool {
        false
    }
}
