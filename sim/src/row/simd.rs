//! The choice between the host's AVX-512, its AVX2 and the portable path. With `call`, this holds all of the
//! crate's `unsafe`.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::{Half, Panel, Row, Sums, Survey, Tile, active_lanes, first_lane, flag, lane_count};

/// Returns the result of a function that demands no more than the features of a level, if the host has them.
macro_rules! prefer {
    ($simd:ident, $level:ident, $call:expr) => {
        #[cfg(target_arch = "x86_64")]
        if $simd.0 >= Level::$level {
            // SAFETY: the function's only demand is the level's features, which `Simd::all` found.
            return unsafe { $call };
        }
    };
}

/// Each has the features of those before it, and the two kinds of AVX-512 have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// The first chips with AVX-512 slow their clocks for it, so it pays only in long runs of arithmetic.
    #[cfg(target_arch = "x86_64")]
    EarlyAvx512,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Which loops to use. It holds only a level that the host has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

impl Simd {
    pub const PORTABLE: Simd = Simd(Level::Portable);

    /// The path of code that is compiled for these features, and so knows that the host has them.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,f16c")]
    #[inline]
    pub fn avx2() -> Simd {
        Simd(Level::Avx2)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,f16c")]
    #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
    #[inline]
    pub fn avx512() -> Simd {
        Simd(Level::Avx512)
    }

    /// Every path that the host can run, slowest first.
    pub fn all() -> impl Iterator<Item = Simd> {
        #[cfg(target_arch = "x86_64")]
        let faster = {
            macro_rules! has {
                ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            let avx2 = has!("avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt" "f16c");
            let early = avx2 && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");
            let avx512 = early && has!("avx512vbmi2");
            [
                avx2.then_some(Level::Avx2),
                early.then_some(Level::EarlyAvx512),
                avx512.then_some(Level::Avx512),
            ]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let faster = [None];
        std::iter::once(Level::Portable).chain(faster.into_iter().flatten()).map(Simd)
    }

    /// The fastest path that the host has, or the portable one if not `wanted`.
    pub fn detect(wanted: bool) -> Simd {
        static FASTEST: LazyLock<Option<Simd>> = LazyLock::new(|| Simd::all().last());
        FASTEST.filter(|_| wanted).unwrap_or(Simd::PORTABLE)
    }

    /// The one for this path.
    #[inline(always)]
    pub(super) fn pick<T>(self, [portable, _avx2, _avx512]: [T; 3]) -> T {
        match self.0 {
            Level::Portable => portable,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::EarlyAvx512 => _avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => _avx512,
        }
    }

    /// Calls `work`, which should be marked `#[inline(always)]` so that it is compiled for each path.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        super::for_each_level!(|_simd| fn<R>(work: impl FnOnce() -> R) -> R { work() });
        prefer!(self, Avx512, avx512(work));
        prefer!(self, Avx2, avx2(work));
        work()
    }

    /// The path for a long run of arithmetic.
    pub fn widest(self) -> Simd {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Level::EarlyAvx512 {
            return Simd(Level::Avx512);
        }
        self
    }

    /// Adds a whole tile of the product of `a` and `b` to `sums`.
    #[inline(always)]
    pub fn multiply(self, tile: Tile<'_>, a: &Panel, b: &Panel, sums: &mut impl Sums) {
        prefer!(self, EarlyAvx512, super::product::avx512(tile, a, b, sums));
        prefer!(self, Avx2, super::product::avx2(tile, a, b, sums));
        super::product::portable(tile, a, b, sums)
    }

    /// Widens the low halves of some words, or the high ones.
    #[inline(always)]
    pub fn widen_halves(self, words: &[u32], shift: u32, values: &mut [f64]) {
        prefer!(self, Avx2, super::avx2::widen_halves(words, shift, values));
        values
            .iter_mut()
            .zip(words)
            .for_each(|(value, word)| *value = Half::from_bits((word >> shift) as u16).0);
    }

    /// Copies the lanes of `from` that are on in `mask`.
    #[inline(always)]
    pub fn merge(self, into: &mut Row, from: &Row, mask: u64) {
        prefer!(self, Avx512, super::avx512::merge(into, from, mask));
        prefer!(self, Avx2, super::avx2::merge(into, from, mask));
        into.update(mask >> 32 != 0, |lane, old| old ^ (old ^ from[lane]) & flag(mask, lane));
    }

    /// Gathers a row of flags into a mask.
    #[inline(always)]
    pub fn mask(self, flags: &Row, wide: bool) -> u64 {
        prefer!(self, Avx512, super::avx512::mask(flags, wide));
        prefer!(self, Avx2, super::avx2::mask(flags, wide));
        (0..lane_count(wide)).fold(0, |mask, lane| mask | u64::from(flags[lane] >> 31) << lane)
    }

    /// Whether these lanes all hold one value.
    #[inline(always)]
    pub fn is_uniform(self, row: &Row, lanes: u64) -> bool {
        prefer!(self, Avx2, super::avx2::is_uniform(row, lanes));
        active_lanes(lanes).all(|lane| row[lane] == row[first_lane(lanes)])
    }

    /// Sets `offsets` to `words + shift`, and describes those of `lanes`. Other lanes get the first one's,
    /// so that they are as safe to read; an idle upper half is left alone.
    #[inline(always)]
    pub fn survey(self, offsets: &mut Row, words: &Row, shift: u32, lanes: u64, step: u32) -> Survey {
        prefer!(self, Avx2, super::avx2::survey(offsets, words, shift, lanes, step));
        super::survey::survey(offsets, words, shift, lanes, step)
    }
}

/// Asks the host to bring a value into its cache.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>() + 63).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 host has SSE, and a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast::<i8>().wrapping_add(offset)) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_host_paths_agree_with_the_plain_one() {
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
            let results = Simd::all().map(|simd| {
                let [mut merged, mut offsets] = [Row::splat(7), Row::ZERO];
                simd.merge(&mut merged, &row, lanes);
                assert_eq!(simd.mask(&Row(std::array::from_fn(|lane| flag(lanes, lane))), wide), lanes);
                let survey = simd.survey(&mut offsets, &row, case as u32, lanes, step);
                (merged, offsets, survey, simd.is_uniform(&row, lanes))
            });
            let results: Vec<_> = results.collect();
            assert!(results.iter().all(|result| *result == results[0]), "case {case}");
        }
    }
}
