//! The skips that guard one block.

use crate::gcn::ir::{BlockId, Function, InstExt};
use crate::gcn::models::SkipSite;

/// The most ifs around one region.
const DEPTH: usize = 4;

/// An if, or several with nothing but straight code between them. Their blocks follow one another in the layout.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub outer: SkipSite,
    /// The one whose region is the guarded block.
    pub inner: SkipSite,
}

impl Guard {
    /// The one that starts with a block's skip, if nothing else leads into it.
    pub fn at(function: &Function<'_>, block: BlockId) -> Option<Guard> {
        let skip = |block| {
            let skip = SkipSite::at(function, block)?;
            let is_in_line = !skip.is_out_of_line && function[block].falls_through();
            (is_in_line && !skip.is_inline_asm(function) && function[skip.region].predecessors().len() == 1)
                .then_some(skip)
        };
        let skips: Vec<_> =
            std::iter::successors(skip(block), |outer| skip(outer.region)).take(DEPTH).collect();
        let guard = Guard { outer: *skips.first()?, inner: *skips.last()? };
        let mut last = guard.inner.region;
        for sharers in skips.chunk_by(|outer, inner| outer.join == inner.join).rev() {
            let (join, before) = (sharers[0].join, &function[last]);
            let is_closed = skips.len() == 1 || function[join].predecessors().len() == 1 + sharers.len();
            (is_closed && before.falls_through() && before.branch().is_none() && before.next() == Some(join))
                .then_some(())?;
            last = join;
        }
        (!function[guard.inner.region].insts().any(InstExt::writes_exec)).then_some(guard)
    }

    pub fn is_nested(self) -> bool {
        self.outer.block != self.inner.block
    }

    /// Whether every way to its end passes through its start.
    pub fn is_closed(self, function: &Function<'_>) -> bool {
        self.is_nested() || function[self.outer.join].predecessors().len() == 2
    }

    /// The blocks that end in its skips.
    pub fn heads(self, function: &Function<'_>) -> Vec<BlockId> {
        between(function, self.outer.block, self.inner.region)
    }

    /// The joins within it.
    pub fn inner_joins(self, function: &Function<'_>) -> Vec<BlockId> {
        between(function, self.inner.join, self.outer.join)
    }

    /// The sampled visits that reached the guarded block, and all of them.
    pub fn samples(self, function: &Function<'_>) -> (u64, u64) {
        (self.inner.samples(function).0, self.outer.samples(function).1)
    }
}

fn between(function: &Function<'_>, first: BlockId, end: BlockId) -> Vec<BlockId> {
    std::iter::successors(Some(first), |&block| function[block].next())
        .take_while(|&block| block != end)
        .collect()
}
