//! Global memory as one thread of a launch sees it. A region is an allocation's place among them all.

use std::ops::Range;

use super::journal::{Journal, apply_atomic};
use super::wave::Halt;
use crate::FaultCause;
use crate::gcn::isa::AtomicFn;
use crate::global_memory::{self, Allocation, GlobalMemory};

/// The high words of flat addresses in LDS and in scratch memory.
pub(super) const SHARED_APERTURE: u32 = (global_memory::END >> 32) as u32;
pub(super) const PRIVATE_APERTURE: u32 = 2 * SHARED_APERTURE;
/// On gfx1250 it is this, with the lane from bit 20 on. No other address shares its top six bits.
pub(super) const FLAT_SCRATCH_APERTURE: u32 = 1 << 26;

enum View<'a> {
    Own(&'a mut GlobalMemory),
    /// Read by other threads too, so that writes go to the journal.
    Shared(&'a GlobalMemory),
}

pub(super) struct AddressSpace<'a> {
    view: View<'a>,
    /// The region that was last found in each MiB, by a hash of the address.
    recent: [u32; 256],
    pub journal: Journal,
}

impl<'a> AddressSpace<'a> {
    pub fn new(memory: &'a mut GlobalMemory) -> AddressSpace<'a> {
        AddressSpace { view: View::Own(memory), recent: [0; 256], journal: Journal::default() }
    }

    /// A view that leaves this memory unchanged.
    pub fn share(&self) -> AddressSpace<'_> {
        let journal = Journal::for_regions(self.memory().allocations.len());
        AddressSpace { view: View::Shared(self.memory()), recent: self.recent, journal }
    }

    #[inline(always)]
    pub fn memory(&self) -> &GlobalMemory {
        match &self.view {
            View::Own(memory) => memory,
            View::Shared(memory) => memory,
        }
    }

    /// The memory, unless other threads read it.
    #[inline(always)]
    pub fn own(&mut self) -> Option<&mut GlobalMemory> {
        if let View::Own(memory) = &mut self.view { Some(memory) } else { None }
    }

    #[inline(always)]
    pub fn region(&self, region: usize) -> &Allocation {
        &self.memory().allocations[region]
    }

    /// The region that holds an address.
    #[inline(always)]
    pub fn locate(&mut self, address: u64) -> Option<usize> {
        let slot = ((address >> 20).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
        let region = self.recent[slot] as usize;
        if self.memory().allocations.get(region).is_some_and(|allocation| allocation.holds(address)) {
            return Some(region);
        }
        self.search(slot, address)
    }

    #[inline(never)]
    fn search(&mut self, slot: usize, address: u64) -> Option<usize> {
        self.memory().position(address).inspect(|&region| self.recent[slot] = region as u32)
    }

    /// The region and the bytes of it that an access covers.
    #[inline(always)]
    pub fn find(&mut self, address: u64, bytes: u32) -> Option<(usize, Range<usize>)> {
        let region = self.locate(address)?;
        Some((region, self.region(region).span(address, bytes as usize)?))
    }

    /// The bytes of a region, of which those in `span` are about to be read.
    #[inline(always)]
    pub fn read(&mut self, region: usize, span: impl FnOnce() -> Range<usize>) -> Result<&[u8], Box<Halt>> {
        if let View::Shared(_) = self.view {
            self.journal.read(region, span())?;
        }
        Ok(self.region(region).bytes())
    }

    /// The bytes of a region, if stores go straight to them.
    #[inline(always)]
    pub fn writable(&mut self, region: usize) -> Option<&mut [u8]> {
        let allocation = &mut self.own()?.allocations[region];
        if allocation.is_read_only() { None } else { Some(allocation.bytes_mut()) }
    }

    /// Where to put a store, which must fill it.
    #[inline(always)]
    pub fn write(&mut self, region: usize, span: Range<usize>) -> Result<&mut [u8], Box<Halt>> {
        self.check_writable(region, span.start)?;
        match &mut self.view {
            View::Own(memory) => Ok(&mut memory.allocations[region].bytes_mut()[span]),
            View::Shared(_) => self.journal.write(region, span, None),
        }
    }

    /// Performs an atomic, and gives the old value if it is `wanted`.
    #[inline]
    pub fn update(
        &mut self,
        region: usize,
        span: Range<usize>,
        update: AtomicFn,
        operands: [u64; 2],
        wanted: bool,
    ) -> Result<u64, Box<Halt>> {
        match self.view {
            View::Own(_) => Ok(apply_atomic(self.write(region, span)?, update, operands)),
            View::Shared(_) if wanted => Err(Box::new(Halt::OrderMatters)),
            View::Shared(_) => {
                self.check_writable(region, span.start)?;
                self.journal.defer(region, span, update, operands).map(|()| 0)
            }
        }
    }

    #[inline(always)]
    fn check_writable(&self, region: usize, offset: usize) -> Result<(), Box<Halt>> {
        let allocation = self.region(region);
        if allocation.is_read_only() {
            return Err(FaultCause::ReadOnly { address: allocation.address() + offset as u64 }.into());
        }
        Ok(())
    }
}
