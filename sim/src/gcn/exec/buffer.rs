//! Runs accesses through a buffer descriptor.

pub(super) use super::access::BufferAddressing;
use super::access::{Payload, Port};
use super::descriptor::Descriptor;
use super::wave::{Halt, RowId};
use crate::gcn::isa::{Part, Transfer};
use crate::row::{Row, active_lanes};

/// The base of the scratch descriptor that a kernel is given.
pub(super) const SCRATCH_BASE: u64 = 0x7000 << 32;
/// In a descriptor's last word: add the lane's index to each index, as only scratch descriptors do.
pub(super) const ADD_LANE_ID: u32 = 1 << 23;

impl Port<'_, '_> {
    /// A lane that is out of range loads zero and stores nothing.
    #[inline(never)]
    pub fn buffer(
        &mut self,
        addressing: BufferAddressing,
        constant: u32,
        payload: &Payload,
    ) -> Result<(), Box<Halt>> {
        let (lanes, descriptor) =
            (self.wave.exec(), Descriptor::read(self.wave, addressing.descriptor, addressing.format));
        let [indexes, offsets] =
            [addressing.index, addressing.offset].map(|row| self.wave.row(row.unwrap_or(RowId::ZERO)));
        let scalar_offset = self.wave.get(addressing.scalar_offset) & 0xffff_ffff;
        let base = descriptor.base + scalar_offset;
        if descriptor.flags & ADD_LANE_ID != 0 && descriptor.base >> 32 == SCRATCH_BASE >> 32 {
            // The stack pointer counts the bytes of all lanes together.
            let frame = (base as u32) / self.wave.lanes() as u32;
            return self.private(&offsets.clone(), frame.wrapping_add(constant), lanes, payload);
        }
        if descriptor.is_swizzled && descriptor.stride != 0 || descriptor.flags & ADD_LANE_ID != 0 {
            return Err(Halt::unsupported("a swizzled buffer other than scratch"));
        }
        let checked = if descriptor.checks_scalar_offset() { scalar_offset } else { 0 };
        if addressing.index.is_none() {
            // Where the furthest lane is in range, all are.
            let mut sums = Row::ZERO;
            let (_, most) = self.wave.simd.survey(&mut sums, offsets, constant, lanes, 0).bounds();
            if descriptor.admits(false, 0, checked + u64::from(most) + u64::from(payload.bytes)) {
                return self.based(base, &sums, lanes, payload);
            }
        }
        let [indexes, offsets] = [indexes, offsets].map(Row::clone);
        let offset = |lane: usize| u64::from(offsets[lane].wrapping_add(constant));
        let admitted = |end: u32| {
            let end = checked + u64::from(end);
            let inside = active_lanes(lanes).filter(|&l| {
                descriptor.admits(addressing.index.is_some(), indexes[l].into(), offset(l) + end)
            });
            inside.fold(0u64, |mask, lane| mask | 1 << lane)
        };
        // Each word is checked alone, which matters only to an access that straddles the end.
        let is_whole = matches!(payload.transfer, Transfer::Atomic { .. })
            || admitted(payload.bytes.min(4)) == admitted(payload.bytes);
        let bytes = if is_whole { payload.bytes } else { 4 };
        for start in (0..payload.bytes).step_by(bytes as usize) {
            let word = start as usize / 4;
            let part = Payload {
                bytes,
                data: payload.data.map(|r| r.plus(word)),
                dest: payload.dest.map(|r| r.plus(word)),
                ..*payload
            };
            let address = |lane: usize| {
                base + u64::from(indexes[lane]) * descriptor.stride + offset(lane) + u64::from(start)
            };
            let inside = admitted(start + bytes);
            self.anywhere(&std::array::from_fn(address), inside, false, &part)?;
            self.zero_lanes(lanes & !inside, &part);
        }
        Ok(())
    }

    fn zero_lanes(&mut self, lanes: u64, payload: &Payload) {
        let Some(dest) = payload.dest else { return };
        let kept = match payload.transfer {
            Transfer::Load { part: Part::Low, .. } => 0xffff_0000,
            Transfer::Load { part: Part::High, .. } => 0xffff,
            _ => 0,
        };
        for word in 0..payload.bytes.div_ceil(4) as usize {
            active_lanes(lanes).for_each(|lane| self.wave.row_mut(dest.plus(word))[lane] &= kept);
        }
    }
}
