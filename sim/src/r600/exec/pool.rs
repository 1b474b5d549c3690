//! Global memory as R600 sees it: one pool with 32-bit addresses, in which the buffers lie far apart.

use crate::{BufferId, Error, FaultCause, Memory};

const PAGE: u64 = 4096;
/// An odd number of pages, so that buffers do not share cache sets.
const WIDEST_GAP: u64 = 4133 * PAGE;

pub(super) struct Pool<'m> {
    pub memory: &'m mut Memory,
    /// Each buffer's address, in rising order.
    bases: Vec<u32>,
}

impl<'m> Pool<'m> {
    pub fn new(memory: &'m mut Memory) -> Result<Pool<'m>, Error> {
        let sizes = || memory.buffers.iter().map(|buffer| (buffer.bytes.len() as u64).next_multiple_of(PAGE));
        let spare = (1u64 << 32).saturating_sub(sizes().sum());
        let gap = (spare / (memory.buffers.len() as u64 + 1) / PAGE * PAGE).min(WIDEST_GAP);
        if gap == 0 {
            return Err(Error::Invalid("the buffers do not fit in the 4 GiB that R600 addresses".into()));
        }
        let bases = sizes().scan(gap, |next, size| Some(std::mem::replace(next, *next + size + gap) as u32));
        Ok(Pool { bases: bases.collect(), memory })
    }

    /// The same layout over a copy of the memory.
    pub fn over<'c>(&self, copy: &'c mut Memory) -> Pool<'c> {
        Pool { memory: copy, bases: self.bases.clone() }
    }

    pub fn bases(&self) -> &[u32] {
        &self.bases
    }

    /// The address and the bytes of the only buffer that could hold `address`.
    #[inline]
    pub fn around(&mut self, address: u32) -> (u32, &mut [u8]) {
        match below(&self.bases, address) {
            Some(BufferId(id)) => (self.bases[id as usize], &mut self.memory.buffers[id as usize].bytes),
            None => (0, &mut []),
        }
    }

    #[cold]
    pub fn outside(&self, address: u32, bytes: u32) -> FaultCause {
        self.memory.outside(address.into(), bytes, |id| self.bases[id.0 as usize].into())
    }
}

/// The last buffer that starts at or before `address`.
#[inline]
pub(super) fn below(bases: &[u32], address: u32) -> Option<BufferId> {
    bases.partition_point(|&base| base <= address).checked_sub(1).map(|id| BufferId(id as u32))
}
