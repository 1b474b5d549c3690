//! How the addresses in a row lie.

use super::{Row, active_lanes, first_lane, lane_count};

/// What the offsets of the active lanes have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    pub least: u32,
    pub most: u32,
    /// Whether they rise by one step from each lane to the next, modulo 2^32.
    pub is_even: bool,
}

/// The plain twin of [`Simd::survey`](super::Simd::survey).
pub(super) fn survey(offsets: &mut Row, words: &Row, shift: u32, lanes: u64, step: u32) -> Survey {
    let start = first_lane(lanes);
    let first = words[start].wrapping_add(shift);
    offsets[..lane_count(lanes >> 32 != 0)].fill(first);
    let mut survey = Survey { least: first, most: first, is_even: true };
    for lane in active_lanes(lanes) {
        let offset = words[lane].wrapping_add(shift);
        (survey.least, survey.most) = (survey.least.min(offset), survey.most.max(offset));
        survey.is_even &= offset == first.wrapping_add((lane - start) as u32 * step);
        offsets[lane] = offset;
    }
    survey
}
