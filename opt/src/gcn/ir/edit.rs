//! Every change to a function's edges and layout.

use wavetune_sim::LineNumber;
use wavetune_sim::gcn::Condition;

use super::{Block, BlockId, Branch, Counts, Exit, Function, Item, Point, inverse, mnemonic};

impl<'m> Function<'m> {
    pub fn items_mut(&mut self, block: BlockId) -> &mut Vec<Item<'m>> {
        &mut self.block_mut(block).items
    }

    pub fn counts_mut(&mut self, block: BlockId) -> Option<&mut Counts> {
        self.block_mut(block).branch.as_mut().map(|branch| &mut branch.counts)
    }

    /// Gives a block a conditional branch, in place of any that it has.
    pub fn set_branch(&mut self, block: BlockId, condition: Condition, target: BlockId, counts: Counts) {
        let text = format!("{} {}", mnemonic(condition), self.label(target));
        let old = self[block].branch.as_ref();
        let item = self.in_place_of(old.map(|old| &old.item), &text, self[block].last_line());
        let is_folded = old.is_some_and(|old| old.is_folded || !old.tests_exec());
        self.rewire(block, |block| {
            block.branch = Some(Branch { item, condition, target, counts, is_folded })
        });
    }

    /// Deletes a block's conditional branch, so that it always goes the one way.
    pub fn decide_branch(&mut self, block: BlockId, taken: bool) {
        let Some(branch) = self[block].branch.clone() else { return };
        self.rewire(block, |block| {
            (block.branch, block.had_skip) = (None, branch.tests_exec());
            block.items.append(&mut block.between);
        });
        if taken {
            let text = format!("s_branch {}", self.label(branch.target));
            let jump = self.in_place_of(Some(&branch.item), &text, branch.item.number());
            self.set_exit(block, Exit::Jump(jump, branch.target));
        } else {
            self.leave_gap(block, &branch.item);
        }
    }

    /// Sends a block to `to` when no branch is taken, with a jump only if the layout needs one.
    pub fn continue_at(&mut self, block: BlockId, to: BlockId) {
        if self[block].next == Some(to) {
            self.set_exit(block, Exit::Fall(to));
        } else if !matches!(self[block].exit, Exit::Jump(_, old) if old == to) {
            let text = format!("s_branch {}", self.label(to));
            let jump = self.instruction(&text, self[block].last_line());
            self.set_exit(block, Exit::Jump(jump, to));
        }
    }

    /// Fits a block's branches to the layout, inverting its condition if that saves a jump.
    pub fn settle(&mut self, block: BlockId) {
        let (Exit::Fall(to) | Exit::Jump(_, to)) = self[block].exit else { return };
        match self[block].successor(true) {
            Some(target) if Some(target) == self[block].next && target != to => self.invert(block),
            _ => self.continue_at(block, to),
        }
    }

    /// Swaps the successor that a block branches to with the one that it otherwise goes to.
    pub fn invert(&mut self, block: BlockId) {
        let (Exit::Fall(to) | Exit::Jump(_, to)) = self[block].exit else { return };
        let Some(branch) = self[block].branch.clone() else { return };
        let counts = Counts { taken: branch.counts.fallen, fallen: branch.counts.taken };
        self.set_branch(block, inverse(branch.condition), to, counts);
        self.continue_at(block, branch.target);
    }

    /// Adds a block after another. The caller must give it an exit, and settle the one before.
    pub fn add_block(&mut self, after: BlockId, items: Vec<Item<'m>>) -> BlockId {
        let block = BlockId(self.blocks.len() as u32);
        self.blocks.push(Block { items, ..Block::new() });
        self.link_after(block, after);
        block
    }

    /// Ends a block at a point. The rest, with its branches, becomes the block that is returned.
    pub fn split(&mut self, point: Point) -> BlockId {
        let items = self.items_mut(point.block).split_off(point.index);
        let rest = self.add_block(point.block, items);
        let mut moved = Block::new();
        self.rewire(point.block, |block| {
            moved.branch = block.branch.take();
            moved.between = std::mem::take(&mut block.between);
            moved.exit = std::mem::replace(&mut block.exit, Exit::Fall(rest));
        });
        self.rewire(rest, |block| {
            (block.branch, block.between, block.exit) = (moved.branch, moved.between, moved.exit)
        });
        rest
    }

    /// Moves a block in the layout. The caller must settle the blocks that get a new neighbour.
    pub fn move_after(&mut self, block: BlockId, after: BlockId) {
        self.unlink(block);
        self.link_after(block, after);
    }

    /// Drops the instructions of a block that nothing reaches any more. Its other lines stay.
    pub fn prune(&mut self, block: BlockId) {
        let (Some(previous), Some(next)) = (self[block].previous, self[block].next) else { return };
        if !self[block].predecessors.is_empty() {
            return;
        }
        let is_kept =
            |item: &&Item<'m>| item.inst().is_none() && item.line().is_some() && !item.is_epilog_return();
        let kept: Vec<_> = self[block].all_items().filter(is_kept).cloned().collect();
        self.rewire(block, |block| (block.items, block.branch, block.exit) = (Vec::new(), None, Exit::End));
        self.items_mut(next).splice(..0, kept);
        self.unlink(block);
        self.settle(previous);
    }

    /// A new instruction that takes over the line number and the comment of an old one.
    pub fn in_place_of(&self, old: Option<&Item<'m>>, text: &str, number: LineNumber) -> Item<'m> {
        let number = old.map_or(number, Item::number);
        match old.and_then(lasting_comment) {
            Some(comment) => self.instruction(&format!("{text} {comment}"), number),
            None => self.instruction(text, number),
        }
    }

    /// The comment of a deleted instruction, as a line of its own.
    pub fn comment_of(&self, old: &Item<'m>) -> Option<Item<'m>> {
        lasting_comment(old).map(|comment| self.instruction(comment, old.number()))
    }

    pub(super) fn block_mut(&mut self, block: BlockId) -> &mut Block<'m> {
        self.edits += 1;
        &mut self.blocks[block.index()]
    }

    fn set_exit(&mut self, block: BlockId, exit: Exit<'m>) {
        if let Some(old) = self[block].jump().cloned() {
            self.leave_gap(block, &old);
        }
        self.rewire(block, |block| block.exit = exit);
    }

    fn leave_gap(&mut self, block: BlockId, old: &Item<'m>) {
        let comment = self.comment_of(old);
        self.items_mut(block).extend(comment.into_iter().chain([Item::Gap { was_alu: false }]));
    }

    /// Changes a block's branches, and keeps its successors' lists of predecessors in step.
    fn rewire(&mut self, block: BlockId, change: impl FnOnce(&mut Block<'m>)) {
        for successor in self[block].successors() {
            let list = &mut self.block_mut(successor).predecessors;
            if let Some(position) = list.iter().rposition(|&other| other == block) {
                list.swap_remove(position);
            }
        }
        change(self.block_mut(block));
        for successor in self[block].successors() {
            self.block_mut(successor).predecessors.push(block);
        }
    }

    /// A name to branch to, made up if the block has none.
    fn label(&mut self, block: BlockId) -> Box<str> {
        if let Some(label) = &self[block].label {
            return label.clone();
        }
        let label: Box<str> = format!("{}{}", self.label_prefix, block.0).into();
        let item = Item::new(&format!("{label}:"), self.target, LineNumber(0));
        let block = self.block_mut(block);
        let lead = block.items.iter().take_while(|item| item.inst().is_none() && item.line().is_some());
        let index = lead.enumerate().filter(|(_, item)| item.alignment().is_some()).last();
        block.items.insert(index.map_or(0, |(index, _)| index + 1), item);
        block.label.insert(label).clone()
    }

    fn unlink(&mut self, block: BlockId) {
        let (previous, next) = (self.block_mut(block).previous.take(), self.block_mut(block).next.take());
        if let Some(previous) = previous {
            self.block_mut(previous).next = next;
        }
        if let Some(next) = next {
            self.block_mut(next).previous = previous;
        }
    }

    fn link_after(&mut self, block: BlockId, after: BlockId) {
        let next = self.block_mut(after).next.replace(block);
        (self.block_mut(block).previous, self.block_mut(block).next) = (Some(after), next);
        if let Some(next) = next {
            self.block_mut(next).previous = Some(block);
        }
    }
}

/// A hint holds only for the branch that it was written on.
fn lasting_comment<'i>(item: &'i Item<'_>) -> Option<&'i str> {
    item.comment().filter(|_| item.hint().is_none())
}
