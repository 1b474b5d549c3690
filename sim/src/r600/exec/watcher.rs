//! Reports each lane's stores to buffers.

use super::observer::{Access, Observer};
use super::pool;
use crate::r600::ir::Store;
use crate::row::{Row, active_lanes};

pub(super) struct Watcher<'w> {
    pub launch: usize,
    pub bases: Vec<u32>,
    pub report: &'w mut dyn FnMut(&crate::Store),
    pub group: [u32; 3],
    pub wave: u32,
}

impl Observer for Watcher<'_> {
    fn wave(&mut self, group: [u32; 3], wave: usize) {
        (self.group, self.wave) = (group, wave as u32);
    }

    fn store(&mut self, store: &Store, access: Access<'_>, data: &[Row]) {
        for lane in active_lanes(access.lanes) {
            let (address, bytes) = access.written(store, data, lane);
            let Some(buffer) = pool::below(&self.bases, address) else { continue };
            let start = (address - self.bases[buffer.0 as usize]) as usize;
            (self.report)(&crate::Store {
                launch: self.launch,
                group: self.group,
                wave: self.wave,
                lane: lane as u32,
                line: store.line,
                buffer,
                bytes: start..start + bytes as usize,
            });
        }
    }
}
