//! Takes the branches that decide nothing out of a graph.

use wavetune_sim::r600::ir::{Block, BlockId, Exit, Graph};

use crate::r600::analysis::Shape;

/// Leaves the blocks that it drops in place, unreachable.
pub fn run(graph: &mut Graph) {
    bypass_empty_blocks(graph);
    join_sequences(graph);
}

/// Also joins the returns, and drops a branch whose two sides are the same.
fn bypass_empty_blocks(graph: &mut Graph) {
    let shape = Shape::of(graph);
    let mut onward: Vec<BlockId> = (0..graph.blocks.len()).collect();
    let mut end = None;
    for &id in shape.order.iter().rev() {
        let block = &mut graph.blocks[id];
        block.exit.targets_mut().iter_mut().for_each(|to| *to = onward[*to]);
        if let Exit::Branch { to: [yes, no], .. } = block.exit
            && yes == no
        {
            block.exit = Exit::Goto(yes);
        }
        // An empty header keeps its loop apart from the one inside it.
        if block.insts.is_empty() && !shape.is_header(id) {
            match block.exit {
                Exit::Goto(to) => onward[id] = to,
                Exit::Return => onward[id] = *end.get_or_insert(id),
                Exit::Branch { .. } => {}
            }
        }
    }
}

fn join_sequences(graph: &mut Graph) {
    let shape = Shape::of(graph);
    for &id in &shape.order {
        while let Exit::Goto(next) = graph.blocks[id].exit
            && next != 0
            && shape.predecessors[next].len() == 1
        {
            let gone = Block { insts: Vec::new(), exit: Exit::Return, line: graph.blocks[next].line };
            let Block { insts, exit, line } = std::mem::replace(&mut graph.blocks[next], gone);
            let block = &mut graph.blocks[id];
            block.insts.extend(insts);
            (block.exit, block.line) = (exit, line);
        }
    }
}
