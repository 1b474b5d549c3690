//! A device's global memory: named allocations at 64-bit addresses.

use std::ops::Range;

use crate::{Error, FaultCause};

/// The size of the largest allocation. Offsets into one are 32-bit.
pub(crate) const MAX_BYTES: usize = 1 << 31;
/// The apertures of LDS and scratch memory lie above every allocation.
pub(crate) const END: u64 = 1 << 48;
const PAGE: u64 = 4096;
/// The 4 GiB windows in which allocations are placed. They end far below a host's heap and mappings.
const WINDOWS: u64 = 1 << 14;
/// What is left free after an allocation, so that a stray access lands in no other. It is an odd number of
/// pages, so that buffers do not share cache sets.
const GAP: u64 = 4133 * PAGE;

/// Bytes that a device runs on in place, such as a tensor of the host's. Their length must not change.
pub trait Storage: AsRef<[u8]> + AsMut<[u8]> + Send + Sync {}

impl<T: AsRef<[u8]> + AsMut<[u8]> + Send + Sync> Storage for T {}

enum Bytes {
    Own(Vec<u8>),
    Mapped(Box<dyn Storage>),
}

/// What an allocation is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Buffer,
    /// A module's global variables.
    Variables,
    /// A module's code and constants, or a launch's arguments. Only the host may write them.
    ReadOnly,
}

/// A named run of addresses.
pub struct Allocation {
    name: String,
    address: u64,
    /// Where the addresses that no other allocation may take end.
    end: u64,
    role: Role,
    bytes: Bytes,
}

impl Allocation {
    /// What faults call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it starts.
    #[inline(always)]
    pub fn address(&self) -> u64 {
        self.address
    }

    /// Its contents. They stay at one place in the host's memory until it is freed.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Own(bytes) => bytes,
            Bytes::Mapped(storage) => (**storage).as_ref(),
        }
    }

    /// Whether it was asked for, and is not part of a loaded module.
    pub fn is_buffer(&self) -> bool {
        self.role == Role::Buffer
    }

    #[inline(always)]
    pub(crate) fn is_read_only(&self) -> bool {
        self.role == Role::ReadOnly
    }

    #[inline(always)]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.bytes {
            Bytes::Own(bytes) => bytes,
            Bytes::Mapped(storage) => (**storage).as_mut(),
        }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, address: u64) -> bool {
        address.wrapping_sub(self.address) < self.end - self.address
    }

    /// Which of its bytes an access covers, unless any is outside it.
    #[inline(always)]
    pub(crate) fn span(&self, address: u64, bytes: usize) -> Option<Range<usize>> {
        let start = usize::try_from(address.checked_sub(self.address)?).ok()?;
        Some(start..start.checked_add(bytes).filter(|&end| end <= self.bytes().len())?)
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        match self.bytes {
            Bytes::Own(bytes) => bytes,
            Bytes::Mapped(_) => self.bytes().into(),
        }
    }
}

/// All that kernels can address, but for LDS and scratch memory.
pub struct GlobalMemory {
    /// In the order of their addresses.
    pub(crate) allocations: Vec<Allocation>,
    /// Whether addresses are 32-bit, as on R600.
    is_narrow: bool,
    /// The addresses that have been chosen so far.
    chosen: u64,
    is_copy: bool,
}

impl GlobalMemory {
    pub(crate) fn new(is_narrow: bool) -> GlobalMemory {
        GlobalMemory { allocations: Vec::new(), is_narrow, chosen: 0, is_copy: false }
    }

    /// Allocates zeros, at an address that is a multiple of 4096.
    pub fn allocate(&mut self, name: &str, bytes: usize) -> Result<u64, Error> {
        let address = self.choose(name, bytes)?;
        self.allocate_at(name, address, bytes).map(|()| address)
    }

    /// Allocates zeros at any free address.
    pub fn allocate_at(&mut self, name: &str, address: u64, bytes: usize) -> Result<(), Error> {
        self.check_room(name, address, bytes)?;
        self.insert(name, address, Role::Buffer, vec![0; bytes], 0)
    }

