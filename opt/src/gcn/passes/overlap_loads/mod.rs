//! `overlap-loads`: issues the next loads before it waits for a guarded one.
//!
//! ```text
//!     s_and_saveexec_b64 s[0:1], vcc          s_and_saveexec_b64 s[0:1], vcc
//!                                             s_mov_b64 s[12:13], exec
//!     s_cbranch_execz .Ljoin                  s_cbranch_execz .Ljoin
//!     global_load_dword v1, v[4:5], off       global_load_dword v6, v[4:5], off
//!     s_waitcnt vmcnt(0)                  .Ljoin:
//!     ds_write_b32 v0, v1                     s_or_b64 exec, exec, s[0:1]
//! .Ljoin:                                     global_load_dword v1, v[2:3], off
//!     s_or_b64 exec, exec, s[0:1]             s_mov_b64 s[14:15], exec
//!     global_load_dword v1, v[2:3], off       s_mov_b64 exec, s[12:13]
//!                                             s_waitcnt vmcnt(0)
//!                                             ds_write_b32 v0, v6
//!                                             s_mov_b64 exec, s[14:15]
//! ```
//!
//! A region's tail is the wait after its last load, and all that follows. No load moves, so none runs for a new
//! lane. The tails keep their order and their lanes. They hold only lane-wise arithmetic and LDS stores, and move
//! past nothing but arithmetic and ordinary loads, so no access crosses a barrier, a fence or one that it may
//! alias. A register that both sides use is replaced in the tail by one that the kernel never names.

mod chain;
mod guard;
mod renaming;
mod spare;
mod straight;

use std::cell::LazyCell;

use chain::{Chain, End, Tail};
use renaming::Moved;
use spare::Spare;
use wavetune_sim::gcn::{Opcode, Reg, Value};

use crate::Verdict;
use crate::gcn::analysis::{Liveness, Loops, VectorLiveness};
use crate::gcn::context::Context;
use crate::gcn::ir::{Function, Item, Point};
use crate::gcn::models::Hardware;

pub(super) fn run(function: &mut Function<'_>, context: &mut Context<'_, '_>) {
    if function.is_kernel && function.names_its_registers() {
        defer_tails(function, context);
        straight::run(function, context);
    }
}

fn defer_tails(function: &mut Function<'_>, context: &mut Context<'_, '_>) {
    let loops = LazyCell::new(|| Loops::new(function));
    let live = LazyCell::new(|| (Liveness::new(function), VectorLiveness::new(function)));
    let spare = LazyCell::new(|| Spare::new(function, context.setting));
    let (mut plans, mut resources, mut next) = (Vec::new(), function.resources, Some(Function::ENTRY));
    while let Some(block) = next {
        next = function[block].next();
        let Some(chain) = Chain::from(function, block, context.setting) else { continue };
        let origin = chain.tails[0].guard.outer.branch(function).item.origin();
        let visits = context.sampled(chain.tails[0].guard.samples(function).1);
        // With no profile, a tail that runs with no lanes must not be able to cost much.
        let guess = || if loops.contains(block) { 0.0 } else { 1.0 };
        let chance = |tail: &Tail| match tail.guard.samples(function) {
            _ if visits.is_none() => {
                let weights =
                    tail.guard.heads(function).into_iter().filter_map(|head| function[head].branch());
                weights.map(|branch| branch.probability.unwrap_or_else(guess)).product()
            }
            (entered, visits) => entered as f64 / (visits + 1) as f64,
        };
        let weigh = |end: &End| saving(function, &chain.tails[..end.tails], end, chance, context.hardware);
        let mut ends: Vec<_> = chain.ends.iter().map(|end| (weigh(end), end)).collect();
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some(&(most, _)) = ends.first() else { continue };
        let (verdict, reason, saving) = match (&chain.blocker, context.choose(origin, most, 0.0)) {
            (Some(_), _) if most <= 0.0 => continue,
            (Some(reason), _) => (Verdict::Blocked, reason.clone(), most),
            (_, (false, reason)) => (Verdict::Kept, reason, most),
            _ => {
                let mut paying = ends.iter().take_while(|(saving, _)| *saving > 0.0 || *saving == most);
                let planned = paying.find_map(|&(saving, end)| {
                    let mut spare = spare.clone();
                    Some((
                        saving,
                        end.clone(),
                        renaming::plan(function, &chain, end, &live, &mut spare)?,
                        spare,
                    ))
                });
                match planned {
                    Some((saving, end, moved, spare)) => {
                        resources = resources.map(|resources| spare.raise(resources));
                        next = Some(end.point.block);
                        plans.push((end, moved));
                        (Verdict::Rewritten, context.choose(origin, saving, 0.0).1, saving)
                    }
                    None => (Verdict::Kept, "the loads need registers that are not free".into(), most),
                }
            }
        };
        let decision = context.record(origin, verdict, reason);
        (decision.saving, decision.visits) = (Some(saving), visits);
    }
    drop((loops, live, spare));
    function.resources = resources;
    plans.into_iter().rev().for_each(|(end, moved)| apply(function, &end, moved));
}

/// The waits that fall together, at the least, less the work that is added.
fn saving(
    function: &Function<'_>,
    tails: &[Tail],
    end: &End,
    chance: impl Fn(&Tail) -> f64,
    hardware: &Hardware<'_>,
) -> f64 {
    let waits = tails.iter().map(&chance).sum::<f64>() + f64::from(end.is_after_load);
    let added = |tail: &Tail| {
        let idle = hardware.without_lanes(tail.items(function).iter().filter_map(Item::inst));
        hardware.scalar(2.0 * f64::from(hardware.costs.turn())) + (1.0 - chance(tail)) * idle
    };
    hardware.stall((waits - 1.0).max(0.0) * f64::from(hardware.machine.l2_latency))
        - tails.iter().map(added).sum::<f64>()
}

fn apply(function: &mut Function<'_>, end: &End, (tails, saved): (Vec<Moved>, Reg)) {
    let (build, exec) = (function.build, Reg::exec(function.target.wave()));
    let copy =
        |to: Reg, from: Reg| build.on_masks([Opcode::SMovB32, Opcode::SMovB64], &[to, from].map(Value::Reg));
    let last = tails[tails.len() - 1].tail.guard.inner;
    let origin = last.branch(function).item.origin();
    let mut deferred = vec![Item::new(copy(saved, exec), None, origin)];
    for Moved { tail, mask, loads, copies, renamed } in tails {
        let (region, origin) = (tail.guard.inner.region, tail.guard.inner.branch(function).item.origin());
        let items = function.items_mut(region);
        for (index, inst) in loads.into_iter().chain(renamed) {
            items[index] = items[index].replaced_by(inst);
        }
        let cut = Point { block: region, index: tail.start };
        function.unpair_delays(function.end_of(region));
        function.unpair_delays(cut);
        deferred.push(Item::new(copy(exec, mask), None, origin));
        deferred.extend(function.items_mut(region).drain(cut.index..));
        function.insert(cut, origin, copies);
        if mask != saved {
            // Whichever skip is taken leaves no lanes in it.
            for head in tail.guard.heads(function) {
                function.insert(function.end_of(head), origin, [copy(mask, exec)]);
            }
        }
    }
    if end.has_last_mask {
        // Other branches may lead to the join too.
        let block = function.add_block(last.region, deferred);
        function.continue_at(last.region, block);
        function.continue_at(block, last.join);
        function.retarget(last.block, block);
    } else {
        deferred.push(Item::new(copy(exec, saved), None, origin));
        function.unpair_delays(end.point);
        function.items_mut(end.point.block).splice(end.point.index..end.point.index, deferred);
    }
}
