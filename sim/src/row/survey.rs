//! How the addresses in a row lie.

use super::{Row, active_lanes, first_lane, lane_count};

/// What the offsets of the active lanes have in common. As a pair of scalars it is returned in registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    bounds: u64,
    /// Whether they rise by one step from each lane to the next, modulo 2^32.
    pub is_even: bool,
}

impl Survey {
    #[inline(always)]
    pub fn new(least: u32, most: u32, is_even: bool) -> Survey {
        Survey { bounds: u64::from(least) | u64::from(most) << 32, is_even }
    }

    /// The least and the most.
    #[inline(always)]
    pub fn bounds(self) -> (u32, u32) {
        (self.bounds as u32, (self.bounds >> 32) as u32)
    }
}

/// The plain twin of [`Simd::survey`](super::Simd::survey).
pub(super) fn survey(offsets: &mut Row, words: &Row, shift: u32, lanes: u64, step: u32) -> Survey {
    let start = first_lane(lanes);
    let first = words[start].wrapping_add(shift);
    offsets[..lane_count(lanes >> 32 != 0)].fill(first);
    let (mut least, mut most, mut is_even) = (first, first, true);
    for lane in active_lanes(lanes) {
        let offset = words[lane].wrapping_add(shift);
        (least, most) = (least.min(offset), most.max(offset));
        is_even &= offset == first.wrapping_add((lane - start) as u32 * step);
        offsets[lane] = offset;
    }
    Survey::new(least, most, is_even)
}
