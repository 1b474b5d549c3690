//! The registers whose values may still be read.

use std::collections::BTreeSet;

use wavetune_sim::r600::ir::{Exit, Graph};

use super::{Effects, RegSet, Shape};

/// What is live after each block's exit.
pub fn live_out(graph: &Graph) -> Vec<RegSet> {
    let shape = Shape::of(graph);
    let mut out = vec![RegSet::default(); graph.blocks.len()];
    let mut stale: BTreeSet<usize> = (0..shape.order.len()).collect();
    while let Some(rank) = stale.pop_last() {
        let id = shape.order[rank];
        let (block, mut live) = (&graph.blocks[id], out[id]);
        if let Exit::Branch { condition, .. } = block.exit {
            live.set(condition, true);
        }
        for inst in block.insts.iter().rev() {
            inst.writes().for_each(|reg| live.set(reg, false));
            live.add(&Effects::of(inst).reads);
        }
        stale.extend(
            shape.predecessors[id].iter().filter(|&&from| out[from].add(&live)).map(|&from| shape.rank[from]),
        );
    }
    out
}
