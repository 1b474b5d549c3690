//! What execution tells those who watch it.

use std::ops::Range;

use crate::r600::ir::{Fetch, Lds, Store, StoreKind};
use crate::row::Row;
use crate::{InstId, LineNumber};

/// The byte addresses of a fetch or a store.
#[derive(Clone, Copy)]
pub(in crate::r600) struct Access<'a> {
    pub addresses: &'a Row,
    pub bytes: u32,
    pub lanes: u64,
}

impl Access<'_> {
    /// The address and the count of the bytes that a lane's store can change. A masked store covers a
    /// word, of which a buffer may hold only a part.
    #[inline(always)]
    pub(super) fn written(&self, store: &Store, data: &[Row], lane: usize) -> (u32, u32) {
        if store.kind != StoreKind::MaskOr {
            return (self.addresses[lane], self.bytes);
        }
        let bits = data[0][lane] | data[3][lane];
        let (low, high) = (bits.trailing_zeros() / 8 % 4, bits.leading_zeros() / 8);
        (self.addresses[lane] + low, 4 - low - high)
    }
}

/// Is told of each step of a wave. Nothing that it does can change a result.
pub(in crate::r600) trait Observer {
    /// Called when a functional run turns to another wave.
    fn wave(&mut self, _group: [u32; 3], _wave: usize) {}

    /// Called before a control-flow instruction, with the groups of its clause that are about to run. If
    /// the last is a barrier, it is called again for the rest.
    fn control(&mut self, _pc: usize, _groups: Range<usize>, _lanes: u64) {}

    /// Called after an LDS operation.
    fn lds(&mut self, _lds: Lds, _addresses: &Row, _lanes: u64, _line: LineNumber) {}

    fn fetch(&mut self, _fetch: &Fetch, _access: Access<'_>) {}

    /// Called after a store of the register whose channels are `data`.
    fn store(&mut self, _store: &Store, _access: Access<'_>, _data: &[Row]) {}

    /// Called at each of the [`sites`](super::profiler::sites).
    fn site(&mut self, _inst: InstId, _offered: u64, _entered: u64, _taken: bool) {}
}

impl Observer for () {}
