//! Chooses the part of a launch that is timed, and counts the instructions of the whole.

use crate::Error;
use crate::gcn::exec::Executor;
use crate::machine::{Capacity, GcnParameters};

/// A launch with fewer instructions or workgroups is timed in full.
const LEAST_INSTRUCTIONS: u64 = 4_000_000;
const LEAST_GROUPS: u64 = 32;
/// The share of a launch that counting and timing may each take, unless that is too little to judge by.
pub(super) const SHARE: u64 = 50;
/// The fewest instructions that are counted, and timed.
pub(super) const LEAST_SEEN: u64 = 500_000;
/// The chip starts with cold caches and all waves in step, so this many chipfuls are timed.
pub(super) const ROUNDS: u64 = 4;
/// The order may not depend on the code, so it allows for waves of this few instructions.
const SHORT_WAVE: u64 = 32;
/// The half-width that counting aims for.
const PRECISION: f64 = 0.01;
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The `n`th of a sequence of numbers below `limit`, which is spread evenly wherever it stops.
fn spread(n: u64, limit: u64) -> u64 {
    ((u128::from(n.wrapping_mul(GOLDEN)) * u128::from(limit)) >> 64) as u64
}

/// The mean of some values, and the half-width of its 95% interval as a share of it.
fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    // Student's t, within 3% from four values on.
    let t = 1.96 + 2.4 / (count - 2.0);
    (mean, t * (variance / count).sqrt() / mean.max(f64::MIN_POSITIVE))
}

/// The instructions of a launch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Work {
    pub instructions: u64,
    pub error: f64,
    /// How much longer than the mean the longest workgroup is, as a share.
    pub excess: f64,
}

impl Work {
    /// Counts them, changing no memory. It gives nothing for a launch that is to be timed in full.
    pub fn count(executor: &Executor<'_>, seed: u64) -> Result<Option<Work>, Error> {
        let groups = executor.geometry.group_count();
        if groups < LEAST_GROUPS || executor.may_wait() {
            return Ok(None);
        }
        let (mut counts, mut copy) = (Vec::new(), None);
        loop {
            for _ in 0..counts.len().max(4) {
                let group = spread((seed << 20).wrapping_add(counts.len() as u64 + 1), groups);
                let Some(count) = executor.count_group(group, &mut copy)? else { return Ok(None) };
                counts.push(count as f64);
            }
            let (mean, error) = mean_and_error(&counts);
            let is_enough = mean * counts.len() as f64 >= LEAST_SEEN as f64 && error <= PRECISION;
            if is_enough || 2 * counts.len() as u64 > groups / SHARE {
                let (all, longest) = (mean * groups as f64, counts.iter().copied().fold(0.0, f64::max));
                let work = Work { instructions: all as u64, error, excess: longest / mean - 1.0 };
                return Ok((work.instructions >= LEAST_INSTRUCTIONS).then_some(work));
            }
        }
    }
}

/// The order of dispatch, in chipfuls of neighbouring workgroups. The first follow one another, so that they share
/// what they would in the caches. The rest come from all over the grid, in case those were not typical. It depends on
/// the launch and the machine, but not on the code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    chipful: u64,
    count: u64,
    first: u64,
    adjacent: u64,
    step: u64,
}

impl Order {
    pub const PLAIN: Order = Order { chipful: 1, count: 0, first: 0, adjacent: 0, step: 0 };

    pub fn spread(p: &GcnParameters, capacity: &Capacity, groups: u64, seed: u64) -> Order {
        let chipful = (p.compute_units * p.simds * p.wave_slots).div_ceil(capacity.waves_per_group);
        let chipful = u64::from(chipful.next_multiple_of(p.l2_parts));
        let count = groups / chipful;
        let least = LEAST_SEEN / SHORT_WAVE / u64::from(capacity.waves_per_group) / chipful;
        let least = least.min(count * LEAST_SEEN / LEAST_INSTRUCTIONS);
        let adjacent = (ROUNDS.max(count / SHARE).max(least) + 1).min(count);
        let (others, first) = (count - adjacent, spread(seed.wrapping_add(1), count - adjacent));
        let gcd = |mut a: u64, mut b: u64| {
            while b > 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        let step = (spread(1, others).max(1)..).find(|&step| gcd(step, others.max(1)) == 1).unwrap_or(1);
        Order { chipful, count, first, adjacent, step }
    }

    /// The workgroup at a place in the order.
    #[inline]
    pub fn group(self, place: u64) -> u64 {
        let offset = match place / self.chipful {
            n if n >= self.count => return place,
            n if n < self.adjacent => n,
            n => self.adjacent + (n - self.adjacent + 1) * self.step % (self.count - self.adjacent),
        };
        (self.first + offset) % self.count * self.chipful + place % self.chipful
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Machine;
    use crate::gcn::Resources;

    #[test]
    fn the_order_has_each_workgroup_once() {
        let machine = Machine::for_target("gfx900".parse().unwrap()).slice(1);
        let p = GcnParameters::of(&machine).unwrap();
        let capacity = Capacity::new(&p, machine.target(), &Resources::default(), 256).unwrap();
        for (groups, seed) in [(3, 0), (10, 1), (55, 1), (120, 2), (365, 3), (1000, 0)] {
            let order = Order::spread(&p, &capacity, groups, seed);
            let mut all: Vec<_> = (0..groups).map(|place| order.group(place)).collect();
            assert_eq!(all.is_sorted(), groups <= 55);
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..groups));
        }
    }
}