    /// Makes the caller's own bytes an allocation, until it is freed. Views that overlap must be mapped as one.
    pub fn map(&mut self, name: &str, address: u64, storage: Box<dyn Storage>) -> Result<(), Error> {
        let size = (*storage).as_ref().len();
        self.add(name, address, size, Role::Buffer, Bytes::Mapped(storage))
    }

    /// Frees the buffer that starts at `address`.
    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        match self.allocation(address) {
            Some(found) if found.address == address && found.is_buffer() => drop(self.remove(address)),
            _ => return Err(Error::Invalid(format!("no buffer starts at {address:#x}"))),
        }
        Ok(())
    }

    /// Every allocation, in the order of their addresses.
    pub fn allocations(&self) -> &[Allocation] {
        &self.allocations
    }

    /// The allocation that holds an address.
    pub fn allocation(&self, address: u64) -> Option<&Allocation> {
        self.position(address).map(|index| &self.allocations[index])
    }

    /// Bytes of one allocation, to read.
    pub fn bytes(&self, address: u64, count: usize) -> Result<&[u8], Error> {
        let (index, span) = self.find(address, count)?;
        Ok(&self.allocations[index].bytes()[span])
    }

    /// Bytes of one allocation, to write. The host may write constants too.
    pub fn bytes_mut(&mut self, address: u64, count: usize) -> Result<&mut [u8], Error> {
        let (index, span) = self.find(address, count)?;
        Ok(&mut self.allocations[index].bytes_mut()[span])
    }

    /// Copies bytes in.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Error> {
        self.bytes_mut(address, bytes.len()).map(|into| into.copy_from_slice(bytes))
    }

    /// Repeats a pattern over `count` bytes.
    pub fn fill(&mut self, address: u64, count: usize, pattern: &[u8]) -> Result<(), Error> {
        if pattern.is_empty() || !count.is_multiple_of(pattern.len()) {
            let size = pattern.len();
            return Err(Error::Invalid(format!("a pattern of {size} bytes cannot fill {count} bytes")));
        }
        match (self.bytes_mut(address, count)?, pattern) {
            (into, &[byte]) => into.fill(byte),
            (into, _) => into.chunks_mut(pattern.len()).for_each(|cell| cell.copy_from_slice(pattern)),
        }
        Ok(())
    }

    /// Whether this is a copy that will be thrown away, as for a warm-up. What a kernel prints there is dropped.
    pub fn is_copy(&self) -> bool {
        self.is_copy
    }

    pub(crate) fn copy(&self) -> GlobalMemory {
        let copy = |own: &Allocation| Allocation {
            name: own.name.clone(),
            bytes: Bytes::Own(own.bytes().into()),
            ..*own
        };
        GlobalMemory { allocations: self.allocations.iter().map(copy).collect(), is_copy: true, ..*self }
    }

    /// Takes the contents of a copy, which has the same allocations.
    pub(crate) fn adopt(&mut self, copy: &GlobalMemory) {
        for (own, copied) in self.allocations.iter_mut().zip(&copy.allocations) {
            // The host may have mapped memory that cannot be written.
            if own.role != Role::ReadOnly && own.bytes() != copied.bytes() {
                own.bytes_mut().copy_from_slice(copied.bytes());
            }
        }
    }

    /// A free address. One that was freed is not chosen again for long, so that a use of it faults.
    pub(crate) fn choose(&mut self, name: &str, bytes: usize) -> Result<u64, Error> {
        check_size(name, bytes)?;
        let window = 1 + self.chosen % (WINDOWS - 1);
        self.chosen += 1;
        // Staggered by pages, as an allocator would leave them, so that buffers do not share cache sets.
        let wanted =
            if self.is_narrow { GAP } else { (window << 32) + (1 << 30) + window * 37 % 1024 * PAGE };
        let room = self.room_from(wanted, bytes, GAP).or_else(|| self.room_from(PAGE, bytes, PAGE));
        room.ok_or_else(|| {
            Error::Invalid(format!("`{name}` does not fit in the {} GiB of addresses", self.limit() >> 30))
        })
    }

    /// Adds an allocation that may later be [replaced](Self::replace) by up to `reserved` bytes.
    pub(crate) fn insert(
        &mut self,
        name: &str,
        address: u64,
        role: Role,
        bytes: Vec<u8>,
        reserved: usize,
    ) -> Result<(), Error> {
        self.add(name, address, bytes.len().max(reserved), role, Bytes::Own(bytes))
    }

    pub(crate) fn replace(&mut self, address: u64, bytes: Vec<u8>) {
        let index = self.position(address).expect("only buffers can be freed");
        self.allocations[index].bytes = Bytes::Own(bytes);
    }

    pub(crate) fn remove(&mut self, address: u64) -> Option<Allocation> {
        self.position(address).map(|index| self.allocations.remove(index))
    }

    #[inline]
    pub(crate) fn position(&self, address: u64) -> Option<usize> {
        let index = self.allocations.partition_point(|other| other.address <= address).checked_sub(1)?;
        self.allocations[index].holds(address).then_some(index)
    }

    /// The fault for an access outside every allocation.
    #[cold]
    pub(crate) fn outside(&self, address: u64, bytes: u32) -> FaultCause {
        let offset = |buffer: &Allocation| i128::from(address) - i128::from(buffer.address);
        let distance =
            |buffer: &&Allocation| (-offset(buffer)).max(offset(buffer) - buffer.bytes().len() as i128);
        let nearest = self.allocations.iter().filter(|other| other.is_buffer()).min_by_key(distance);
        let nearest = nearest.map_or("there are no buffers".into(), |buffer| {
            let (name, size) = (&buffer.name, buffer.bytes().len());
            format!("nearest: offset {} of `{name}`, which has {size} bytes", offset(buffer))
        });
        FaultCause::OutsideBuffers { address, bytes, nearest }
    }

    pub(crate) fn check_room(&self, name: &str, address: u64, bytes: usize) -> Result<(), Error> {
        check_size(name, bytes)?;
        let (end, limit) = (address.saturating_add(bytes.max(1) as u64), self.limit());
        if address < PAGE || end > limit {
            return Err(Error::Invalid(format!(
                "`{name}` at {address:#x} is outside the addresses from {PAGE:#x} to {limit:#x}"
            )));
        }
        match self.ending_after(address).first().filter(|other| other.address < end) {
            Some(Allocation { name: other, address: start, .. }) => {
                Err(Error::Invalid(format!("`{name}` at {address:#x} overlaps `{other}` at {start:#x}")))
            }
            None => Ok(()),
        }
    }

    fn add(&mut self, name: &str, address: u64, size: usize, role: Role, bytes: Bytes) -> Result<(), Error> {
        self.check_room(name, address, size)?;
        let index = self.allocations.partition_point(|other| other.address < address);
        let end = address + size.max(1) as u64;
        self.allocations.insert(index, Allocation { name: name.into(), address, end, role, bytes });
        Ok(())
    }

    fn find(&self, address: u64, count: usize) -> Result<(usize, Range<usize>), Error> {
        // An empty run may start at the very end.
        let index = self.position(address).or_else(|| self.position(address.checked_sub(1)?));
        let found = index.and_then(|index| Some((index, self.allocations[index].span(address, count)?)));
        found.ok_or_else(|| {
            Error::Invalid(self.outside(address, count.try_into().unwrap_or(u32::MAX)).to_string())
        })
    }

    fn limit(&self) -> u64 {
        if self.is_narrow { 1 << 32 } else { END }
    }

    fn ending_after(&self, address: u64) -> &[Allocation] {
        &self.allocations[self.allocations.partition_point(|other| other.end <= address)..]
    }

    /// The first page from `address` on with room for `bytes`, and `gap` free on each side.
    fn room_from(&self, mut address: u64, bytes: usize, gap: u64) -> Option<u64> {
        for other in self.ending_after(address - gap) {
            if address + bytes as u64 + gap <= other.address {
                break;
            }
            address = other.end.next_multiple_of(PAGE) + gap;
        }
        (address + bytes.max(1) as u64 <= self.limit()).then_some(address)
    }
}

pub(crate) fn check_size(name: &str, bytes: usize) -> Result<(), Error> {
    if bytes > MAX_BYTES {
        return Err(Error::Invalid(format!("buffer `{name}` is over the limit of 2 GiB")));
    }
    Ok(())
}
