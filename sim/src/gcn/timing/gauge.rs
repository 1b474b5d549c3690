//! Estimates the cycles of a launch from those of its sample.
//!
//! The whole chip is timed, kept full, until the rate at which it issues instructions has settled. The estimate is
//! the launch's count over that rate, plus the tail in which the chip is no longer full.

use super::sample::{LEAST_SEEN, ROUNDS, SHARE, Work};
use crate::machine::Capacity;

/// The half-width that the rate aims for.
const PRECISION: f64 = 0.02;
/// The instructions past which half as many rounds will do, and the most that precision may take.
const PATIENCE: u64 = 10_000_000;
const MOST_SEEN: u64 = 30_000_000;
/// Waves that run several times this many instructions need not be timed to their ends.
const SEEN_OF_WAVE: u64 = 1500;
/// How far the timed workgroups' mean length may be from the grid's.
const TYPICAL: f64 = 0.25;
/// What no sample shows of itself, as a share of the rest. It is more if no typical workgroups were seen to end.
const BIAS: f64 = 0.02;
const UNSEEN: f64 = 0.05;
const LEAST_WINDOWS: usize = 24;

/// How a launch lies on the chip.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub groups: u64,
    pub processors: u64,
    /// The workgroups that each holds.
    pub each: u64,
    pub waves_per_group: u64,
}

impl Load {
    pub fn new(capacity: &Capacity, groups: u64) -> Load {
        let processors = groups.min(capacity.processors.into());
        let each = groups.div_ceil(processors).min(capacity.groups.into());
        Load { groups, processors, each, waves_per_group: capacity.waves_per_group.into() }
    }

    pub fn resident(&self) -> u64 {
        self.groups.min(self.processors * self.each)
    }
}

/// Follows a launch, and says when enough of it has been seen.
pub(super) struct Gauge {
    work: Work,
    load: Load,
    /// The instructions after which the rate is trusted.
    settled: u64,
    /// After each window: the instructions issued so far, and the cycles.
    history: Vec<(f64, f64)>,
    /// The length of the history at which it is next fitted.
    next_fit: usize,
    is_typical: bool,
}

/// The cycles of a whole launch.
pub(super) struct Estimate {
    pub cycles: u64,
    /// The half-width of their interval.
    pub error: u64,
}

impl Gauge {
    pub fn new(work: Work, load: Load) -> Gauge {
        let resident = load.resident();
        let round = work.instructions / load.groups * resident;
        let start_of_each = SEEN_OF_WAVE * resident * load.waves_per_group;
        let affordable = if round >= ROUNDS * start_of_each {
            start_of_each.max(PATIENCE.min(work.instructions / SHARE))
        } else {
            PATIENCE.max(ROUNDS / 2 * round)
        };
        let settled = affordable.min(ROUNDS * round).max(LEAST_SEEN);
        Gauge { work, load, settled, history: Vec::new(), next_fit: LEAST_WINDOWS, is_typical: false }
    }

    /// Whether a sample would be less than half of the launch.
    pub fn can_stop_early(&self) -> bool {
        2 * self.settled < self.work.instructions
    }

    /// The share of the launch that so many instructions are.
    pub fn share(&self, issued: u64) -> f64 {
        issued as f64 / self.work.instructions as f64
    }

    pub fn has_seen_enough(&mut self, cycles: u64, issued: u64, dispatched: u64) -> bool {
        self.history.push((issued as f64, cycles as f64));
        let resident = self.load.resident();
        // Once the last workgroup has started, the tail is better timed than guessed.
        let is_ending =
            dispatched > resident && dispatched == self.load.groups || 2 * issued > self.work.instructions;
        if is_ending || issued < self.settled || self.history.len() < self.next_fit {
            return false;
        }
        self.next_fit = self.history.len() * 33 / 32;
        let budget = (self.work.instructions / SHARE).min(MOST_SEEN);
        // Those that are resident are half done, on average.
        let done = dispatched.saturating_sub(resident / 2) as f64 / self.load.groups as f64;
        let has_refilled = dispatched >= 2 * resident;
        self.is_typical = has_refilled && (self.share(issued) / done - 1.0).abs() <= TYPICAL;
        if has_refilled && !self.is_typical {
            return issued >= 2 * self.settled.max(budget);
        }
        issued >= budget || self.pace().1 <= PRECISION
    }

