//! The registers whose values may still be read.

use std::collections::BTreeSet;

use wavetune_sim::r600::ir::{Exit, Graph, Inst};

use super::{Effects, RegSet, Shape};

/// What is live after each block's exit.
pub fn live_out(graph: &Graph) -> Vec<RegSet> {
    let shape = Shape::of(graph);
    let mut out = vec![RegSet::default(); graph.blocks.len()];
    let mut stale: BTreeSet<usize> = (0..shape.order.len()).collect();
    while let Some(rank) = stale.pop_last() {
        let id = shape.order[rank];
        let block = &graph.blocks[id];
        let mut live = live_before_exit(block.exit, out[id]);
        block.insts.iter().rev().for_each(|inst| live = live_before(inst, live));
        stale.extend(
            shape.predecessors[id].iter().filter(|&&from| out[from].add(&live)).map(|&from| shape.rank[from]),
        );
    }
    out
}

pub fn live_before_exit(exit: Exit, mut live: RegSet) -> RegSet {
    if let Exit::Branch { condition, .. } = exit {
        live.set(condition, true);
    }
    live
}

pub fn live_before(inst: &Inst, mut live: RegSet) -> RegSet {
    inst.writes().for_each(|reg| live.set(reg, false));
    live.add(&Effects::of(inst).reads);
    live
}
