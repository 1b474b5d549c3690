//! How often waves ran each block, worked out from the counts on the branches.

use crate::gcn::ir::{BlockId, Function};

pub(crate) struct Frequency(Vec<u64>);

impl Frequency {
    pub fn new(function: &Function<'_>) -> Frequency {
        let mut flow = Flow { function, counts: vec![0; function.block_count()] };
        for block in function.layout() {
            let Some(branch) = function[block].branch() else { continue };
            for taken in [true, false] {
                if let Some(next) = function[block].successor(taken) {
                    flow.counts[next.index()] =
                        flow.counts[next.index()].saturating_add(branch.counts.of(taken));
                }
            }
        }
        flow.pour_along_chains();
        // What the first branch saw beyond its incoming edges came in at the entry.
        let chain = std::iter::successors(Some(Function::ENTRY), |&block| flow.only_successor(block));
        let chain: Vec<_> = chain.take(function.block_count()).collect();
        if let Some((branch, last)) = chain.last().and_then(|&last| Some((function[last].branch()?, last))) {
            let entries = branch.counts.visits().saturating_sub(flow.counts[last.index()]);
            chain.iter().for_each(|block| {
                flow.counts[block.index()] = flow.counts[block.index()].saturating_add(entries)
            });
        }
        Frequency(flow.counts)
    }

    pub fn of(&self, block: BlockId) -> u64 {
        self.0.get(block.index()).copied().unwrap_or(0)
    }

    /// The visits to one edge out of a block.
    pub fn along(&self, function: &Function<'_>, block: BlockId, taken: bool) -> u64 {
        function[block].branch().map_or(self.of(block), |branch| branch.counts.of(taken))
    }
}

struct Flow<'f, 'm> {
    function: &'f Function<'m>,
    counts: Vec<u64>,
}

impl Flow<'_, '_> {
    fn only_successor(&self, block: BlockId) -> Option<BlockId> {
        self.function[block].successor(false).filter(|_| self.function[block].branch().is_none())
    }

    /// Passes each count on through the blocks that have no branch, in topological order.
    fn pour_along_chains(&mut self) {
        let mut waiting = vec![0u32; self.counts.len()];
        for next in self.function.layout().filter_map(|block| self.only_successor(block)) {
            waiting[next.index()] += 1;
        }
        let mut ready: Vec<_> = self.function.layout().filter(|block| waiting[block.index()] == 0).collect();
        while let Some(block) = ready.pop() {
            let Some(next) = self.only_successor(block) else { continue };
            self.counts[next.index()] = self.counts[next.index()].saturating_add(self.counts[block.index()]);
            waiting[next.index()] -= 1;
            if waiting[next.index()] == 0 {
                ready.push(next);
            }
        }
    }
}
