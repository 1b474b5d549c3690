//! Seeded changes of launch and arbitration order, whose effect on the total is its noise.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A stream of small random choices. With seed 0 every choice is 0.
pub(crate) struct Perturbation {
    seed: u64,
    drawn: u64,
}

impl Perturbation {
    pub fn new(seed: u64) -> Perturbation {
        Perturbation { seed, drawn: 0 }
    }

    /// A number below `limit`, which must not be 0.
    pub fn below(&mut self, limit: u64) -> u64 {
        if self.seed == 0 {
            return 0;
        }
        self.drawn += 1;
        xxh3_64_with_seed(&self.drawn.to_le_bytes(), self.seed) % limit
    }

    /// The cycles by which to delay a wave's launch: about the cost of one branch at most.
    pub fn launch_delay(&mut self) -> u64 {
        self.below(16)
    }
}
