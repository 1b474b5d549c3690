//! The same for a wait in straight code, as a join often forces one long before the block's own loads.
//!
//! ```text
//!     s_waitcnt vmcnt(0)                      global_load_dword v0, v[4:5], off
//!     v_mul_f32 v2, s10, v2                   s_waitcnt vmcnt(1)
//!     global_load_dword v0, v[4:5], off       v_mul_f32 v2, s10, v2
//! ```
//!
//! Only waits and arithmetic move, under one EXEC, and only past arithmetic, waits and ordinary loads with which they
//! have no written register in common. The loads keep their order, so a wait allows as many more as it has passed.

use std::collections::BTreeSet;

use wavetune_sim::gcn::rules::Counter;
use wavetune_sim::gcn::{Inst, Wait};

use super::chain::Touched;
use crate::gcn::analysis::{Fact, Pending, RegSet};
use crate::gcn::context::Context;
use crate::gcn::ir::{Function, InstExt, Item, Point};
use crate::{Param, Verdict};

/// The most items from a wait to the load that it moves past.
const REACH: usize = 64;
/// The most moves in a block, as each may shift all the rest of it.
const MOVES: usize = 128;

pub(super) fn run(function: &mut Function<'_>, context: &mut Context<'_, '_>) {
    let waits_then_loads = |block| {
        function[block].insts().skip_while(|inst| inst.load_limit().is_none()).any(Inst::is_plain_load)
    };
    let blocks: Vec<_> = function.layout().filter(|&block| waits_then_loads(block)).collect();
    if blocks.is_empty() {
        return;
    }
    let (starts, longest) =
        (Pending::at_starts(function), context.setting.whole(Param::OverlapTail) as usize);
    let saving = context.hardware.stall(context.hardware.machine.l2_latency.into());
    let mut moved = BTreeSet::new();
    for block in blocks {
        let Some(mut pending) = starts[block.index()] else { continue };
        let (mut index, mut left) = (0, MOVES);
        while let Some(item) = function[block].items.get(index).filter(|_| left > 0) {
            let (point, origin) = (Point { block, index }, item.origin());
            if pending.is_plain
                && item.inst().and_then(Inst::load_limit).is_some()
                && let Some(Sink { moves, .. }) = Sink::plan(function, point, &pending, longest)
                && let (true, reason) = context.choose(origin, saving, 0.0)
            {
                // No hint may count instructions that move. Splitting them adds items, so the plan is made again.
                (index..=index + moves.len())
                    .rev()
                    .for_each(|index| function.unpair_delays(Point { block, index }));
                if let Some(sink) = Sink::plan(function, point, &pending, longest) {
                    sink.apply(function, point);
                    left -= 1;
                    if moved.insert(origin) {
                        context.record(origin, Verdict::Rewritten, reason).saving = Some(saving);
                    }
                    continue;
                }
            }
            function[block].items[index].inst().into_iter().for_each(|inst| pending.step(inst));
            index += 1;
        }
    }
}

/// Which of the items from a wait to the end of the next loads go after them.
struct Sink {
    moves: Vec<bool>,
    loads: u8,
}

impl Sink {
    fn plan(function: &Function<'_>, wait: Point, pending: &Pending, longest: usize) -> Option<Sink> {
        let (mut sink, mut moved) = (Sink { moves: Vec::new(), loads: 0 }, Touched::default());
        let (mut clause, mut users, mut most, mut hint) = (0usize, 0, 0, None);
        for item in function[wait.block].items[wait.index..].iter().take(REACH) {
            (!item.is_inline_asm()).then_some(())?;
            let Some(inst) = item.inst() else {
                sink.moves.push(false);
                continue;
            };
            let (read, written) = (RegSet::of(inst.reads()), RegSet::of(inst.writes()));
            let depends = inst.wait().is_none()
                && (pending.needed_by(inst).is_some()
                    || moved.written.meets(read.union(written))
                    || moved.read.meets(written));
            let computes = inst.only_computes() && !inst.writes_exec() && !inst.is_pc_relative();
            let stays = inst.is_plain_load() || inst.clause_length().is_some() || inst.wait().is_some();
            (RegSet::covers(inst) && (computes || stays && !depends)).then_some(())?;
            if depends {
                moved.add(inst);
                users += 1;
                // A hint goes with the instruction that it stalls.
                hint.into_iter().for_each(|index: usize| sink.moves[index] = true);
            }
            hint = inst.delay().map(|_| sink.moves.len());
            most = most.max(inst.load_limit().unwrap_or(0));
            sink.moves.push(depends || inst.load_limit().is_some());
            sink.loads += u8::from(inst.is_plain_load());
            clause = inst.clause_length().unwrap_or(clause.saturating_sub(1));
            if sink.loads > 0 && clause == 0 {
                // A wait with no user may be a fence.
                let fits = most + sink.loads < Counter::Load.capacity(function.target);
                return (fits && (1..=longest).contains(&users)).then_some(sink);
            }
        }
        None
    }

    fn apply(&self, function: &mut Function<'_>, wait: Point) {
        let (build, span) = (function.build, wait.index..wait.index + self.moves.len());
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (item, &moves) in function[wait.block].items[span.clone()].iter().cloned().zip(&self.moves) {
            let Some(both) = item.inst().and_then(Inst::wait).filter(|_| moves) else {
                if moves { &mut after } else { &mut before }.push(item);
                continue;
            };
            let others = build.waits(Wait { load: None, ..both });
            before.extend(others.into_iter().map(|inst| Item::new(inst, None, item.origin())));
            let loads = Wait { load: both.load.map(|limit| limit + self.loads), ..Wait::default() };
            after.extend(build.waits(loads).into_iter().map(|inst| item.replaced_by(inst)));
        }
        function.items_mut(wait.block).splice(span, before.into_iter().chain(after));
    }
}
