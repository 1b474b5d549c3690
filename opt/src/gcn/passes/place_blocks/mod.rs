//! `place-blocks`: orders blocks so that the edges that waves took most fall through.
//!
//! ```text
//!     s_cbranch_execz .Ljoin                  s_cbranch_execnz .Lrare
//!     v_sqrt_f32 v0, v0       ; rare      .Ljoin:
//! .Ljoin:                                     s_endpgm
//!     s_endpgm                            .Lrare:
//!                                             v_sqrt_f32 v0, v0
//!                                             s_branch .Ljoin
//! ```
//!
//! The same choice rotates a loop, since one edge of a cycle must be a taken branch. No edge is added or
//! taken away: conditions are inverted, and jumps come and go, to keep each as it was.

mod chains;

use chains::{Chains, Link};

use crate::Verdict;
use crate::gcn::analysis::Frequency;
use crate::gcn::context::Context;
use crate::gcn::ir::{BlockId, Exit, Function, Item};
use crate::gcn::models::Hardware;
use crate::gcn::repair;

/// An edge that falls through now counts this much more, so that a near tie changes nothing.
const INERTIA: f64 = 1.1;
/// A gain that outweighs any that a profile can show.
const FORCED: f64 = 1e15;

pub(super) fn run(function: &mut Function<'_>, context: &mut Context<'_, '_>) {
    let blocks: Vec<_> = function.layout().collect();
    let frequency = Frequency::new(function);
    if blocks.iter().all(|&block| frequency.of(block) == 0) {
        return;
    }
    if let Err(reason) = repair::may_add_branches(function) {
        context.record(function[Function::ENTRY].last_line(), Verdict::Blocked, reason);
        return;
    }
    let hardware = Hardware::new(function, context.setting);
    let mut links = vec![Vec::new(); function.block_count()];
    for &block in &blocks {
        links[block.index()] = links_from(function, block, &frequency, &hardware, context);
    }
    let order = Chains::new(function, &blocks, links).order();
    let cycles = |function: &Function<'_>, hardware: &Hardware<'_>, block| {
        let edge =
            |taken| frequency.along(function, block, taken) as f64 * hardware.edge(function, block, taken);
        edge(false) + function[block].branch().map_or(0.0, |_| edge(true))
    };
    let before: Vec<_> = blocks
        .iter()
        .map(|&b| (falls_to(function, b), cycles(function, &hardware, b), function[b].last_line()))
        .collect();
    let mut placed = function.clone();
    arrange(&mut placed, &order);
    let placed_hardware = Hardware::new(&placed, context.setting);
    let saved =
        |(&block, before): (&BlockId, &(_, f64, _))| before.1 - cycles(&placed, &placed_hardware, block);
    let is_planned = before.iter().any(|&(.., line)| context.planned(line) == Some(true));
    let pays = is_planned || blocks.iter().zip(&before).map(saved).sum::<f64>() > 0.0;
    for (&block, old) in blocks.iter().zip(&before) {
        let (visits, is_changed) = (frequency.of(block), pays && falls_to(&placed, block) != old.0);
        if is_changed
            || visits > 0 && function[block].jump().is_some()
            || visits > 0 && function[block].branch().is_some()
        {
            let (verdict, reason) = match falls_to(&placed, block) {
                _ if !is_changed => (Verdict::Kept, "no other order is expected to be faster"),
                Some(_) => (Verdict::Rewritten, "another successor now follows it"),
                None => (Verdict::Rewritten, "its successor now follows another block"),
            };
            let decision = context.record(old.2, verdict, reason);
            decision.visits = Some(visits);
            decision.saving =
                is_changed.then(|| hardware.worth(saved((&block, old)), 0.0) / visits.max(1) as f64);
        }
    }
    if pays {
        *function = placed;
    }
}

fn falls_to(function: &Function<'_>, block: BlockId) -> Option<BlockId> {
    function[block].next().filter(|_| function[block].falls_through())
}

/// The successors that could follow a block, each with the cycles that this would save.
fn links_from(
    function: &Function<'_>,
    block: BlockId,
    frequency: &Frequency,
    hardware: &Hardware<'_>,
    context: &Context<'_, '_>,
) -> Vec<Link> {
    if !matches!(function[block].exit(), Exit::Fall(_) | Exit::Jump(..)) {
        return Vec::new();
    }
    let visits = |taken| frequency.along(function, block, taken) as f64;
    let planned = context.planned(function[block].last_line());
    let link = |taken: bool| {
        let to = function[block].successor(taken)?;
        let is_current = falls_to(function, block) == Some(to);
        // A block that is moved away ends up far.
        let jump = if is_current { hardware.taken(u64::MAX) } else { hardware.jump(block, to) };
        let mut gain = visits(taken) * jump;
        // If neither successor follows, the rarer edge pays for the untaken branch.
        if function[block].branch().is_some() {
            gain -= (visits(taken) - visits(!taken)).max(0.0) * hardware.not_taken();
        }
        gain = if is_current { gain * INERTIA + 1.0 } else { gain };
        let is_forced = planned.is_some_and(|changes| changes != is_current);
        let can_follow = to != block && to != Function::ENTRY && function.is_laid_out(to);
        (can_follow && (is_current || planned != Some(false)))
            .then_some(Link { to, gain: if is_forced { FORCED } else { gain } })
    };
    [false, true].into_iter().filter_map(link).collect()
}

fn arrange(function: &mut Function<'_>, order: &[BlockId]) {
    let places = source_places(function);
    let old_previous: Vec<_> = order.iter().map(|&block| function[block].previous()).collect();
    for pair in order.windows(2) {
        function.move_after(pair[1], pair[0]);
    }
    let mut chain_head = Function::ENTRY;
    for (&block, old_previous) in order.iter().zip(old_previous) {
        let Some(previous) = function[block].previous() else { continue };
        if old_previous != Some(previous) {
            function.items_mut(block).splice(..0, places[block.index()].clone());
            function.settle(previous);
        }
        if !function[previous].falls_through() {
            chain_head = block;
        } else if old_previous != Some(previous) && chain_head != Function::ENTRY {
            move_alignment(function, block, chain_head);
        }
    }
    order.last().into_iter().for_each(|&last| function.settle(last));
}

/// The `.loc` in force at the start of each block.
fn source_places<'m>(function: &Function<'m>) -> Vec<Option<Item<'m>>> {
    let mut places = vec![None; function.block_count()];
    let mut place: Option<&Item<'m>> = None;
    for block in function.layout() {
        places[block.index()] = place.cloned();
        place = function[block].all_items().rfind(|item| item.is_directive(".loc")).or(place);
    }
    places
}

/// The padding before a rotated loop's old header would run on every trip, so the new top takes it.
fn move_alignment(function: &mut Function<'_>, from: BlockId, to: BlockId) {
    let lead = function[from]
        .items
        .iter()
        .take_while(|item| item.inst().is_none())
        .position(|item| item.alignment().is_some());
    if let Some(index) = lead {
        let directive = function.items_mut(from).remove(index);
        function.items_mut(to).insert(0, directive);
    }
}
