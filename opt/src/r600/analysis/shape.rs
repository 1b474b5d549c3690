//! The order of a graph's blocks, and the edges into each.

use wavetune_sim::r600::ir::{BlockId, Graph};

pub struct Shape {
    /// The reachable blocks, in reverse postorder.
    pub order: Vec<BlockId>,
    /// Each block's place in that order.
    pub rank: Vec<usize>,
    /// One entry for each edge from a reachable block.
    pub predecessors: Vec<Vec<BlockId>>,
}

impl Shape {
    pub fn of(graph: &Graph) -> Shape {
        let (order, count) = (graph.order(), graph.blocks.len());
        let (mut rank, mut predecessors) = (vec![usize::MAX; count], vec![Vec::new(); count]);
        for (place, &block) in order.iter().enumerate() {
            rank[block] = place;
            graph.blocks[block].exit.targets().iter().for_each(|&to| predecessors[to].push(block));
        }
        Shape { order, rank, predecessors }
    }

    /// Whether an edge closes a cycle.
    pub fn retreats(&self, from: BlockId, to: BlockId) -> bool {
        self.rank[to] <= self.rank[from]
    }

    /// The blocks that close a cycle at this one.
    pub fn latches(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.predecessors[block].iter().copied().filter(move |&from| self.retreats(from, block))
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        self.latches(block).next().is_some()
    }
}
