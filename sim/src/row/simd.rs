//! The choice between the host's AVX2 and the portable path. This file holds all of the crate's `unsafe`.
#![allow(unsafe_code)]

use super::{Row, RowOp, Sources, lane_count};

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

    /// Gathers a row of flags into a mask.
    #[inline(always)]
    pub fn mask(self, flags: &Row, wide: bool) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.0 {
            // SAFETY: the host has AVX2, or `self.0` would be false.
            return unsafe { mask_avx2(flags, wide) };
        }
        (0..lane_count(wide)).fold(0, |mask, lane| mask | u64::from(flags[lane] >> 31) << lane)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn mask_avx2(flags: &Row, wide: bool) -> u64 {
    use std::arch::x86_64::_mm256_movemask_ps;
    let (vectors, _) = flags.as_chunks::<8>();
    let eight = |i: usize| u64::from(_mm256_movemask_ps(bytemuck::cast(vectors[i])) as u8) << (8 * i);
    let low = eight(0) | eight(1) | eight(2) | eight(3);
    if wide { low | eight(4) | eight(5) | eight(6) | eight(7) } else { low }
}
