//! A barrier opens when the slowest wave comes, and that is a wave that entered the regions before it.

use super::{Hardware, SkipSite};
use crate::gcn::context::Setting;
use crate::gcn::ir::{BlockId, Function};

/// The most blocks on the way through a region.
const LONGEST: usize = 32;

/// Moves visits from each skip's empty edge to its region, to give it the chance of
/// [`Hardware::for_slowest`].
pub(crate) fn count_slowest_waves(function: &mut Function<'_>, setting: &Setting<'_>) {
    if setting.options.model.is_compiler() || !setting.has_profile() || !function.has_barrier() {
        return;
    }
    let hardware = Hardware::new(function, setting);
    for block in function.layout().collect::<Vec<_>>() {
        let Some(skip) = SkipSite::at(function, block) else { continue };
        let (entered, visits) = skip.samples(function);
        let wanted = hardware.for_slowest(entered as f64 / visits.max(1) as f64) * visits as f64;
        let moved = (wanted as u64).min(visits).saturating_sub(entered);
        if moved == 0 || !skip.follows_mask(function) {
            continue;
        }
        let Some(path) = way_through(function, skip) else { continue };
        for (block, taken) in path.into_iter().chain([(block, skip.is_out_of_line)]) {
            function.counts_mut(block).into_iter().for_each(|counts| *counts.of_mut(taken) += moved);
        }
        function
            .counts_mut(block)
            .into_iter()
            .for_each(|counts| *counts.of_mut(!skip.is_out_of_line) -= moved);
    }
}

/// The most travelled edges from the region to the join that repeat no block.
fn way_through(function: &Function<'_>, skip: SkipSite) -> Option<Vec<(BlockId, bool)>> {
    let (mut path, mut block) = (Vec::new(), skip.region);
    while block != skip.join && path.len() < LONGEST {
        let is_new =
            |to: BlockId| to != block && to != skip.block && path.iter().all(|&(seen, _)| seen != to);
        let open =
            [false, true].into_iter().filter(|&taken| function[block].successor(taken).is_some_and(is_new));
        let taken =
            open.max_by_key(|&taken| function[block].branch().map(|branch| branch.counts.of(taken)))?;
        path.push((block, taken));
        block = function[block].successor(taken)?;
    }
    (block == skip.join).then_some(path)
}
