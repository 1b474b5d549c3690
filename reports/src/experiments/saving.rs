//! Changes in cycles, and whether they stand out from the noise.

use std::fmt;

use crate::output::{Cell, percent, row};

/// How many standard deviations of a difference count as noise.
const DEVIATIONS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    Slower,
    WithinNoise,
    SameCode,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Faster => "faster",
            Verdict::Slower => "slower",
            Verdict::WithinNoise => "no measurable change",
            Verdict::SameCode => "same code",
        }
    }
}

/// The share of a baseline's cycles that other code saves. A loss is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saving {
    pub share: f64,
    pub noise: f64,
    is_same_code: bool,
}

impl Saving {
    pub const SAME_CODE: Saving = Saving { share: 0.0, noise: 0.0, is_same_code: true };

    /// Each side has its unperturbed cycles first, and then those of its perturbed runs.
    pub fn between(before: &[u64], after: &[u64]) -> Option<Saving> {
        Saving::assuming(before, after, 0.0)
    }

    /// The same, where a side with no perturbed runs is taken to have the `usual` variance.
    pub fn assuming(before: &[u64], after: &[u64], usual: f64) -> Option<Saving> {
        let (from, to) = ((*before.first()?).max(1) as f64, (*after.first()?).max(1) as f64);
        let spread = |runs| variance(runs).unwrap_or(usual);
        let noise = DEVIATIONS * (spread(before) + spread(after)).sqrt() / from;
        Some(Saving { share: 1.0 - to / from, noise, is_same_code: false })
    }

    /// The saving of the geometric mean of the ratios, taking the noises as independent.
    pub fn mean(all: &[Saving]) -> Option<Saving> {
        let count = all.len() as f64;
        // `libm`, because the host's logarithm may differ in the last bit.
        let ratio = libm::exp(all.iter().map(|saving| libm::log(saving.ratio())).sum::<f64>() / count);
        let squares: f64 = all.iter().map(|saving| (saving.noise / saving.ratio()).powi(2)).sum();
        let is_same_code = all.iter().all(|saving| saving.is_same_code);
        (!all.is_empty()).then(|| Saving {
            share: 1.0 - ratio,
            noise: ratio * squares.sqrt() / count,
            is_same_code,
        })
    }

    /// Cycles after over cycles before.
    pub fn ratio(self) -> f64 {
        1.0 - self.share
    }

    pub fn verdict(self) -> Verdict {
        match self.share {
            _ if self.is_same_code => Verdict::SameCode,
            share if share > self.noise => Verdict::Faster,
            share if share < -self.noise => Verdict::Slower,
            _ => Verdict::WithinNoise,
        }
    }
}

impl fmt::Display for Saving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, noise) = (percent(self.share.abs()), percent(self.noise));
        match self.verdict() {
            Verdict::SameCode => f.write_str("same code"),
            Verdict::WithinNoise => write!(f, "no measurable change ({} ± {noise})", percent(self.share)),
            Verdict::Faster => write!(f, "{size} ± {noise} fewer cycles"),
            Verdict::Slower => write!(f, "{size} ± {noise} more cycles"),
        }
    }
}

/// A saving, its noise and its verdict.
pub fn saving_cells(saving: Option<Saving>) -> Vec<Cell> {
    row![
        Cell::percent(saving.map(|saving| saving.share)),
        Cell::percent(saving.map(|saving| saving.noise)),
        saving.map(|saving| saving.verdict().name()),
    ]
}

/// The savings of several workloads, summed up.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally<'a> {
    pub mean: Saving,
    pub helped: usize,
    pub hurt: usize,
    pub unchanged: usize,
    /// The largest loss that stands out from its noise.
    pub worst: Option<(&'a str, Saving)>,
}

impl<'a> Tally<'a> {
    pub fn of(all: impl IntoIterator<Item = (&'a str, Saving)>) -> Option<Tally<'a>> {
        let all: Vec<_> = all.into_iter().collect();
        let with = |verdict| all.iter().copied().filter(move |(_, saving)| saving.verdict() == verdict);
        let (helped, hurt) = (with(Verdict::Faster).count(), with(Verdict::Slower).count());
        Some(Tally {
            mean: Saving::mean(&all.iter().map(|&(_, saving)| saving).collect::<Vec<_>>())?,
            helped,
            hurt,
            unchanged: all.len() - helped - hurt,
            worst: with(Verdict::Slower).min_by(|a, b| a.1.share.total_cmp(&b.1.share)),
        })
    }

    pub fn worst_text(&self) -> String {
        self.worst.map_or("none".into(), |(name, saving)| format!("{name} {}", percent(saving.share)))
    }
}

/// A single sample has none.
pub fn variance(samples: &[u64]) -> Option<f64> {
    let count = samples.len() as f64;
    let mean = samples.iter().map(|&sample| sample as f64).sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|&sample| (sample as f64 - mean).powi(2)).sum();
    (samples.len() > 1).then(|| squares / (count - 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_counts_only_beyond_two_deviations() {
        // The deviations are 3 and 4, so that of the difference is 5.
        let between =
            |after: u64| Saving::between(&[1000, 997, 1003], &[after, after - 4, after + 4]).unwrap();
        assert_eq!(between(991).noise, 0.01);
        assert_eq!(between(991).verdict(), Verdict::WithinNoise);
        assert_eq!(between(989).verdict(), Verdict::Faster);
        assert_eq!(between(1011).verdict(), Verdict::Slower);
    }

    #[test]
    fn only_a_side_that_ran_once_takes_the_usual_variance() {
        assert_eq!(Saving::assuming(&[1000, 997, 1003], &[990], 16.0).unwrap().noise, 0.01);
    }

    #[test]
    fn halving_one_workload_and_doubling_another_saves_nothing() {
        let saving = |after| Saving::between(&[100], &[after]).unwrap();
        let tally = Tally::of([("a", saving(50)), ("b", saving(200)), ("c", Saving::SAME_CODE)]).unwrap();
        assert!(tally.mean.share.abs() < 1e-12);
        assert_eq!((tally.helped, tally.hurt, tally.unchanged), (1, 1, 1));
        assert_eq!(tally.worst_text(), "b -100.00%");
    }

    #[test]
    fn four_equal_noises_halve_in_the_mean() {
        let one = Saving::between(&[1000, 997, 1003], &[1000, 996, 1004]).unwrap();
        assert!((Saving::mean(&[one; 4]).unwrap().noise - 0.005).abs() < 1e-12);
    }
}
