//! Finds the tails that could wait, and the places that they could wait until.

use wavetune_sim::gcn::{Access, Class, Inst, Property};

use super::guard::Guard;
use crate::Param;
use crate::gcn::analysis::RegSet;
use crate::gcn::ir::{BlockId, Function, InstExt, Item, Point};
use crate::gcn::setting::Setting;

/// The most regions in a chain, and the most items that it moves tails past.
const REGIONS: usize = 8;
const REACH: usize = 400;

#[derive(Clone, Copy)]
pub(super) struct Tail {
    pub guard: Guard,
    /// The index of its wait in the region.
    pub start: usize,
}

impl Tail {
    pub fn items<'f, 'm>(self, function: &'f Function<'m>) -> &'f [Item<'m>] {
        &function[self.guard.inner.region].items[self.start..]
    }
}

/// The registers that some code reads and writes.
#[derive(Clone, Copy, Default)]
pub(super) struct Touched {
    pub read: RegSet,
    pub written: RegSet,
}

impl Touched {
    pub fn add(&mut self, inst: &Inst) {
        *self = self.union(Touched { read: RegSet::of(inst.reads()), written: RegSet::of(inst.writes()) });
    }

    pub fn union(self, other: Touched) -> Touched {
        Touched { read: self.read.union(other.read), written: self.written.union(other.written) }
    }
}

/// A place where the first so many tails could run.
#[derive(Clone)]
pub(super) struct End {
    pub point: Point,
    pub tails: usize,
    /// Whether it comes after a later load, and not where the last of them ends.
    pub is_after_load: bool,
    /// Whether EXEC there is that of the last of them.
    pub has_last_mask: bool,
    /// What is touched between the last of them and this place.
    pub passed: Touched,
}

pub(super) struct Chain {
    pub tails: Vec<Tail>,
    /// What is touched between each tail and the next.
    pub gaps: Vec<Touched>,
    pub ends: Vec<End>,
    /// Why only the source could move the first tail, if that is so.
    pub blocker: Option<String>,
    passed: Touched,
    stores: bool,
    budget: usize,
}

impl Chain {
    /// The chain that starts at a block's skip.
    pub fn from(function: &Function<'_>, block: BlockId, setting: &Setting<'_>) -> Option<Chain> {
        let longest = setting.whole(Param::OverlapTail) as usize;
        let first = tail(function, Guard::at(function, block)?, longest)?;
        let store = first.items(function).iter().find(|item| item.inst().is_some_and(is_global_store));
        let blocker = store.map(|store| {
            format!(
                "`{}` on line {} may alias the next load, which therefore waits; in the source, load first and store after",
                store.text(),
                store.origin().line
            )
        });
        let mut chain = Chain {
            tails: Vec::new(),
            gaps: Vec::new(),
            ends: Vec::new(),
            blocker,
            passed: Touched::default(),
            stores: false,
            budget: REACH,
        };
        chain.push(function, first).and_then(|()| chain.follow(function, first.guard, longest));
        Some(chain)
    }

    /// Adds a tail, and follows it to the end of its guard.
    fn push(&mut self, function: &Function<'_>, tail: Tail) -> Option<()> {
        if !self.tails.is_empty() {
            self.gaps.push(std::mem::take(&mut self.passed));
        }
        self.tails.push(tail);
        self.stores |= tail.items(function).iter().filter_map(Item::inst).any(Inst::may_store);
        self.pass_blocks(function, &tail.guard.inner_joins(function))?;
        if let tails @ 2.. = self.tails.len() {
            let (block, has_last_mask) = (tail.guard.outer.join, !tail.guard.is_nested());
            let labels = function[block]
                .items
                .iter()
                .take_while(|item| item.inst().is_none() && !item.is_inline_asm());
            let point = Point { block, index: labels.count() };
            self.ends.push(End { point, tails, is_after_load: false, has_last_mask, passed: self.passed });
        }
        Some(())
    }

