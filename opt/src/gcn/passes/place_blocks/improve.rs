//! Improves an order of blocks by swapping neighbouring runs of them.

use crate::gcn::ir::BlockId;

/// The blocks that may be priced, over all the orders that are tried: for each block, and at most.
const BUDGET: (usize, usize) = (4_000, 250_000);

/// The runs `a..b` and `b..c` change places.
type Swap = (usize, usize, usize);

pub(super) struct Improver<'e> {
    /// The edges that are worth making fall through, most travelled first.
    pub edges: &'e [(BlockId, BlockId)],
    /// The blocks from this position on stay there, as the entry does.
    pub end: usize,
    /// The cycles that a swap must save.
    pub least: f64,
}

impl Improver<'_> {
    /// Takes the best swap for each edge in turn, until none helps. Returns the order and its cycles.
    pub fn improve(
        &self,
        mut order: Vec<BlockId>,
        mut cycles: impl FnMut(&[BlockId]) -> f64,
    ) -> (Vec<BlockId>, f64) {
        let mut budget = BUDGET.0.min(BUDGET.1 / order.len());
        let (mut best, mut idle) = (cycles(&order), 0);
        // After the edges comes one turn for moving whole chains.
        for edge in self.edges.iter().map(Some).chain([None]).cycle() {
            if budget == 0 || idle > self.edges.len() {
                break;
            }
            let swaps =
                edge.map_or_else(|| self.chain_moves(&order, budget), |&edge| self.joining(&order, edge));
            let mut chosen = None;
            for &(a, b, c) in swaps.iter().take(budget) {
                order[a..c].rotate_left(b - a);
                let tried = cycles(&order);
                order[a..c].rotate_right(b - a);
                if tried < best - if chosen.is_some() { 0.0 } else { self.least } {
                    (best, chosen) = (tried, Some((a, b, c)));
                }
            }
            budget = budget.saturating_sub(swaps.len().max(1));
            idle = if chosen.is_some() { 0 } else { idle + 1 };
            chosen.into_iter().for_each(|(a, b, c)| order[a..c].rotate_left(b - a));
        }
        (order, best)
    }

    /// The swaps after which `to` follows `from`. For a backward edge they rotate the loop.
    fn joining(&self, order: &[BlockId], (from, to): (BlockId, BlockId)) -> Vec<Swap> {
        let position = |block| order.iter().position(|&other| other == block);
        let Some((after, start)) = position(from).map(|from| from + 1).zip(position(to)) else {
            return Vec::new();
        };
        let swaps: Vec<_> = if start >= after {
            (start + 1..=self.end)
                .map(|c| (after, start, c))
                .chain((1..after).rev().map(|a| (a, after, start)))
                .collect()
        } else {
            (start + 1..after).map(|b| (start, b, after)).collect()
        };
        swaps.into_iter().filter(|&(a, b, c)| 0 < a && a < b && b < c && c <= self.end).collect()
    }

    /// The swaps that cut none of the edges. They change only distances and addresses.
    fn chain_moves(&self, order: &[BlockId], most: usize) -> Vec<Swap> {
        let joined: hashbrown::HashSet<_> = self.edges.iter().copied().collect();
        let is_cut = |&position: &usize| !joined.contains(&(order[position - 1], order[position]));
        let cuts: Vec<_> = (1..self.end).filter(is_cut).chain([self.end]).collect();
        let moves = cuts.windows(2).flat_map(|run| {
            let (start, end) = (run[0], run[1]);
            cuts.iter()
                .filter(move |&&cut| cut < start || cut > end)
                .map(move |&cut| if cut < start { (cut, start, end) } else { (start, end, cut) })
        });
        moves.take(most).collect()
    }
}
