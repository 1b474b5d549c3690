//! The time of a whole function as it is finally laid out, from the counts on its branches.
//!
//! Nothing is run. Each block is timed once, from the average of the stalls that its predecessors leave
//! pending, and weighed by its visits.

use wavetune_sim::Profile;

use super::wave::Wave;
use super::{Hardware, Placement};
use crate::gcn::analysis::Frequency;
use crate::gcn::ir::{Function, InstExt, Item};

/// What the time of all waves is worth, if `entries` of them enter the function.
pub(crate) fn estimate(
    function: &Function<'_>,
    entries: u64,
    profile: &Profile,
    hardware: &Hardware<'_>,
) -> f64 {
    let frequency = Frequency::with_entries(function, entries);
    let mut placement = Placement::new(function, &frequency, hardware);
    let branches = placement.cycles(&function.layout().collect::<Vec<_>>(), false);
    let fresh = Wave::new(hardware);
    let mut leaving = vec![[None, None]; function.block_count()];
    let (arrivals, mut total) = (frequency.arrivals(function), 0.0);
    // The first sweep learns what comes round the loops.
    for _ in 0..2 {
        total = hardware.stall(branches);
        for &block in &arrivals {
            let (mut wave, mut seen) = (fresh.clone(), 0.0);
            for (&from, taken) in
                function[block].predecessors().iter().flat_map(|from| [(from, false), (from, true)])
            {
                let visits = frequency.along(function, from, taken) as f64;
                let arriving: &Option<Wave<'_>> = &leaving[from.index()][usize::from(taken)];
                if let Some(other) =
                    arriving.as_ref().filter(|_| function[from].successor(taken) == Some(block))
                    && visits > 0.0
                {
                    seen += visits;
                    wave.mix(other, visits / seen);
                }
            }
            let visits = frequency.of(block);
            for item in &function[block].items {
                item.inst().into_iter().for_each(|inst| wave.step(inst, hardware));
                wave.active = active_after(function, item, visits, profile).unwrap_or(wave.active);
            }
            let branch = function[block].branch();
            branch.into_iter().for_each(|_| wave.clock.branch(0.0));
            total += visits as f64 * wave.clock.worth_since(&fresh.clock);
            leaving[block.index()] = [false, true].map(|taken| {
                let mut wave = wave.clone();
                wave.clock.pause(placement.edge(block, taken));
                wave.restart();
                if let Some(branch) = branch.filter(|branch| branch.tests_exec()) {
                    wave.active = f64::from(branch.is_taken_on_zero() != taken);
                }
                Some(wave)
            });
        }
    }
    total
}

/// The share of visits that a write of EXEC leaves with lanes. Visits beyond those that were sampled come
/// from a removed skip, and have none.
pub(super) fn active_after(
    function: &Function<'_>,
    item: &Item<'_>,
    visits: u64,
    profile: &Profile,
) -> Option<f64> {
    let counts =
        function.mix.empty(profile.site(item.inst().filter(|inst| inst.writes_exec()).and(item.id())?)?);
    Some(counts.fallen as f64 / visits.max(counts.visits()).max(1) as f64)
}
