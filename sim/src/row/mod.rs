//! Register rows, and lane functions compiled into loops over whole rows.
//!
//! A table states what one lane computes, as a closure over typed values. [`row_op!`] turns that into
//! two loops, one for AVX2 and FMA and one for any host, which give the same bits.

use std::ops::{Deref, DerefMut};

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

/// The lanes that are on in `mask`, lowest first.
#[inline(always)]
pub(crate) fn active_lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % MAX_LANES)?;
        mask &= mask - 1;
        Some(lane)
    })
}

mod lane;
mod simd;

pub(crate) use lane::{Flag, Half, Input, Output, Pair, Ty};
pub(crate) use simd::Simd;

/// The rows of up to three sources: the low words of each, then the high words of 64-bit ones.
pub(crate) type Sources<'a> = [&'a Row; 6];

/// Writes the low words, the high words and the flags of the first 32 lanes, or of all 64 if `wide`.
pub(crate) type RowFn = fn(&mut Row, &mut Row, &mut Row, &Sources<'_>, bool);

/// A lane function compiled for whole rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowOp {
    pub inputs: &'static [Ty],
    /// The register result, if there is one.
    pub output: Option<Ty>,
    /// Whether there is a one-bit result: a comparison or a carry.
    pub has_flag: bool,
    pub portable: RowFn,
    #[cfg(target_arch = "x86_64")]
    pub avx2: unsafe fn(&mut Row, &mut Row, &mut Row, &Sources<'_>, bool),
}

/// The result types of a lane function, which it only needs to see.
pub(crate) const fn outputs<A, R: Output>(_: fn(A) -> R) -> (Option<Ty>, bool) {
    (R::TY, R::HAS_FLAG)
}

/// A lane count that the compiler knows to be a multiple of 32, so that loops need no tail.
#[inline(always)]
pub(crate) fn lane_count(wide: bool) -> usize {
    32 << usize::from(wide)
}

/// Compiles `|a: f32, b: f32| a + b` into a [`RowOp`].
macro_rules! row_op {
    (|$($arg:ident: $ty:ty),*| $body:expr) => {{
        use $crate::row::{Input, Output, Row, RowOp, Sources};
        #[inline(always)]
        fn rows(low: &mut Row, high: &mut Row, flags: &mut Row, sources: &Sources<'_>, wide: bool) {
            let _sources = *sources;
            for lane in 0..$crate::row::lane_count(wide) {
                let mut _slot = 0;
                $(
                    let $arg = <$ty as Input>::read(_sources[_slot][lane], _sources[_slot + 3][lane]);
                    _slot += 1;
                )*
                Output::write($body, &mut low[lane], &mut high[lane], &mut flags[lane]);
            }
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,f16c")]
        fn avx2(low: &mut Row, high: &mut Row, flags: &mut Row, sources: &Sources<'_>, wide: bool) {
            rows(low, high, flags, sources, wide)
        }
        let (output, has_flag) = $crate::row::outputs(|($($arg,)*): ($($ty,)*)| $body);
        RowOp {
            inputs: &[$(<$ty as Input>::TY),*],
            output,
            has_flag,
            portable: rows,
            #[cfg(target_arch = "x86_64")]
            avx2,
        }
    }};
}
pub(crate) use row_op;
