//! Register rows, and lane functions compiled into loops over whole rows.
//!
//! A table states what one lane computes, as a closure over typed values. `operation` turns that into
//! loops for AVX-512, for AVX2 and for any host, which give the same bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod call;
mod lane;
mod operation;
mod product;
mod registers;
mod simd;
mod survey;

use std::ops::{Deref, DerefMut};

pub(crate) use call::{Call, Compiled, Routine};
pub(crate) use lane::{Flag, Half, Input, Output, Pair, Ty};
pub(crate) use operation::{LaneFn, RowOp, VectorOp, compiled, each_lane, lane_fn, row_op, vector_op};
pub(crate) use product::{Accumulators, Panel, Sums, TILE, Tile, plain};
pub(crate) use registers::{Operands, Registers, RowId, Source, Words};
pub(crate) use simd::{Simd, prefetch};
pub(crate) use survey::Survey;

pub(crate) const MAX_LANES: usize = 64;

/// One 32-bit register in every lane. Wave32 uses the first half.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row(pub [u32; MAX_LANES]);

impl Row {
    pub const ZERO: Row = Row([0; MAX_LANES]);

    pub fn splat(value: u32) -> Row {
        Row([value; MAX_LANES])
    }

    /// Sets each of the first 32 lanes, or all 64 if `wide`, from its index and its old value.
    #[inline(always)]
    pub fn update(&mut self, wide: bool, value: impl Fn(usize, u32) -> u32) {
        for lane in 0..32 {
            self[lane] = value(lane, self[lane]);
        }
        if wide {
            for lane in 32..MAX_LANES {
                self[lane] = value(lane, self[lane]);
            }
        }
    }
}

impl Deref for Row {
    type Target = [u32; MAX_LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// All ones if the lane is on in `mask`, else 0. Shifting 32-bit words lets it vectorize well.
#[inline(always)]
pub(crate) fn flag(mask: u64, lane: usize) -> u32 {
    let word = if lane < 32 { mask as u32 } else { (mask >> 32) as u32 };
    ((word << (31 - lane % 32)) as i32 >> 31) as u32
}

/// The lanes that are on in `mask`, lowest first.
#[inline(always)]
pub(crate) fn active_lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| first_lane(mask))?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// The lowest lane that is on in `mask`, or 0.
#[inline(always)]
pub(crate) fn first_lane(mask: u64) -> usize {
    mask.trailing_zeros() as usize % MAX_LANES
}

/// The most sources that a lane function takes.
pub(crate) const SLOTS: usize = 4;

/// The result types of a lane function, which it only needs to see.
pub(crate) const fn outputs<A, R: Output>(_: fn(A) -> R) -> (Option<Ty>, bool) {
    (R::TY, R::HAS_FLAG)
}

#[inline(always)]
pub(crate) fn lane_count(wide: bool) -> usize {
    if wide { MAX_LANES } else { 32 }
}

/// Defines a function twice, as `avx2` and `avx512`, with the features that [`Simd::all`] looks for.
macro_rules! for_each_level {
    (|$simd:ident| fn $(<$generic:ident>)? ($($args:tt)*) $(-> $result:ty)? $body:block) => {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,f16c")]
        fn avx2 $(<$generic>)? ($($args)*) $(-> $result)? {
            let $simd = $crate::row::Simd::avx2();
            $body
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,f16c")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        fn avx512 $(<$generic>)? ($($args)*) $(-> $result)? {
            let $simd = $crate::row::Simd::avx512();
            $body
        }
    };
}
pub(crate) use for_each_level;
