//! Compiles a table's lane functions into operations on registers.
//!
//! Each opcode gets a routine of its own, which reads its operands, computes, writes, and goes on to the next call of a
//! list. So the host sees one jump for an instruction, from a place that tells it much of where that will go.

use super::call::{Routines, RowFns};
use super::{MAX_LANES, Operands, Registers, Row, SLOTS, Simd, Ty, Words};

/// What one lane computes.
pub(crate) trait LaneFn {
    const INPUTS: &'static [Ty];
    /// The register result, if there is one, and whether there is a one-bit result: a comparison or a carry.
    const OUTPUTS: (Option<Ty>, bool);

    /// From the low and then the high words of the sources, to the low word, the high word and the flag.
    fn lane(words: [u32; 2 * SLOTS]) -> [u32; 3];
}

/// Defines `Lane`, the [`LaneFn`] of a closure such as `|a: f32, b: f32| a + b`.
macro_rules! lane_fn {
    (|$($arg:ident: $ty:ty),*| $body:expr) => {
        struct Lane;
        impl $crate::row::LaneFn for Lane {
            const INPUTS: &'static [$crate::row::Ty] = &[$(<$ty as $crate::row::Input>::TY),*];
            const OUTPUTS: (Option<$crate::row::Ty>, bool) = $crate::row::outputs(|($($arg,)*): ($($ty,)*)| $body);

            #[inline(always)]
            fn lane(_words: [u32; 2 * $crate::row::SLOTS]) -> [u32; 3] {
                let ([mut low, mut high, mut flag], mut _slot) = ([0; 3], 0);
                $(
                    let $arg = <$ty as $crate::row::Input>::read(_words[_slot], _words[_slot + $crate::row::SLOTS]);
                    _slot += 1;
                )*
                $crate::row::Output::write($body, &mut low, &mut high, &mut flag);
                [low, high, flag]
            }
        }
    };
}
pub(crate) use lane_fn;

/// Defines a function for each of the host's paths, whose body knows its path, and gives them all.
macro_rules! compiled {
    (|$simd:ident, $($arg:ident: $ty:ty),*| $body:expr) => {{
        fn portable($($arg: $ty),*) {
            let $simd = $crate::row::Simd::PORTABLE;
            $body
        }
        $crate::row::for_each_level!(|$simd| fn($($arg: $ty),*) { $body });
        #[cfg(not(target_arch = "x86_64"))]
        use {portable as avx2, portable as avx512};
        $crate::row::Compiled { portable, avx2, avx512 }
    }};
}
pub(crate) use compiled;

/// A lane function compiled for GCN's and RDNA's registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VectorOp {
    pub inputs: &'static [Ty],
    pub output: Option<Ty>,
    pub has_flag: bool,
    pub routine: Routines,
}

/// Compiles a closure into a [`VectorOp`].
macro_rules! vector_op {
    ($($closure:tt)*) => {{
        use $crate::row::{Call, LaneFn, Operands, Registers};
        $crate::row::lane_fn!($($closure)*);
        $crate::row::VectorOp {
            inputs: Lane::INPUTS,
            output: Lane::OUTPUTS.0,
            has_flag: Lane::OUTPUTS.1,
            routine: $crate::row::compiled!(|simd, registers: &mut Registers, operands: &Operands, rest: &[Call], exec: u64| {
                struct Path;
                registers.vector::<Lane, Path>(simd, operands, exec);
                Call::run_all(rest, registers, exec)
            }),
        }
    }};
}
pub(crate) use vector_op;

/// A lane function compiled for bare rows, as R600's groups need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowOp {
    pub inputs: usize,
    pub has_flag: bool,
    pub rows: RowFns,
}

/// Compiles a closure into a [`RowOp`].
macro_rules! row_op {
    ($($closure:tt)*) => {{
        use $crate::row::{LaneFn, Row};
        $crate::row::lane_fn!($($closure)*);
        $crate::row::RowOp {
            inputs: Lane::INPUTS.len(),
            has_flag: Lane::OUTPUTS.1,
            rows: $crate::row::compiled!(|_simd, results: [&mut Row; 3], sources: [&Row; 3], wide: bool| {
                let ([low, high, flags], [a, b, c]) = (results, sources);
                struct Path;
                $crate::row::each_lane::<Lane, Path>(low, high, flags, [a, b, c, a, a, a, a, a], [0; _], wide)
            }),
        }
    }};
}
pub(crate) use row_op;

/// Builds an array with a constant index in each element, so that what a lane function does not read costs nothing.
macro_rules! each_word {
    (|$word:ident| $body:expr) => {
        each_word!($word, $body, 0 1 2 3 4 5 6 7)
    };
    ($word:ident, $body:expr, $($index:literal)*) => {
        [$({
            const $word: usize = $index;
            $body
        }),*]
    };
}

const fn is_flag<F: LaneFn>(word: usize) -> bool {
    word < F::INPUTS.len() && matches!(F::INPUTS[word], Ty::Flag)
}

