//! Unstructured code: basic blocks, in which every lane goes its own way.

use hashbrown::HashMap;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Inst, Reg};
use crate::{InstId, LineNumber};

/// An index into [`Graph::blocks`].
pub type BlockId = usize;

/// How a block ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Return,
    Goto(BlockId),
    /// Goes to `to[0]` where the register is not zero, and else to `to[1]`. In a profile, the lanes that
    /// enter are those that go to `to[0]`.
    Branch {
        condition: Reg,
        to: [BlockId; 2],
        site: InstId,
    },
}

impl Exit {
    pub fn targets(&self) -> &[BlockId] {
        match self {
            Exit::Return => &[],
            Exit::Goto(to) => std::slice::from_ref(to),
            Exit::Branch { to, .. } => to,
        }
    }

    pub fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Exit::Return => &mut [],
            Exit::Goto(to) => std::slice::from_mut(to),
            Exit::Branch { to, .. } => to,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub insts: Vec<Inst>,
    pub exit: Exit,
    /// The line of the exit.
    pub line: LineNumber,
}

/// A control-flow graph that starts at block 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    pub blocks: Vec<Block>,
}

impl Graph {
    pub fn insts(&self) -> impl Iterator<Item = Inst> + '_ {
        self.blocks.iter().flat_map(|block| block.insts.iter().copied())
    }

    /// The reachable blocks, each before its successors except along a cycle.
    pub fn order(&self) -> Vec<BlockId> {
        reverse_postorder(0, |block| self.blocks[block].exit.targets().iter().copied())
    }
}

/// The nodes that can be reached from `entry`, in reverse postorder.
pub fn reverse_postorder<I: Iterator<Item = usize>>(
    entry: usize,
    successors: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut seen = hashbrown::HashSet::<usize>::from([entry]);
    let (mut order, mut path) = (Vec::new(), vec![(entry, successors(entry))]);
    while let Some((node, rest)) = path.last_mut() {
        match rest.find(|&next| seen.insert(next)) {
            Some(next) => path.push((next, successors(next))),
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// The strongly connected components of the edges among `nodes`, in topological order. Each keeps the
/// order of `nodes`.
pub fn components<I: Iterator<Item = usize>>(
    nodes: &[usize],
    successors: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    let index: HashMap<usize, NodeIndex> = nodes.iter().map(|&node| (node, graph.add_node(()))).collect();
    for node in nodes {
        graph.extend_with_edges(successors(*node).filter_map(|next| Some((index[node], *index.get(&next)?))));
    }
    let members = |mut component: Vec<NodeIndex>| {
        component.sort_unstable();
        component.into_iter().map(|node| nodes[node.index()]).collect()
    };
    petgraph::algo::kosaraju_scc(&graph).into_iter().rev().map(members).collect()
}
