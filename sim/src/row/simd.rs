//! The choice between the host's AVX2 and the portable path. This file holds all of the crate's `unsafe`.
#![allow(unsafe_code)]

use super::{Row, RowOp, Sources, Survey, active_lanes, first_lane, flag, lane_count};

/// Returns the result of a function in `avx2.rs`, if the host can run it.
macro_rules! prefer_avx2 {
    ($simd:ident, $name:ident($($arg:ident),*)) => {
        #[cfg(target_arch = "x86_64")]
        if $simd.0 {
            // SAFETY: these functions demand only AVX2, which `detect` found.
            return unsafe { super::avx2::$name($($arg),*) };
        }
    };
}

/// Which loops to use. It holds `true` only on a host that has every feature that they enable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd(bool);

impl Simd {
    /// The fastest path that the host has, or the portable one if not `wanted`.
    pub fn detect(wanted: bool) -> Simd {
        #[cfg(target_arch = "x86_64")]
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("f16c");
        #[cfg(not(target_arch = "x86_64"))]
        let present = false;
        Simd(wanted && present)
    }

    /// Computes `op` in every lane, active or not, into the low words, high words and flags.
    #[inline(always)]
    pub fn apply(self, op: &RowOp, [low, high, flags]: [&mut Row; 3], sources: &Sources<'_>, wide: bool) {
        #[cfg(target_arch = "x86_64")]
        if self.0 {
            // SAFETY: the function's only demand is the features that `detect` found.
            return unsafe { (op.avx2)(low, high, flags, sources, wide) };
        }
        (op.portable)(low, high, flags, sources, wide)
    }

    /// Calls `work`, which should be marked `#[inline(always)]` so that it is compiled for each path.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,f16c")]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        if self.0 {
            // SAFETY: the function's only demand is the features that `detect` found.
            return unsafe { avx2(work) };
        }
        work()
    }

    /// Copies the lanes of `from` that are on in `mask`.
    #[inline(always)]
    pub fn merge(self, into: &mut Row, from: &Row, mask: u64) {
        prefer_avx2!(self, merge(into, from, mask));
        into.update(mask >> 32 != 0, |lane, old| old ^ (old ^ from[lane]) & flag(mask, lane));
    }

    /// Spreads a mask over a row of flags.
    #[inline(always)]
    pub fn expand(self, into: &mut Row, mask: u64, wide: bool) {
        prefer_avx2!(self, expand(into, mask, wide));
        into.update(wide, |lane, _| flag(mask, lane));
    }

    /// Gathers a row of flags into a mask.
    #[inline(always)]
    pub fn mask(self, flags: &Row, wide: bool) -> u64 {
        prefer_avx2!(self, mask(flags, wide));
        (0..lane_count(wide)).fold(0, |mask, lane| mask | u64::from(flags[lane] >> 31) << lane)
    }

    /// Whether these lanes all hold one value.
    #[inline(always)]
    pub fn is_uniform(self, row: &Row, lanes: u64) -> bool {
        prefer_avx2!(self, is_uniform(row, lanes));
        active_lanes(lanes).all(|lane| row[lane] == row[first_lane(lanes)])
    }

    /// Sets `offsets` to `words + shift`, and describes those of `lanes`. Other lanes get the first one's,
    /// so that they are as safe to read; an idle upper half is left alone.
    #[inline(always)]
    pub fn survey(self, offsets: &mut Row, words: &Row, shift: u32, lanes: u64, step: u32) -> Survey {
        prefer_avx2!(self, survey(offsets, words, shift, lanes, step));
        super::survey::survey(offsets, words, shift, lanes, step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_host_path_agrees_with_the_plain_one() {
        let random = |seed: usize| xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
        for case in 0..2000 {
            let bits = random(case);
            let lanes = [bits, bits >> 32, bits << 32, 1 << (bits % 64), u64::MAX][case % 5].max(1);
            let step = [0, 1, 4, 16][case / 5 % 4];
            // Rows that are uniform or even but for one lane, which may be off, and random rows.
            let word = |lane: usize| match case / 20 % 3 {
                0 => random(case << 8 | lane) as u32,
                odd => (bits as u32).wrapping_add(lane as u32 * step) ^ u32::from(odd * lane == case % 128),
            };
            let (row, wide) = (Row(std::array::from_fn(word)), lanes >> 32 != 0);
            let [fast, plain] = [true, false].map(Simd::detect).map(|simd| {
                let [mut merged, mut flags, mut offsets] = [Row::splat(7), Row::ZERO, Row::ZERO];
                simd.merge(&mut merged, &row, lanes);
                simd.expand(&mut flags, lanes, wide);
                assert_eq!(simd.mask(&flags, wide), lanes);
                let survey = simd.survey(&mut offsets, &row, case as u32, lanes, step);
                (merged, flags, offsets, survey, simd.is_uniform(&row, lanes))
            });
            assert_eq!(fast, plain, "case {case}");
        }
    }
}
