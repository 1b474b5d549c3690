//! Stops a wave after one instruction, and keeps that instruction's accesses.

use crate::InstId;
use crate::gcn::exec::observer::{Addresses, Observer, Space};
use crate::row::MAX_LANES;

#[derive(PartialEq, Eq)]
pub(super) struct LaneAccess {
    pub space: Space,
    pub bytes: u32,
    pub lanes: u64,
    /// Those of the other lanes are 0.
    pub addresses: [u64; MAX_LANES],
}

#[derive(Default)]
pub(super) struct Stepper {
    has_stepped: bool,
    pub accesses: Vec<LaneAccess>,
}

impl Stepper {
    pub fn reset(&mut self) -> &mut Stepper {
        self.has_stepped = false;
        self.accesses.clear();
        self
    }
}

impl Observer for Stepper {
    fn steps_singly(&self) -> bool {
        true
    }

    fn pauses(&self) -> bool {
        self.has_stepped
    }

    fn wants_loads_into_lds(&self) -> bool {
        true
    }

    fn instruction(&mut self, _: InstId, _: u64) {
        self.has_stepped = true;
    }

    fn access(&mut self, space: Space, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        let address = |lane| if lanes >> lane & 1 != 0 { addresses.of_lane(lane, bytes) } else { 0 };
        self.accesses.push(LaneAccess { space, bytes, lanes, addresses: std::array::from_fn(address) });
    }
}
