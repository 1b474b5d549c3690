//! Global memory: the named buffers that kernels read and write.

use crate::{Error, FaultCause};

/// A buffer of a [`Memory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BufferId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Buffer {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The buffers of one simulation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    pub(crate) buffers: Vec<Buffer>,
}

impl Memory {
    /// The size of the largest buffer.
    pub const MAX_BUFFER_BYTES: usize = 1 << 31;

    /// A memory with no buffers.
    pub fn new() -> Memory {
        Memory::default()
    }

    /// Adds a buffer.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<BufferId, Error> {
        if bytes.len() > Memory::MAX_BUFFER_BYTES {
            return Err(Error::Invalid(format!("buffer `{name}` is over the limit of 2 GiB")));
        }
        self.buffers.push(Buffer { name: name.to_owned(), bytes });
        Ok(BufferId(self.buffers.len() as u32 - 1))
    }

    /// Every buffer, in the order added.
    pub fn ids(&self) -> impl Iterator<Item = BufferId> + use<> {
        (0..self.buffers.len() as u32).map(BufferId)
    }

    /// The buffer with this name.
    pub fn find(&self, name: &str) -> Option<BufferId> {
        self.ids().find(|&id| self.name(id) == name)
    }

    /// A buffer's name. Panics if `id` is from another memory.
    pub fn name(&self, id: BufferId) -> &str {
        &self.buffers[id.0 as usize].name
    }

    /// A buffer's contents. Panics if `id` is from another memory.
    pub fn bytes(&self, id: BufferId) -> &[u8] {
        &self.buffers[id.0 as usize].bytes
    }

    /// The fault for an access outside every buffer. `base` gives each buffer's address.
    pub(crate) fn outside(&self, address: u64, bytes: u32, base: impl Fn(BufferId) -> u64) -> FaultCause {
        let offset = |id| i128::from(address) - i128::from(base(id));
        let distance = |&id: &BufferId| (-offset(id)).max(offset(id) - self.bytes(id).len() as i128);
        let nearest = self.ids().min_by_key(distance).map_or("there are no buffers".into(), |id| {
            let (name, size) = (self.name(id), self.bytes(id).len());
            format!("nearest: offset {} of `{name}`, which has {size} bytes", offset(id))
        });
        FaultCause::OutsideBuffers { address, bytes, nearest }
    }
}
