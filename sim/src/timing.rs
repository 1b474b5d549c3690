//! What a timed run is asked for, and what it reports.

use std::io::Write;

use crate::{Cycles, Machine};

/// How to time a run.
#[non_exhaustive]
pub struct TimingOptions<'w> {
    /// The machine's parameters.
    pub machine: Machine,
    /// Perturbs launch and arbitration order, to estimate noise. 0 is the unperturbed run.
    pub seed: u64,
    /// Where to stream a wave timeline.
    pub timeline: Option<&'w mut dyn Write>,
}

impl TimingOptions<'_> {
    /// An unperturbed run with no extra output.
    pub fn new(machine: Machine) -> Self {
        TimingOptions { machine, seed: 0, timeline: None }
    }
}

/// The cycles of a run, and where they went.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// From the first dispatch to the end of the last wave, summed over the launches.
    pub cycles: Cycles,
}
