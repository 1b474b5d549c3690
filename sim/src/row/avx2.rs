//! The loops over lane masks, which the compiler vectorizes badly on its own. Each has a plain twin.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_mut, cast_ref};

use super::Row;
use super::survey::Survey;

type Vectors = [__m256i; 8];

/// For each lane, the shift that makes its bit of a mask the sign bit.
const SHIFTS: [[i32; 8]; 4] = [
    [31, 30, 29, 28, 27, 26, 25, 24],
    [23, 22, 21, 20, 19, 18, 17, 16],
    [15, 14, 13, 12, 11, 10, 9, 8],
    [7, 6, 5, 4, 3, 2, 1, 0],
];

/// Runs the body with the index of each eight lanes, and with their bits of the mask as sign bits. A
/// closure would not always be inlined.
macro_rules! each_vector {
    ($mask:expr, $wide:expr, |$index:ident, $on:ident| $body:expr) => {
        for half in 0..2 {
            let word = _mm256_set1_epi32(($mask >> (32 * half)) as i32);
            for (quarter, &shifts) in SHIFTS.iter().enumerate() {
                let ($index, $on): (usize, __m256) =
                    (4 * half + quarter, cast(_mm256_sllv_epi32(word, cast(shifts))));
                $body;
            }
            if !$wide {
                break;
            }
        }
    };
}

#[target_feature(enable = "avx2")]
#[inline]
fn pick(on: __m256, if_on: __m256i, if_off: __m256i) -> __m256i {
    cast(_mm256_blendv_ps(cast(if_off), cast(if_on), on))
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn merge(into: &mut Row, from: &Row, mask: u64) {
    let zero = _mm256_setzero_si256();
    let (into, from): (&mut Vectors, &Vectors) = (cast_mut(&mut into.0), cast_ref(&from.0));
    each_vector!(mask, mask >> 32 != 0, |index, on| {
        // Seeing a blend stored where it was loaded, LLVM would use a masked store, which is slow on Zen.
        let change = pick(on, _mm256_xor_si256(from[index], into[index]), zero);
        into[index] = _mm256_xor_si256(into[index], change);
    });
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn mask(flags: &Row, wide: bool) -> u64 {
    let flags: &Vectors = cast_ref(&flags.0);
    let half = |first: usize| {
        let pair = |index: usize| _mm256_packs_epi32(flags[index], flags[index + 1]);
        // Packing works within 128-bit halves, and the permutation undoes the order that this leaves.
        let bytes = _mm256_packs_epi16(pair(first), pair(first + 2));
        let ordered = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
        u64::from(_mm256_movemask_epi8(ordered) as u32)
    };
    if wide { half(0) | half(4) << 32 } else { half(0) }
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn is_uniform(row: &Row, lanes: u64) -> bool {
    let first = _mm256_set1_epi32(row[super::first_lane(lanes)] as i32);
    let (row, mut uneven): (&Vectors, _) = (cast_ref(&row.0), _mm256_setzero_si256());
    each_vector!(lanes, lanes >> 32 != 0, |index, on| {
        uneven = _mm256_or_si256(uneven, _mm256_xor_si256(pick(on, row[index], first), first));
    });
    _mm256_testz_si256(uneven, uneven) != 0
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn survey(offsets: &mut Row, words: &Row, shift: u32, lanes: u64, step: u32) -> Survey {
    let splat = |value: u32| _mm256_set1_epi32(value as i32);
    let lane = super::first_lane(lanes);
    let first = splat(words[lane].wrapping_add(shift));
    let distances = _mm256_sub_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), splat(lane as u32));
    let mut even = _mm256_add_epi32(first, _mm256_mullo_epi32(distances, splat(step)));
    let (mut least, mut most, mut gaps) = (first, first, splat(0));
    let (offsets, words): (&mut Vectors, &Vectors) = (cast_mut(&mut offsets.0), cast_ref(&words.0));
    each_vector!(lanes, lanes >> 32 != 0, |index, on| {
        let own = pick(on, _mm256_add_epi32(words[index], splat(shift)), first);
        (least, most) = (_mm256_min_epu32(least, own), _mm256_max_epu32(most, own));
        gaps = _mm256_or_si256(gaps, _mm256_xor_si256(pick(on, own, even), even));
        even = _mm256_add_epi32(even, splat(8 * step));
        offsets[index] = own;
    });
    let least = !greatest(_mm256_xor_si256(least, splat(u32::MAX)));
    Survey::new(least, greatest(most), _mm256_testz_si256(gaps, gaps) != 0)
}

#[target_feature(enable = "avx2,f16c")]
#[inline]
pub(super) fn widen_halves(words: &[u32], shift: u32, values: &mut [f64]) {
    let halves = _mm_add_epi8(_mm_set1_epi64x(0x0d0c_0908_0504_0100), _mm_set1_epi8(shift as i8 / 8));
    for (values, &words) in values.as_chunks_mut::<4>().0.iter_mut().zip(words.as_chunks::<4>().0) {
        *values = cast(_mm256_cvtps_pd(_mm_cvtph_ps(_mm_shuffle_epi8(cast(words), halves))));
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn greatest(eight: __m256i) -> u32 {
    let four = _mm_max_epu32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    let two = _mm_max_epu32(four, _mm_shuffle_epi32(four, 0b1110));
    _mm_cvtsi128_si32(_mm_max_epu32(two, _mm_shuffle_epi32(two, 0b01))) as u32
}
