//! Reports each lane's stores to buffers.

use super::image::Placed;
use super::observer::{Addresses, Observer, Space};
use super::space::{FIRST_BUFFER, region_start};
use crate::gcn::{Access, Class};
use crate::row::active_lanes;
use crate::{BufferId, InstId, Store};

pub(super) struct Watcher<'w> {
    pub insts: &'w [Placed<'w>],
    pub launch: usize,
    pub report: &'w mut dyn FnMut(&Store),
    pub at: ([u32; 3], usize, InstId),
}

impl Observer for Watcher<'_> {
    fn wave(&mut self, group: [u32; 3], wave: usize) {
        (self.at.0, self.at.1) = (group, wave);
    }

    #[inline(always)]
    fn instruction(&mut self, inst: InstId, _: u64) {
        self.at.2 = inst;
    }

    fn access(&mut self, space: Space, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        let (group, wave, inst) = self.at;
        let placed = &self.insts[inst.0 as usize];
        let writes =
            matches!(placed.inst.class(), Class::VectorMemory(how) | Class::Flat(how) if how != Access::Load);
        for lane in active_lanes(lanes).filter(|_| writes && space == Space::Global) {
            let address = addresses.of_lane(lane, bytes);
            let region = (address >> 32) as usize;
            let Some(buffer) = region.checked_sub(FIRST_BUFFER) else { continue };
            let start = (address - region_start(region)) as usize;
            (self.report)(&Store {
                launch: self.launch,
                group,
                wave: wave as u32,
                lane: lane as u32,
                line: placed.line,
                buffer: BufferId(buffer as u32),
                bytes: start..start + bytes as usize,
            });
        }
    }
}
