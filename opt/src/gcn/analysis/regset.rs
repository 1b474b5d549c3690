//! Sets of registers.

use bitvec::array::BitArray;
use wavetune_sim::gcn::{Bank, Reg};

const WORDS: usize = 7;
const FIRST_VECTOR: usize = 192;

/// A set of scalar registers and VGPRs. It never holds an AGPR.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RegSet(BitArray<[u64; WORDS]>);

impl RegSet {
    pub const ALL: RegSet = RegSet(BitArray { data: [u64::MAX; WORDS], ..BitArray::ZERO });

    pub fn of(regs: &[Reg]) -> RegSet {
        let mut set = RegSet::default();
        regs.iter().for_each(|&reg| set.put(reg, true));
        set
    }

    pub fn put(&mut self, reg: Reg, is_member: bool) {
        for bit in bits(reg) {
            let word = &mut self.0.data[bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(is_member) << (bit % 64);
        }
    }

    /// Whether it holds any part of `reg`.
    pub fn touches(&self, reg: Reg) -> bool {
        bits(reg).any(|bit| self.0.data[bit / 64] >> (bit % 64) & 1 != 0)
    }

    pub fn union(self, other: RegSet) -> RegSet {
        self.combine(other, |a, b| a | b)
    }

    pub fn intersection(self, other: RegSet) -> RegSet {
        self.combine(other, |a, b| a & b)
    }

    pub fn without(self, other: RegSet) -> RegSet {
        self.combine(other, |a, b| a & !b)
    }

    /// Its scalar registers, one by one.
    pub fn scalars(&self) -> impl Iterator<Item = Reg> {
        self.0[..usize::from(Reg::SCALARS)].iter_ones().map(|number| Reg::scalar(number as u16, 1))
    }

    fn combine(mut self, other: RegSet, operation: impl Fn(u64, u64) -> u64) -> RegSet {
        for word in 0..WORDS {
            self.0.data[word] = operation(self.0.data[word], other.0.data[word]);
        }
        self
    }
}

impl PartialEq for RegSet {
    fn eq(&self, other: &RegSet) -> bool {
        self.0.data == other.0.data
    }
}

fn bits(reg: Reg) -> std::ops::Range<usize> {
    let numbers = reg.numbers();
    match reg.bank {
        Bank::Scalar => numbers,
        Bank::Vector => FIRST_VECTOR + numbers.start..(FIRST_VECTOR + numbers.end).min(WORDS * 64),
        Bank::Accumulator => 0..0,
    }
}
