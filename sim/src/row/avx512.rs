//! The loops over lane masks that AVX-512's mask registers shorten.

use std::arch::x86_64::*;

use bytemuck::{cast_mut, cast_ref};

use super::Row;

type Vectors = [__m512i; 4];

#[target_feature(enable = "avx512f")]
#[inline]
pub(super) fn merge(into: &mut Row, from: &Row, mask: u64) {
    let (into, from): (&mut Vectors, &Vectors) = (cast_mut(&mut into.0), cast_ref(&from.0));
    for index in 0..4 {
        if index == 2 && mask >> 32 == 0 {
            break;
        }
        // A masked store, which LLVM would make of a blend, cannot be forwarded to the next load.
        let change = _mm512_maskz_xor_epi32((mask >> (16 * index)) as u16, into[index], from[index]);
        into[index] = _mm512_xor_si512(into[index], change);
    }
}

#[target_feature(enable = "avx512f,avx512dq")]
#[inline]
pub(super) fn mask(flags: &Row, wide: bool) -> u64 {
    let flags: &Vectors = cast_ref(&flags.0);
    let bits = |index: usize| u64::from(_mm512_movepi32_mask(flags[index])) << (16 * index);
    if wide { bits(0) | bits(1) | bits(2) | bits(3) } else { bits(0) | bits(1) }
}
