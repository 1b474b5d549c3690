//! Chooses which block falls into which: a heavy matching of blocks to successors, with no cycle.

use petgraph::unionfind::UnionFind;

use crate::gcn::ir::{BlockId, Exit, Function};

/// The most blocks that one exchange may displace.
const DEPTH: usize = 8;
const ROUNDS: usize = 4;

/// A block that could follow another, and the cycles that this saves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub to: BlockId,
    pub gain: f64,
}

pub(super) struct Chains<'f, 'm> {
    function: &'f Function<'m>,
    blocks: &'f [BlockId],
    /// The choices of each block: at most two.
    links: Vec<Vec<Link>>,
    chosen: Vec<Option<Link>>,
    /// The block that has chosen each.
    owners: Vec<Option<BlockId>>,
    /// A block that runs off the end, and so must stay there.
    last: Option<BlockId>,
}

impl<'f, 'm> Chains<'f, 'm> {
    /// Starts from the present layout.
    pub fn new(function: &'f Function<'m>, blocks: &'f [BlockId], links: Vec<Vec<Link>>) -> Self {
        let last =
            blocks.last().copied().filter(|&last| matches!(function[last].exit(), Exit::Off | Exit::Epilog));
        let (chosen, owners) = (vec![None; links.len()], vec![None; links.len()]);
        let mut chains = Chains { function, blocks, links, chosen, owners, last };
        for &block in blocks {
            let link =
                chains.links[block.index()].iter().find(|link| Some(link.to) == function[block].next());
            chains.choose(block, link.copied());
        }
        chains
    }

    /// The best order found. The entry comes first, and chains keep their order.
    pub fn order(mut self) -> Vec<BlockId> {
        for _ in 0..ROUNDS {
            let choices = self.blocks.iter().flat_map(|&block| [(block, 0), (block, 1)]);
            if choices.filter(|&(block, choice)| self.exchange(block, choice)).count() == 0 {
                break;
            }
        }
        self.break_cycles();
        self.link_loose_ends();
        let mut positions = vec![0; self.links.len()];
        for (position, block) in self.blocks.iter().enumerate() {
            positions[block.index()] = position;
        }
        let heads = self.blocks.iter().filter(|head| self.owners[head.index()].is_none());
        let mut chains: Vec<Vec<_>> = heads.map(|&head| self.chain_from(head).collect()).collect();
        chains.sort_by_cached_key(|chain| chain.iter().map(|block| positions[block.index()]).min());
        if let Some(index) = chains.iter().position(|chain| chain.last().copied() == self.last) {
            let tail = if index == 0 && chains.len() > 1 {
                Vec::from_iter(chains[0].pop())
            } else {
                chains.remove(index)
            };
            chains.push(tail);
        }
        chains.concat()
    }

    fn chain_from(&self, head: BlockId) -> impl Iterator<Item = BlockId> {
        let next =
            move |block: &BlockId| self.chosen[block.index()].map(|link| link.to).filter(|&to| to != head);
        std::iter::successors(Some(head), next)
    }

    fn gain(&self, block: BlockId) -> f64 {
        self.chosen[block.index()].map_or(0.0, |link| link.gain)
    }

    /// The link's target must be free.
    fn choose(&mut self, block: BlockId, link: Option<Link>) {
        if let Some(old) = std::mem::replace(&mut self.chosen[block.index()], link) {
            self.owners[old.to.index()] = None;
        }
        if let Some(link) = link {
            self.owners[link.to.index()] = Some(block);
        }
    }

    /// Gives a block one of its links. The block that this displaces takes its other link, and so on, as far
    /// as is best. Says whether anything was gained.
    fn exchange(&mut self, block: BlockId, choice: usize) -> bool {
        let link = self.links[block.index()]
            .get(choice)
            .copied()
            .filter(|&link| self.chosen[block.index()] != Some(link));
        let (mut next, mut journal) = (link.map(|link| (block, link)), Vec::new());
        let (mut total, mut best) = (0.0, (1e-6, 0));
        for _ in 0..DEPTH {
            let Some((block, link)) = next else { break };
            let displaced = self.owners[link.to.index()];
            for (changed, link) in
                displaced.map(|other| (other, None)).into_iter().chain([(block, Some(link))])
            {
                total += link.map_or(0.0, |link| link.gain) - self.gain(changed);
                journal.push((changed, self.chosen[changed.index()]));
                self.choose(changed, link);
            }
            if total > best.0 {
                best = (total, journal.len());
            }
            let other_link =
                |other: BlockId| Some((other, *self.links[other.index()].iter().find(|l| l.to != link.to)?));
            next = displaced.and_then(other_link);
        }
        journal.drain(best.1..).rev().for_each(|(block, link)| self.choose(block, link));
        best.1 > 0
    }

    /// Cuts each cycle where that loses least, counting the ways in and out that the cut frees.
    fn break_cycles(&mut self) {
        let mut is_seen = bitvec::bitvec![0; self.links.len()];
        let heads = self.blocks.iter().filter(|head| self.owners[head.index()].is_none());
        heads.flat_map(|&head| self.chain_from(head)).for_each(|block| is_seen.set(block.index(), true));
        for &start in self.blocks {
            if is_seen[start.index()] {
                continue;
            }
            let cycle: Vec<_> = self.chain_from(start).collect();
            cycle.iter().for_each(|block| is_seen.set(block.index(), true));
            let cut = cycle.iter().map(|&block| (self.loss(block), block)).min_by(|a, b| a.0.total_cmp(&b.0));
            cut.into_iter().for_each(|(_, block)| self.choose(block, None));
        }
    }

    fn loss(&self, block: BlockId) -> f64 {
        let Some(link) = self.chosen[block.index()] else { return 0.0 };
        let way_out =
            self.links[block.index()].iter().filter(|other| self.owners[other.to.index()].is_none());
        let free =
            self.function[link.to].predecessors().iter().filter(|from| self.chosen[from.index()].is_none());
        let way_in = free.flat_map(|from| &self.links[from.index()]).filter(|other| other.to == link.to);
        let most = |most: f64, link: &Link| most.max(link.gain);
        link.gain - way_out.fold(0.0, most) - way_in.fold(0.0, most)
    }

    /// Joins chains end to head, best first, where that closes no cycle.
    fn link_loose_ends(&mut self) {
        let (mut chains, mut loose) = (UnionFind::new(self.links.len()), Vec::new());
        for &block in self.blocks {
            match self.chosen[block.index()] {
                Some(link) => drop(chains.union(block.index(), link.to.index())),
                None => loose.extend(
                    self.links[block.index()].iter().filter(|l| l.gain > 0.0).map(|&link| (block, link)),
                ),
            }
        }
        loose.sort_by(|a, b| b.1.gain.total_cmp(&a.1.gain));
        for (block, link) in loose {
            let is_free = self.chosen[block.index()].is_none() && self.owners[link.to.index()].is_none();
            if is_free && chains.union(block.index(), link.to.index()) {
                self.choose(block, Some(link));
            }
        }
    }
}
