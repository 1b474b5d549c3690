//! Estimates the cycles of a launch from part of it.
//!
//! Its instructions are counted on workgroups from all over the grid, without timing. The whole chip is then
//! timed, kept full, until the rate at which it issues them has settled. The estimate is the one divided by the
//! other, plus the tail in which the chip is no longer full.

use crate::Error;
use crate::gcn::exec::Executor;
use crate::machine::{Capacity, GcnParameters};

/// A launch with fewer instructions or workgroups is timed in full.
const LEAST_INSTRUCTIONS: f64 = 4e6;
const LEAST_GROUPS: u64 = 32;
/// The share of a launch that counting and timing may each take, unless that is too little to judge by.
const SHARE: u64 = 50;
/// The half-widths that they aim for.
const COUNT_PRECISION: f64 = 0.01;
const RATE_PRECISION: f64 = 0.02;
/// The fewest instructions that are counted, and timed.
const LEAST_SEEN: u64 = 500_000;
/// The chip starts with all waves in step, so it is refilled this often before its rate is trusted.
const REFILLS: u64 = 2;
/// Where that would take more instructions than this, the rate is that within the first workgroups.
const PATIENCE: u64 = 10_000_000;
/// Their ends then go unseen, for which the interval is widened by this.
const UNSEEN: f64 = 0.05;
const BATCHES: usize = 6;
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
    error: f64,
    /// How much longer than the mean the longest workgroup is, as a share.
    excess: f64,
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
            let is_enough = mean * counts.len() as f64 >= LEAST_SEEN as f64 && error <= COUNT_PRECISION;
            if is_enough || 2 * counts.len() as u64 > groups / SHARE {
                let (all, longest) = (mean * groups as f64, counts.iter().copied().fold(0.0, f64::max));
                let work = Work { instructions: all as u64, error, excess: longest / mean - 1.0 };
                return Ok((all >= LEAST_INSTRUCTIONS).then_some(work));
            }
        }
    }
}

/// The order of dispatch: stretches of neighbours, which share what they would in the caches, from all over the
/// grid. It depends on the launch and the machine, but not on the code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    length: u64,
    stretches: u64,
    first: u64,
    step: u64,
}

impl Order {
    pub const PLAIN: Order = Order { length: 1, stretches: 0, first: 0, step: 0 };

    pub fn spread(p: &GcnParameters, capacity: &Capacity, groups: u64, seed: u64) -> Order {
        let chipful = (p.compute_units * p.simds * p.wave_slots).div_ceil(capacity.waves_per_group);
        let length = u64::from(chipful.next_multiple_of(p.l2_parts));
        let stretches = groups / length;
        let gcd = |mut a: u64, mut b: u64| {
            while b > 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        let step =
            (spread(1, stretches).max(1)..).find(|&step| gcd(step, stretches.max(1)) == 1).unwrap_or(1);
        Order { length, stretches, first: spread(seed.wrapping_add(1), stretches), step }
    }

    /// The workgroup at a place in the order.
    #[inline]
    pub fn group(self, place: u64) -> u64 {
        match place / self.length {
            stretch if stretch < self.stretches => {
                (self.first + stretch * self.step) % self.stretches * self.length + place % self.length
            }
            _ => place,
        }
    }
}

/// Follows a launch, and says when enough of it has been seen.
pub(super) struct Gauge {
    work: Work,
    groups: u64,
    processors: u64,
    /// The workgroups that each holds.
    each: u64,
    /// After each window: the cycles so far, and the instructions issued.
    history: Vec<(u64, u64)>,
    has_refilled: bool,
}

/// The cycles of a whole launch.
pub(super) struct Estimate {
    pub cycles: u64,
    /// The half-width of their interval.
    pub error: u64,
}

impl Gauge {
    pub fn new(work: Work, groups: u64, processors: u64, each: u64) -> Gauge {
        Gauge { work, groups, processors, each, history: Vec::new(), has_refilled: false }
    }

    /// The share of the launch that so many instructions are.
    pub fn share(&self, issued: u64) -> f64 {
        issued as f64 / self.work.instructions as f64
    }

    pub fn has_seen_enough(&mut self, cycles: u64, issued: u64, dispatched: u64) -> bool {
        self.history.push((cycles, issued));
        let resident = self.processors * self.each;
        self.has_refilled = dispatched > resident;
        // Once the last workgroup has started, the tail is better timed than guessed.
        let is_ending = self.has_refilled && dispatched == self.groups || 2 * issued > self.work.instructions;
        let has_settled = dispatched >= (REFILLS + 1) * resident || issued >= PATIENCE;
        if is_ending || !has_settled || issued < LEAST_SEEN || self.history.len() < 4 * BATCHES {
            return false;
        }
        issued >= (self.work.instructions / SHARE).min(3 * PATIENCE) || self.rate().1 <= RATE_PRECISION
    }

    /// Instructions per cycle over the last three quarters of the windows, and its error by batch means.
    fn rate(&self) -> (f64, f64) {
        let length = self.history.len() * 3 / 4 / BATCHES;
        let at = |batch: usize| self.history[self.history.len() - 1 - batch * length];
        let between =
            |late: (u64, u64), early: (u64, u64)| (late.1 - early.1) as f64 / (late.0 - early.0) as f64;
        let rates: [f64; BATCHES] = std::array::from_fn(|batch| between(at(batch), at(batch + 1)));
        (between(at(0), at(BATCHES)).max(f64::MIN_POSITIVE), mean_and_error(&rates).1)
    }

    /// `busy` is the share of the time for which a processor's busiest unit worked.
    pub fn estimate(&self, busy: f64) -> Estimate {
        let ((cycles, issued), (rate, rate_error)) = (self.history[self.history.len() - 1], self.rate());
        let rest = (self.work.instructions - issued) as f64 / rate;
        let (share, each) = (self.groups as f64 / self.processors as f64, self.each as f64);
        let per_group = self.work.instructions as f64 / rate / share;
        // A busy processor ends when its own workgroups have had their turns. One that mostly waits takes as long
        // over a part of a round as over a whole one.
        let if_busy = (share.ceil() - share) * per_group;
        let if_waiting = if share > each { ((share / each).ceil() * each - share) * per_group } else { 0.0 };
        let tail = busy * if_busy + (1.0 - busy) * if_waiting;
        let unseen = if self.has_refilled { 0.0 } else { UNSEEN };
        let errors = [
            rest * self.work.error,
            rest * rate_error,
            rest * unseen,
            (if_busy - if_waiting) / 2.0,
            self.work.excess * per_group * each.min(share) / 2.0,
        ];
        let error = errors.iter().map(|error| error * error).sum::<f64>().sqrt();
        Estimate { cycles: cycles + (rest + tail) as u64, error: error as u64 }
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
        for (groups, seed) in [(3, 0), (10, 1), (120, 2), (365, 3), (1000, 0)] {
            let order = Order::spread(&p, &capacity, groups, seed);
            let mut all: Vec<_> = (0..groups).map(|place| order.group(place)).collect();
            assert_eq!(all.is_sorted(), groups <= 10);
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..groups));
        }
    }
}
