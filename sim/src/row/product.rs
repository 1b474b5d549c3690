//! The product of two matrices of doubles, a tile of 16 by 16 at a time.
//!
//! Every path adds an element's terms in the same order with one rounding each, so all give the same bits.

use super::{Output, Row};

/// The side of a tile.
pub(crate) const TILE: usize = 16;
const CAPACITY: usize = 2048;

/// Room for the largest matrix of any instruction.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Panel(pub [f64; CAPACITY]);

impl Panel {
    pub const ZERO: Panel = Panel([0.0; CAPACITY]);
}

/// A square of a product, by where its operands' runs of consecutive elements start in their panels.
#[derive(Clone, Copy)]
pub(crate) struct Tile<'t> {
    /// Each column of A.
    pub a: &'t [u16],
    /// Each row of B.
    pub b: &'t [u16],
    /// Each row of the sums.
    pub sums: &'t [u16],
}

/// Where the sums of whole tiles are kept.
pub(crate) trait Sums {
    fn load(&self, start: u16) -> [f64; TILE];
    fn store(&mut self, start: u16, run: [f64; TILE]);
}

impl Sums for Panel {
    #[inline(always)]
    fn load(&self, start: u16) -> [f64; TILE] {
        self.0.as_chunks().0[run(start)]
    }

    #[inline(always)]
    fn store(&mut self, start: u16, sums: [f64; TILE]) {
        self.0.as_chunks_mut().0[run(start)] = sums;
    }
}

/// Sums that stay in their registers as floats, which spares most products a pass through a panel each way.
pub(crate) struct Accumulators<'r> {
    pub rows: &'r mut [Box<Row>],
    pub lanes_log2: u32,
}

impl Accumulators<'_> {
    /// The row of a run, and its place among those of the row.
    #[inline(always)]
    fn place(&self, start: u16) -> (usize, usize) {
        (usize::from(start) >> self.lanes_log2, run(start & ((1 << self.lanes_log2) - 1)) % 4)
    }
}

impl Sums for Accumulators<'_> {
    #[inline(always)]
    fn load(&self, start: u16) -> [f64; TILE] {
        let ((row, place), mut sums) = (self.place(start), [0.0; TILE]);
        let words: &[u32; TILE] = &self.rows[row].as_chunks().0[place];
        (0..TILE).for_each(|lane| sums[lane] = f32::from_bits(words[lane]).into());
        sums
    }

    #[inline(always)]
    fn store(&mut self, start: u16, sums: [f64; TILE]) {
        let (row, place) = self.place(start);
        let words: &mut [u32; TILE] = &mut self.rows[row].as_chunks_mut().0[place];
        (0..TILE).for_each(|lane| (sums[lane] as f32).write(&mut words[lane], &mut 0, &mut 0));
    }
}

/// The remainder changes nothing, but spares a check of the bounds.
#[inline(always)]
fn run(start: u16) -> usize {
    usize::from(start) % CAPACITY / TILE
}

/// Adds the product to the sums, for a tile of any side.
#[inline(always)]
pub(crate) fn plain(tile: Tile<'_>, a: &Panel, b: &Panel, sums: &mut Panel) {
    for (i, &row) in tile.sums.iter().enumerate() {
        add_row(tile, i, a, b, &mut sums.0[row.into()..][..tile.sums.len()]);
    }
}

#[inline(always)]
fn add_row(tile: Tile<'_>, i: usize, a: &Panel, b: &Panel, row: &mut [f64]) {
    for (&in_a, &in_b) in tile.a.iter().zip(tile.b) {
        let factor = a.0[usize::from(in_a) + i];
        row.iter_mut().zip(&b.0[in_b.into()..]).for_each(|(sum, b)| *sum = factor.mul_add(*b, *sum));
    }
}

pub(super) fn portable(tile: Tile<'_>, a: &Panel, b: &Panel, sums: &mut impl Sums) {
    for (i, &start) in tile.sums.iter().enumerate() {
        let mut row = sums.load(start);
        add_row(tile, i, a, b, &mut row);
        sums.store(start, row);
    }
}

/// Defines [`plain`] for a whole tile, with the sums of `$rows` rows held in the host's registers.
macro_rules! blocked {
    ($name:ident, $features:literal, $vector:ident, $splat:ident, $fma:ident, rows = $rows:literal) => {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = $features)]
        pub(super) fn $name(tile: Tile<'_>, a: &Panel, b: &Panel, sums: &mut impl Sums) {
            use std::arch::x86_64::{$fma, $splat, $vector};
            const VECTORS: usize = size_of::<[f64; TILE]>() / size_of::<$vector>();
            type Runs = [[$vector; VECTORS]; CAPACITY / TILE];
            let a: &[[[f64; $rows]; TILE / $rows]; CAPACITY / TILE] = bytemuck::cast_ref(&a.0);
            let b: &Runs = bytemuck::cast_ref(&b.0);
            for (group, rows) in tile.sums[..TILE].as_chunks::<$rows>().0.iter().enumerate() {
                let mut held = [[$splat(0.0); VECTORS]; $rows];
                for row in 0..$rows {
                    held[row] = bytemuck::cast(sums.load(rows[row]));
                }
                for (&in_a, &in_b) in tile.a.iter().zip(tile.b) {
                    let (a, b) = (&a[run(in_a)][group], &b[run(in_b)]);
                    for row in 0..$rows {
                        for part in 0..VECTORS {
                            held[row][part] = $fma($splat(a[row]), b[part], held[row][part]);
                        }
                    }
                }
                for row in 0..$rows {
                    sums.store(rows[row], bytemuck::cast(held[row]));
                }
            }
        }
    };
}
blocked!(avx2, "avx2,fma", __m256d, _mm256_set1_pd, _mm256_fmadd_pd, rows = 2);
blocked!(avx512, "avx512f", __m512d, _mm512_set1_pd, _mm512_fmadd_pd, rows = 8);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::row::Simd;

    #[test]
    fn the_blocked_kernels_give_the_bits_of_the_plain_one() {
        let random = |seed: usize| xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
        for case in 0..200 {
            // Sizes close enough for the order of the additions to show, and now and then an infinity.
            let value = |seed: usize| match random(seed) {
                bits if bits % 4096 == 0 => f64::INFINITY,
                bits => bits as i64 as f64 / f64::from(1 << (bits % 16)),
            };
            let [a, b, sums] =
                [0, 1, 2].map(|panel| Panel(std::array::from_fn(|at| value(case << 16 | panel << 12 | at))));
            let starts = |stride: usize, count: usize| -> Vec<u16> {
                (0..count).map(|index| ((case + index * stride) * TILE % CAPACITY) as u16).collect()
            };
            let depth = 1 << (case % 8);
            let tile = Tile { a: &starts(3, depth), b: &starts(5, depth), sums: &starts(7, TILE) };
            let bits = |panel: Panel| panel.0.map(|x| if x.is_nan() { 0 } else { x.to_bits() });
            let mut want = sums.clone();
            plain(tile, &a, &b, &mut want);
            assert_ne!(bits(want.clone()), bits(sums.clone()));
            for simd in Simd::all() {
                let mut got = sums.clone();
                simd.multiply(tile, &a, &b, &mut got);
                assert!(bits(got) == bits(want.clone()), "case {case} on {simd:?}");
            }
        }
    }
}