const fn reads_row<F: LaneFn>(word: usize) -> bool {
    word % SLOTS < F::INPUTS.len()
        && (word < SLOTS || F::INPUTS[word % SLOTS].is_wide())
        && !is_flag::<F>(word)
}

/// Each lane's bit in the low word of a mask, and in the high word.
static BITS: [Row; 2] = {
    let (mut bits, mut lane) = ([Row::ZERO; 2], 0);
    while lane < MAX_LANES {
        bits[lane / 32].0[lane] = 1 << (lane % 32);
        lane += 1;
    }
    bits
};

/// Computes the first 32 lanes, or all 64 if `wide`. In this shape the loop is vectorized, with no scalar tail.
///
/// `inline(always)` would inline it before LLVM learns that the results alias no source. `Path` gives each caller a
/// copy, which LLVM inlines whatever its size.
#[inline]
#[allow(clippy::extra_unused_type_parameters)]
pub(crate) fn each_lane<F: LaneFn, Path>(
    low: &mut Row,
    high: &mut Row,
    flags: &mut Row,
    rows: [&Row; 2 * SLOTS],
    uniforms: [u32; 2 * SLOTS],
    wide: bool,
) {
    for lane in (0..32 << usize::from(wide)).map(|lane| lane % MAX_LANES) {
        let result = F::lane(each_word!(|WORD| match const { is_flag::<F>(WORD) } {
            true => uniforms[WORD] & BITS[0][lane] | uniforms[WORD | SLOTS] & BITS[1][lane],
            false => rows[WORD][lane] ^ uniforms[WORD],
        }));
        if const { F::OUTPUTS.0.is_some() } {
            low[lane] = result[0];
        }
        if const { matches!(F::OUTPUTS.0, Some(ty) if ty.is_wide()) } {
            high[lane] = result[1];
        }
        if const { F::OUTPUTS.1 } {
            flags[lane] = result[2];
        }
    }
}

/// The same function, for an instruction whose carry nothing receives.
struct Unflagged<F>(F);

impl<F: LaneFn> LaneFn for Unflagged<F> {
    const INPUTS: &'static [Ty] = F::INPUTS;
    const OUTPUTS: (Option<Ty>, bool) = (F::OUTPUTS.0, false);

    #[inline(always)]
    fn lane(words: [u32; 2 * SLOTS]) -> [u32; 3] {
        F::lane(words)
    }
}

impl Registers {
    #[inline(always)]
    pub fn vector<F: LaneFn, Path>(&mut self, simd: Simd, operands: &Operands, exec: u64) {
        if const { F::OUTPUTS.0.is_some() && F::OUTPUTS.1 } && operands.scalar_dests[0] == Words::SINK {
            self.compute::<Unflagged<F>, Path>(simd, operands, exec);
        } else {
            self.compute::<F, Path>(simd, operands, exec);
        }
    }

    #[inline(always)]
    fn compute<F: LaneFn, Path>(&mut self, simd: Simd, operands: &Operands, exec: u64) {
        // The upper half of a wave64 is not computed when it is idle.
        let wide = exec >> 32 != 0;
        if exec != 0 {
            let uniforms = each_word!(|WORD| self.uniform(&operands.sources[WORD]));
            let rows = each_word!(|WORD| match const { reads_row::<F>(WORD) } {
                true => &*self.rows[operands.sources[WORD].row.index()],
                false => &Row::ZERO,
            });
            let [low, high, flags] = &mut self.results;
            each_lane::<F, Path>(low, high, flags, rows, uniforms, wide);
            let lanes = if operands.writes_all { self.full } else { exec };
            if const { F::OUTPUTS.0.is_some() } {
                self.commit_with(simd, 0, operands.dest, lanes);
            }
            if const { matches!(F::OUTPUTS.0, Some(ty) if ty.is_wide()) } {
                self.commit_with(simd, 1, operands.dest.plus(1), lanes);
            }
        }
        if const { F::OUTPUTS.1 } {
            let mask = simd.mask(&self.results[2], wide) & exec;
            self.set(operands.scalar_dests[0], mask);
            if const { F::OUTPUTS.0.is_none() } {
                self.set(operands.scalar_dests[1], mask);
            }
        }
    }

    /// The second destination gets the second source if `saves`, and else the result too.
    #[inline(always)]
    pub fn scalar<F: LaneFn>(&mut self, operands: &Operands, saves: Option<bool>) {
        let words = each_word!(|WORD| self.uniform(&operands.sources[WORD]));
        let [low, high, flag] = F::lane(words);
        if const { F::OUTPUTS.1 } {
            self.scalars[usize::from(operands.dest.0 as u8)] = flag & 1;
        }
        let value = u64::from(low) | u64::from(high) << 32;
        if let Some(saves) = saves {
            let old = u64::from(words[1]) | u64::from(words[1 + SLOTS]) << 32;
            self.set(operands.scalar_dests[1], if saves { old } else { value });
        }
        match F::OUTPUTS.0 {
            Some(ty) if ty.is_wide() => self.set(operands.scalar_dests[0], value),
            Some(_) => self.scalars[usize::from(operands.scalar_dests[0].low)] = low,
            None => {}
        }
    }
}