    fn follow(&mut self, function: &Function<'_>, mut guard: Guard, longest: usize) -> Option<()> {
        for _ in 1..=REGIONS {
            let mut block = guard.is_closed(function).then_some(guard.outer.join)?;
            self.pass_unguarded(function, block)?;
            while let Some(next) = function.sequel(block) {
                block = next;
                self.pass_unguarded(function, block)?;
            }
            guard = Guard::at(function, block)?;
            self.pass_blocks(function, &guard.heads(function)[1..])?;
            let is_movable = |tail: &Tail| {
                self.blocker.is_some()
                    || !tail.items(function).iter().filter_map(Item::inst).any(is_global_store)
            };
            let (items, tail) =
                (&function[guard.inner.region].items, tail(function, guard, longest).filter(is_movable));
            // A load may wait for its own address.
            let waits_end = tail.map_or(0, |tail| tail.start);
            for (index, item) in items[..tail.map_or(items.len(), |tail| tail.start)].iter().enumerate() {
                self.pass(item, index < waits_end)?;
            }
            match tail {
                Some(tail) => self.push(function, tail)?,
                None => self.pass_blocks(function, &guard.inner_joins(function))?,
            }
        }
        None
    }

    /// No tail may stop in these, as a wave may skip them.
    fn pass_blocks(&mut self, function: &Function<'_>, blocks: &[BlockId]) -> Option<()> {
        blocks.iter().flat_map(|&block| &function[block].items).try_for_each(|item| self.pass(item, false))
    }

    fn pass_unguarded(&mut self, function: &Function<'_>, block: BlockId) -> Option<()> {
        let (mut clause, count) = (0usize, self.ends.len());
        for (index, item) in function[block].items.iter().enumerate() {
            self.pass(item, false)?;
            let Some(inst) = item.inst() else { continue };
            clause = inst.clause_length().unwrap_or(clause.saturating_sub(1));
            if inst.is_plain_load() && clause == 0 {
                let (point, tails) = (Point { block, index: index + 1 }, self.tails.len());
                // Of two places in one block, the later is the better.
                self.ends.truncate(count + 1);
                self.ends.insert(
                    count,
                    End { point, tails, is_after_load: true, has_last_mask: false, passed: self.passed },
                );
            }
        }
        Some(())
    }

    /// Moves the tails past an item, if that is safe and useful.
    fn pass(&mut self, item: &Item<'_>, may_wait: bool) -> Option<()> {
        self.budget = self.budget.checked_sub(1).filter(|_| !item.is_inline_asm())?;
        let Some(inst) = item.inst() else { return Some(()) };
        let is_free = match (inst.class(), inst.wait()) {
            // A fence on LDS is nothing but such a wait.
            (_, Some(wait)) => (wait.load.is_none() || may_wait) && !(self.stores && wait.lds.is_some()),
            (Class::Lds(Access::Load), _) => !self.stores && inst.is_lane_wise(),
            (Class::ScalarMemory(Access::Load), _) => inst.operands().len() > 1 && inst.is_plain_access(),
            _ => inst.only_computes() || inst.is_plain_load() || inst.clause_length().is_some(),
        };
        is_free.then(|| self.passed.add(inst))
    }
}

fn tail(function: &Function<'_>, guard: Guard, longest: usize) -> Option<Tail> {
    let items = &function[guard.inner.region].items;
    let position = |from: usize, test: fn(&Inst) -> bool| {
        (from..items.len()).find(|&index| items[index].inst().is_some_and(test))
    };
    let load = items.iter().rposition(|item| item.inst().is_some_and(InstExt::is_plain_load))?;
    let tail = Tail { guard, start: position(load, |inst| inst.load_limit().is_some())? };
    // The wait must be for ordinary loads alone.
    let is_ordinary = |inst: &Inst| !inst.is_vmem() || inst.is_plain_load();
    let can_wait = |inst: &Inst| match inst.class() {
        Class::Vector(_) | Class::Lds(Access::Store) => {
            inst.is_lane_wise() && !inst.has(Property::LaneDependent)
        }
        Class::Scalar => inst.only_computes() && !inst.is_pc_relative(),
        class => class == Class::Wait || inst.is_padding() || is_global_store(inst),
    };
    let insts = || tail.items(function).iter().filter_map(Item::inst);
    let is_movable = items[..tail.start].iter().filter_map(Item::inst).all(is_ordinary)
        && !items.iter().any(Item::is_inline_asm)
        && insts().all(|inst| can_wait(inst) && RegSet::covers(inst));
    (is_movable && insts().filter(|inst| !inst.is_padding()).count() <= longest).then_some(tail)
}

fn is_global_store(inst: &Inst) -> bool {
    inst.class() == Class::VectorMemory(Access::Store)
}
