//! Which branches may divide a wave.
//!
//! A value differs between lanes if it comes from the local id or an LDS atomic, or if it was written
//! while a branch had the lanes apart and they have since met again.

use std::collections::BTreeSet;

use hashbrown::HashSet;
use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};
use wavetune_sim::r600::ir::{BlockId, Exit, Graph, Inst, Lds, Op, Opcode, Reg, reverse_postorder};

use super::{Effects, RegSet, Shape};

/// The blocks that may be visited in search of joins, which is quadratic in a tangle. Past that, every
/// branch counts as divergent.
const MAX_VISITS: usize = 1 << 21;

/// For each block, whether it ends in a branch that may divide a wave.
pub fn divergent_branches(graph: &Graph) -> Vec<bool> {
    let (shape, meetings) = (Shape::of(graph), post_dominators(graph));
    let written: Vec<_> = graph.blocks.iter().map(|block| Effects::of_all(&block.insts).writes).collect();
    let mut divergent = vec![false; graph.blocks.len()];
    let mut at_start = vec![RegSet::default(); graph.blocks.len()];
    (0..3).for_each(|channel| at_start[0].set(Reg::new(0, channel), true));
    let mut stale: BTreeSet<usize> = (0..shape.order.len()).collect();
    let mut visits = 0;
    while let Some(rank) = stale.pop_first() {
        let id = shape.order[rank];
        let block = &graph.blocks[id];
        let at_end = after(&block.insts, at_start[id]);
        let mut spread =
            |to: BlockId, regs: &RegSet| stale.extend(at_start[to].add(regs).then(|| shape.rank[to]));
        block.exit.targets().iter().for_each(|&to| spread(to, &at_end));
        if let Exit::Branch { condition, to, .. } = block.exit
            && at_end.contains(condition)
            && !std::mem::replace(&mut divergent[id], true)
        {
            let meeting = meetings.immediate_dominator(NodeIndex::new(id)).map(NodeIndex::index);
            let [first, second] = to.map(|start| reached(graph, start, meeting));
            visits += first.len() + second.len();
            if visits > MAX_VISITS {
                return vec![true; graph.blocks.len()];
            }
            let mut apart = RegSet::default();
            for &inside in first.union(&second).filter(|&&block| Some(block) != meeting) {
                apart.add(&written[inside]);
            }
            first.intersection(&second).for_each(|&join| spread(join, &apart));
        }
    }
    divergent
}

fn after(insts: &[Inst], mut varying: RegSet) -> RegSet {
    // The address register and the LDS queue carry a value to the next instruction.
    let mut carried = false;
    for inst in insts {
        let (effects, opcode) = (Effects::of(inst), inst.alu().map(|alu| alu.opcode));
        let varies = carried || effects.reads.meets(&varying);
        inst.writes().for_each(|reg| varying.set(reg, false));
        if varies {
            varying.add(&effects.writes);
        }
        carried = match opcode {
            Some(Opcode::Lds(Lds::Atomic { returns, .. })) => returns,
            Some(Opcode::Lds(Lds::Read { .. }) | Opcode::Compute(Op::Mova)) => varies,
            _ => false,
        };
    }
    varying
}

/// The blocks that a lane can reach from `start`, going no further than `end`.
fn reached(graph: &Graph, start: BlockId, end: Option<BlockId>) -> HashSet<BlockId> {
    let onward = |block: BlockId| {
        graph.blocks[block].exit.targets().iter().copied().filter(move |_| Some(block) != end)
    };
    reverse_postorder(start, onward).into_iter().collect()
}

fn post_dominators(graph: &Graph) -> Dominators<NodeIndex> {
    let end = graph.blocks.len();
    let mut reversed = DiGraph::<(), ()>::new();
    (0..=end).for_each(|_| _ = reversed.add_node(()));
    for (id, block) in graph.blocks.iter().enumerate() {
        let targets = if block.exit == Exit::Return { &[end] } else { block.exit.targets() };
        reversed.extend_with_edges(targets.iter().map(|&to| (NodeIndex::new(to), NodeIndex::new(id))));
    }
    simple_fast(&reversed, NodeIndex::new(end))
}
