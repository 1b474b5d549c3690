//! Keeps lanes together at the barriers in a loop.

use hashbrown::HashSet;
use wavetune_sim::r600::ir::{Block, BlockId, Exit, Graph, Inst, reverse_postorder};

use crate::r600::analysis::Shape;

/// Makes two loops of one whose header is reached both through a barrier and without. Lanes that go round
/// the short way more often than others then catch up before any reaches the barrier.
pub fn separate_loops(graph: &mut Graph) {
    let shape = Shape::of(graph);
    let has_barrier: Vec<_> =
        graph.blocks.iter().map(|block| block.insts.iter().any(Inst::is_barrier)).collect();
    if !has_barrier.contains(&true) {
        return;
    }
    let mut splits = Vec::new();
    for &header in shape.order.iter().filter(|&&id| !has_barrier[id] && shape.latches(id).count() > 1) {
        let is_inside = |to: &BlockId| !has_barrier[*to] && shape.rank[*to] > shape.rank[header];
        let onward = |id: BlockId| graph.blocks[id].exit.targets().iter().copied().filter(is_inside);
        let short_way: HashSet<_> = reverse_postorder(header, onward).into_iter().collect();
        let (inner, outer): (Vec<_>, Vec<_>) = shape.latches(header).partition(|id| short_way.contains(id));
        if !inner.is_empty() && !outer.is_empty() {
            splits.push((header, inner));
        }
    }
    // The header's code moves to a new block. Inner headers go first, as they may be latches of outer ones.
    let mut moved: Vec<BlockId> = (0..graph.blocks.len()).collect();
    for (header, inner) in splits.into_iter().rev() {
        moved[header] = graph.blocks.len();
        let outer =
            Block { insts: Vec::new(), exit: Exit::Goto(moved[header]), line: graph.blocks[header].line };
        let code = std::mem::replace(&mut graph.blocks[header], outer);
        graph.blocks.push(code);
        for latch in inner {
            let targets = graph.blocks[moved[latch]].exit.targets_mut();
            targets.iter_mut().filter(|to| **to == header).for_each(|to| *to = moved[header]);
        }
    }
}
