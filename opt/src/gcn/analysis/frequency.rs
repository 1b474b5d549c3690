//! How often waves ran each block, worked out from the counts on the branches.

use crate::gcn::ir::{BlockId, Function};

pub(crate) struct Frequency {
    blocks: Vec<u64>,
    /// The waves that entered the function.
    pub entries: u64,
}

impl Frequency {
    pub fn new(function: &Function<'_>) -> Frequency {
        let flow = Flow::new(function);
        // What the first branch saw beyond its incoming edges came in at the entry.
        let surplus = |last: BlockId| {
            Some(function[last].branch()?.counts.visits().saturating_sub(flow.counts[last.index()]))
        };
        let entries = flow.entry_chain().last().copied().and_then(surplus).unwrap_or(0);
        flow.entered(entries)
    }

    /// For a function that may have lost the branches that told how often it was entered.
    pub fn with_entries(function: &Function<'_>, entries: u64) -> Frequency {
        Flow::new(function).entered(entries)
    }

    pub fn of(&self, block: BlockId) -> u64 {
        self.blocks.get(block.index()).copied().unwrap_or(0)
    }

    /// The blocks that waves ran, about as they first came to them: in a reverse postorder that takes the
    /// more travelled successor first.
    pub fn arrivals(&self, function: &Function<'_>) -> Vec<BlockId> {
        let (mut is_seen, mut order) = (vec![false; function.block_count()], Vec::new());
        let mut work = vec![(Function::ENTRY, false)];
        while let Some((block, is_done)) = work.pop() {
            if is_done {
                order.push(block);
            } else if !std::mem::replace(&mut is_seen[block.index()], true) {
                work.push((block, true));
                let hot = self.along(function, block, true) > self.along(function, block, false);
                let travelled =
                    [hot, !hot].into_iter().filter(|&taken| self.along(function, block, taken) > 0);
                let next = travelled.filter_map(|taken| function[block].successor(taken));
                work.extend(next.filter(|&to| function.is_laid_out(to)).map(|to| (to, false)));
            }
        }
        order.reverse();
        order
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

impl<'f, 'm> Flow<'f, 'm> {
    /// The visits that come from branches.
    fn new(function: &'f Function<'m>) -> Flow<'f, 'm> {
        let mut flow = Flow { function, counts: vec![0; function.block_count()] };
        for block in function.layout() {
            let Some(branch) = function[block].branch() else { continue };
            for taken in [true, false] {
                if let Some(next) = function[block].successor(taken) {
                    flow.add(next, branch.counts.of(taken));
                }
            }
        }
        flow.pour_along_chains();
        flow
    }

    fn entered(mut self, entries: u64) -> Frequency {
        self.entry_chain().into_iter().for_each(|block| self.add(block, entries));
        Frequency { blocks: self.counts, entries }
    }

    /// The blocks from the entry to the first branch.
    fn entry_chain(&self) -> Vec<BlockId> {
        let chain = std::iter::successors(Some(Function::ENTRY), |&block| self.only_successor(block));
        chain.take(self.function.block_count()).collect()
    }

    fn add(&mut self, block: BlockId, visits: u64) {
        self.counts[block.index()] = self.counts[block.index()].saturating_add(visits);
    }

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
            self.add(next, self.counts[block.index()]);
            waiting[next.index()] -= 1;
            if waiting[next.index()] == 0 {
                ready.push(next);
            }
        }
    }
}
