//! Finds the loops, as strongly connected components, and numbers the blocks in the order of their layout.

use std::ops::Range;

use hashbrown::HashSet;
use wavetune_sim::Error;
use wavetune_sim::r600::ir::{BlockId, Graph, Inst, MAX_STACK, Resources, components};

use crate::r600::analysis::Shape;
use crate::r600::tree::Label;

/// A tangle of jumps can nest thousands of cycles. From this depth on, all those in a loop become one.
const MAX_NEST: u32 = 12;

/// A loop, or the whole function. Its items are in topological order, but for jumps back to its entries.
pub struct Region {
    pub items: Vec<Item>,
    pub entries: Vec<Label>,
    pub span: Range<Label>,
    /// The loops around its items.
    pub depth: u32,
}

pub enum Item {
    Block(Label),
    Loop(Region),
}

impl Item {
    pub fn span(&self) -> Range<Label> {
        match self {
            Item::Block(id) => *id..id + 1,
            Item::Loop(region) => region.span.clone(),
        }
    }

    /// Its entry, unless it has several.
    pub fn entry(&self) -> Option<Label> {
        match self {
            Item::Block(id) => Some(*id),
            Item::Loop(region) => (region.entries.len() == 1).then(|| region.entries[0]),
        }
    }
}

struct Layout<'a> {
    graph: &'a Graph,
    shape: Shape,
    kernel: &'a str,
    placed: Vec<BlockId>,
    labels: Vec<Label>,
}

/// The reachable blocks, renumbered, and their loops.
pub fn lay_out(graph: &Graph, kernel: &str) -> Result<(Graph, Region), Error> {
    let (shape, labels) = (Shape::of(graph), vec![0; graph.blocks.len()]);
    let order = shape.order.clone();
    let mut layout = Layout { graph, shape, kernel, placed: Vec::new(), labels };
    let whole = layout.region(&order, &HashSet::from([0]), 0)?;
    let mut blocks: Vec<_> = layout.placed.iter().map(|&id| graph.blocks[id].clone()).collect();
    blocks.iter_mut().flat_map(|block| block.exit.targets_mut()).for_each(|to| *to = layout.labels[*to]);
    Ok((Graph { blocks }, whole))
}

impl Layout<'_> {
    fn region(
        &mut self,
        blocks: &[BlockId],
        entries: &HashSet<BlockId>,
        depth: u32,
    ) -> Result<Region, Error> {
        if depth > MAX_STACK {
            Resources { stack: depth, ..Resources::default() }.check(self.kernel)?;
        }
        let (graph, shape) = (self.graph, &self.shape);
        let is_kept =
            |from: BlockId, to: BlockId| depth == 0 || !(entries.contains(&to) && shape.retreats(from, to));
        let onward = |from: BlockId| {
            graph.blocks[from].exit.targets().iter().copied().filter(move |&to| is_kept(from, to))
        };
        let is_cycle = |part: &[BlockId]| part.len() > 1 || onward(part[0]).any(|to| to == part[0]);
        let parts: Vec<_> =
            components(blocks, onward).into_iter().map(|part| (is_cycle(&part), part)).collect();
        let (start, mut items) = (self.placed.len(), Vec::new());
        for (is_cycle, part) in parts {
            items.push(if is_cycle {
                let inner = self.entries(&part, entries, depth);
                Item::Loop(self.region(&part, &inner, depth + 1)?)
            } else {
                self.labels[part[0]] = self.placed.len();
                self.placed.push(part[0]);
                Item::Block(self.labels[part[0]])
            });
        }
        let mut entries: Vec<_> = entries.iter().map(|&id| self.labels[id]).collect();
        entries.sort_unstable();
        Ok(Region { items, entries, span: start..self.placed.len(), depth })
    }

    /// The blocks at which an iteration of a loop can start.
    fn entries(&self, blocks: &[BlockId], outer: &HashSet<BlockId>, depth: u32) -> HashSet<BlockId> {
        let inside: HashSet<_> = blocks.iter().copied().collect();
        // Lanes wait for each other only where a loop ends, which a barrier relies on.
        let has_barrier =
            || blocks.iter().any(|&id| self.graph.blocks[id].insts.iter().any(Inst::is_barrier));
        let is_flat = depth + 1 >= MAX_NEST && !has_barrier();
        let is_entry = |&id: &BlockId| {
            let is_entered = self.shape.predecessors[id].iter().any(|from| !inside.contains(from));
            is_entered || outer.contains(&id) || is_flat && self.shape.is_header(id)
        };
        blocks.iter().copied().filter(is_entry).collect()
    }
}
