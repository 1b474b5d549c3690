//! The 64-bit address space. Each region has a 4 GiB window to itself, so that the high word of an
//! address finds it, and a stray access lands in no other.

use std::ops::Range;

use super::journal::Journal;
use super::wave::Halt;
use crate::gcn::isa::AtomicFn;
use crate::{BufferId, FaultCause};

/// The regions that are not buffers. Region 0 is empty, for null pointers.
pub(super) const CODE: usize = 1;
pub(super) const DATA: usize = 2;
pub(super) const ARGUMENTS: usize = 3;
pub(super) const FIRST_BUFFER: usize = 4;

/// The high words of flat addresses in LDS and in scratch memory.
pub(super) const SHARED_APERTURE: u32 = 0x1_0000;
pub(super) const PRIVATE_APERTURE: u32 = 0x2_0000;

pub(super) const fn region_start(region: usize) -> u64 {
    // Staggered by pages, as an allocator would leave them, so that buffers do not share cache sets.
    ((region as u64) << 32) + (1 << 30) + region as u64 * 37 % 1024 * 4096
}

pub(super) fn buffer_address(buffer: BufferId) -> u64 {
    region_start(FIRST_BUFFER + buffer.0 as usize)
}

pub(super) enum Region<'a> {
    ReadOnly(&'a [u8]),
    Writable(&'a mut [u8]),
    /// Read by other threads too, so that writes go to the journal.
    Shared(&'a [u8]),
}

impl Region<'_> {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Region::ReadOnly(bytes) | Region::Shared(bytes) => bytes,
            Region::Writable(bytes) => bytes,
        }
    }
}

pub(super) struct AddressSpace<'a> {
    pub regions: Vec<Region<'a>>,
    pub journal: Journal,
}

impl<'a> AddressSpace<'a> {
    pub fn new(regions: Vec<Region<'a>>) -> AddressSpace<'a> {
        AddressSpace { journal: Journal::default(), regions }
    }

    /// A view that leaves this memory unchanged.
    pub fn share(&self) -> AddressSpace<'_> {
        let views = self.regions.iter().map(|region| match region {
            Region::ReadOnly(bytes) => Region::ReadOnly(bytes),
            _ => Region::Shared(region.bytes()),
        });
        AddressSpace { regions: views.collect(), journal: Journal::for_regions(self.regions.len()) }
    }

    /// The region and the bytes of it that an access covers.
    #[inline]
    pub fn find(&self, address: u64, bytes: u32) -> Result<(usize, Range<usize>), FaultCause> {
        let region = (address >> 32) as usize;
        let size = self.regions.get(region).map_or(0, |region| region.bytes().len());
        let start = address.wrapping_sub(region_start(region)) as usize;
        match start.checked_add(bytes as usize) {
            Some(end) if end <= size => Ok((region, start..end)),
            // Whoever holds the buffers' names adds the nearest.
            _ => Err(FaultCause::OutsideBuffers { address, bytes, nearest: String::new() }),
        }
    }

    /// The bytes of a region, of which those in `span` are about to be read.
    #[inline(always)]
    pub fn read(&mut self, region: usize, span: impl FnOnce() -> Range<usize>) -> Result<&[u8], Box<Halt>> {
        if let Region::Shared(_) = self.regions[region] {
            self.journal.read(region, span())?;
        }
        Ok(self.regions[region].bytes())
    }

    /// Where to put a store, which must fill it.
    #[inline(always)]
    pub fn write(&mut self, region: usize, span: Range<usize>) -> Result<&mut [u8], Box<Halt>> {
        match &mut self.regions[region] {
            Region::Writable(bytes) => Ok(&mut bytes[span]),
            Region::Shared(_) => self.journal.write(region, span, None),
            Region::ReadOnly(_) => {
                Err(FaultCause::ReadOnly { address: region_start(region) + span.start as u64 }.into())
            }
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
        match self.regions[region] {
            Region::Shared(_) if wanted => Err(Box::new(Halt::OrderMatters)),
            Region::Shared(_) => self.journal.defer(region, span, update, operands).map(|()| 0),
            _ => Ok(apply_atomic(self.write(region, span)?, update, operands)),
        }
    }
}

/// Updates the 4 or 8 bytes of `cell`, and gives their old value.
#[inline(always)]
pub(super) fn apply_atomic(cell: &mut [u8], update: AtomicFn, [first, second]: [u64; 2]) -> u64 {
    if let Some(cell) = cell.first_chunk_mut::<8>() {
        let old = u64::from_le_bytes(*cell);
        *cell = update(old, first, second).to_le_bytes();
        return old;
    }
    let cell = cell.first_chunk_mut::<4>().expect("an atomic covers at least a word");
    let old = u32::from_le_bytes(*cell).into();
    *cell = (update(old, first, second) as u32).to_le_bytes();
    old
}
