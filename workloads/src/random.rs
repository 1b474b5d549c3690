//! Seeded data. Saved results depend on these sequences, so they never change.

use rand_core::RngCore;
use rand_pcg::Pcg64Mcg;
use xxhash_rust::xxh3::xxh3_128;

use crate::Input;

pub(crate) struct Random(Pcg64Mcg);

impl Random {
    /// No seed's training input is another seed's measured input.
    pub fn new(seed: u64, input: Input) -> Random {
        let mut key = [u8::from(input == Input::Training); 9];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Random(Pcg64Mcg::new(xxh3_128(&key)))
    }

    /// An integer from 0 up to `bound`, which is excluded and at most 2^64.
    pub fn wide_below(&mut self, bound: u128) -> u64 {
        ((u128::from(self.0.next_u64()) * bound) >> 64) as u64
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.wide_below(bound.into()) as u32
    }

    /// A number from 0 up to 1, which is excluded.
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit() as f32
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn list<T>(&mut self, count: u32, mut draw: impl FnMut(&mut Random) -> T) -> Vec<T> {
        (0..count).map(|_| draw(self)).collect()
    }
}