    /// Cycles per instruction over the second half of those issued, and its error as a share.
    fn pace(&self) -> (f64, f64) {
        let half = self.history[self.history.len() - 1].0 / 2.0;
        let start = self.history.partition_point(|point| point.0 < half);
        let points = &self.history[start.min(self.history.len() - LEAST_WINDOWS / 2)..];
        let ((pace, scatter), middle) = (fit(points), points.len() / 2);
        let swing = 4.0 * scatter / (points[points.len() - 1].1 - points[0].1);
        let drift = (fit(&points[..=middle]).0 - fit(&points[middle..]).0) / pace / 2.0;
        (pace, swing.hypot(drift))
    }

    /// `by_age` has the instructions that each place in a processor's order of waves has issued, and `busy` is the
    /// share of the time for which LDS, the vector cache or DRAM worked, whichever is most.
    pub fn estimate(&self, by_age: &[u64], busy: f64) -> Estimate {
        let ((issued, cycles), (pace, pace_error)) = (self.history[self.history.len() - 1], self.pace());
        let Load { groups, processors, each, waves_per_group } = self.load;
        let rest = (self.work.instructions as f64 - issued) * pace;
        let per_group = self.work.instructions as f64 * pace / groups as f64;
        // The workgroups that one of each age would finish in a cycle.
        let speed = |(age, places): (u64, &[u64])| {
            let holders = (groups - age * processors).min(processors);
            places.iter().sum::<u64>() as f64 / issued / holders as f64 / per_group
        };
        let speeds: Vec<_> = (0..each).zip(by_age.chunks(waves_per_group as usize)).map(speed).collect();
        // Earlier rounds change nothing.
        let skipped = (groups.div_ceil(processors) / each).saturating_sub(ROUNDS) * each * processors;
        let last = groups - skipped;
        let most = last.div_ceil(processors);
        // Those serve all ages alike, so workgroups that queue for one speed up as others leave.
        let (if_queueing, queueing) = ((most * processors) as f64 * per_group, busy.min(1.0).powi(4));
        let end = queueing * if_queueing + (1.0 - queueing) * drain(most, &speeds);
        let tail = (end - last as f64 * per_group).max(0.0);
        let errors = [
            rest * self.work.error,
            rest * pace_error,
            rest * if self.is_typical { BIAS } else { UNSEEN },
            tail / 3.0,
            self.work.excess * per_group * self.load.resident() as f64 / 2.0,
        ];
        let error = errors.iter().map(|error| error * error).sum::<f64>().sqrt();
        Estimate { cycles: (cycles + rest + tail) as u64, error: error as u64 }
    }
}

/// The slope of the least-squares line through some points, and their standard deviation about it.
fn fit(points: &[(f64, f64)]) -> (f64, f64) {
    let mean = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / points.len() as f64
    };
    let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - x0) * (y - y0)) / mean(&|x, _| (x - x0).powi(2)).max(1.0);
    (slope, mean(&|x, y| (y - y0 - slope * (x - x0)).powi(2)).sqrt())
}

/// The cycles in which a processor finishes some workgroups. The oldest wins, so each runs at the speed of its
/// age among those that are resident, and the last is left to run alone.
fn drain(mut groups: u64, speeds: &[f64]) -> f64 {
    let (mut left, mut cycles) = (Vec::new(), 0.0);
    loop {
        while groups > 0 && left.len() < speeds.len() {
            left.push(1.0);
            groups -= 1;
        }
        let ends = left.iter().zip(speeds).map(|(left, speed)| left / speed.max(speeds[0] / 1e3));
        let Some((first, step)) = ends.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) else { return cycles };
        left.iter_mut().zip(speeds).for_each(|(left, speed)| *left -= step * speed);
        left.remove(first);
        cycles += step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_workgroups_run_on_a_processor_that_is_no_longer_full() {
        // Two that only wait take as long as one.
        assert_eq!([1, 2, 3].map(|groups| drain(groups, &[0.25, 0.25])), [4.0, 4.0, 8.0]);
        // The younger is half done when the older ends.
        assert_eq!(drain(2, &[0.25, 0.125]), 6.0);
        assert_eq!(drain(3, &[0.25, 0.0]), 12.0);
    }
}
