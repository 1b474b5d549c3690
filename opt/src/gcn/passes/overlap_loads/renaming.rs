//! Keeps each tail's registers apart from those of the code that it moves past.

use wavetune_sim::gcn::{Bank, Inst, Opcode, Operand, Reg, Value};

use super::chain::{Chain, End, Tail, Touched};
use super::spare::Spare;
use crate::gcn::analysis::{Liveness, RegSet, VectorLiveness};
use crate::gcn::ir::{Function, InstExt, Item};

/// What it takes to run one tail later.
pub(super) struct Moved {
    pub tail: Tail,
    /// Where its lanes are kept.
    pub mask: Reg,
    /// The region's loads that get other registers, by index.
    pub loads: Vec<(usize, Inst)>,
    /// What saves its other inputs.
    pub copies: Vec<Inst>,
    /// Its own instructions that get other registers, by index.
    pub renamed: Vec<(usize, Inst)>,
}

/// The tails in order, and where EXEC is kept while they run.
pub(super) fn plan(
    function: &Function<'_>,
    chain: &Chain,
    end: &End,
    (scalars, vectors): &(Liveness, VectorLiveness),
    spare: &mut Spare,
) -> Option<(Vec<Moved>, Reg)> {
    let (saved, exec) = (spare.mask()?, RegSet::of(&[Reg::EXEC]));
    let (mut later, mut moved) = (end.passed, Vec::new());
    // The scalars that a tail must leave alone.
    let mut needed = scalars.at(function, end.point);
    for (number, &tail) in chain.tails[..end.tails].iter().enumerate().rev() {
        let (region, is_last) = (tail.guard.inner.region, number + 1 == end.tails);
        if !is_last {
            later = later.union(chain.gaps[number]);
        }
        let (own, inputs) = effects(tail.items(function));
        let scalar = |set: RegSet| set.without(RegSet::VGPRS).without(exec);
        if scalar(own.written).meets(needed.union(scalars.after(function, region)))
            || scalar(inputs).meets(later.written)
        {
            return None;
        }
        needed = needed.union(inputs);
        let mask = if is_last && end.has_last_mask { saved } else { spare.mask()? };
        let one = Moved { tail, mask, loads: Vec::new(), copies: Vec::new(), renamed: Vec::new() };
        let one = rename(function, one, later, vectors.after(region), spare)?;
        one.copies.iter().for_each(|copy| later.add(copy));
        moved.push(one);
    }
    moved.reverse();
    Some((moved, saved))
}

/// What some code touches, and what it reads before writing.
fn effects(items: &[Item<'_>]) -> (Touched, RegSet) {
    let (mut touched, mut inputs) = (Touched::default(), RegSet::default());
    for inst in items.iter().filter_map(Item::inst) {
        inputs = inputs.union(RegSet::of(inst.reads()).without(touched.written));
        touched.add(inst);
    }
    (touched, inputs)
}

fn rename(
    function: &Function<'_>,
    mut moved: Moved,
    later: Touched,
    live: RegSet,
    spare: &mut Spare,
) -> Option<Moved> {
    let (items, start) = (&function[moved.tail.guard.inner.region].items, moved.tail.start);
    let insts = |range: std::ops::Range<usize>| range.filter_map(|index| Some((index, items[index].inst()?)));
    let (mut own, inputs) = effects(&items[start..]);
    // The loads that nothing touches before the tail land, in effect, within it.
    let (mut loads, mut since) = (Vec::new(), Touched::default());
    for (index, inst) in insts(0..start).rev() {
        let written = RegSet::of(inst.writes());
        if inst.is_plain_load() && !written.meets(since.read.union(since.written)) {
            RegSet::covers(inst).then_some(())?;
            loads.push((index, inst, inst.destination()?));
            own.written = own.written.union(written);
        }
        since.add(inst);
    }
    let clashes =
        own.written.intersection(later.read).union(own.read.union(own.written).intersection(later.written));
    let named = insts(start..items.len()).flat_map(|(_, inst)| inst.all_operands().filter_map(Operand::reg));
    let has_pair = insts(start..items.len()).any(|(_, inst)| inst.dual().is_some());
    let mut moves = Vec::new();
    for group in
        groups(named.chain(loads.iter().map(|load| load.2))).into_iter().filter(|&g| clashes.touches(g))
    {
        if own.written.intersection(live).touches(group) {
            return None;
        }
        // A VOPD pair needs its registers' banks kept, and a tuple its alignment.
        let new = spare.vgprs(group, if has_pair { 4 } else { group.count.min(2) })?;
        let is_saved =
            |(old, _): &(Reg, Reg)| inputs.touches(*old) && !loads.iter().any(|load| load.2.overlaps(*old));
        let copy = |(old, new)| function.build.inst(Opcode::VMovB32, &[new, old].map(Value::Reg));
        moved.copies.extend(group.each().zip(new.each()).filter(is_saved).map(copy));
        moves.push((group, new));
    }
    let to = |reg: Reg| {
        let found = moves.iter().find(|(old, _)| old.overlaps(reg));
        found.map_or(reg, |(old, new)| Reg { first: reg.first - old.first + new.first, ..reg })
    };
    for &(index, inst, _) in loads.iter().filter(|load| to(load.2) != load.2) {
        // A load of half a register keeps the other half.
        (!inst.fills_half()).then_some(())?;
        moved.loads.push((index, inst.with_vgprs(|place, reg| if place == 0 { to(reg) } else { reg })?));
    }
    for (index, inst) in insts(start..items.len()) {
        if inst.all_operands().filter_map(Operand::reg).any(|reg| to(reg) != reg) {
            moved.renamed.push((index, inst.with_vgprs(|_, reg| to(reg))?));
        }
    }
    Some(moved)
}

/// The runs of VGPRs that overlapping operands tie together.
fn groups(regs: impl Iterator<Item = Reg>) -> Vec<Reg> {
    let mut regs: Vec<_> = regs.filter(|reg| reg.bank == Bank::Vector).collect();
    regs.sort();
    regs.dedup_by(|next, group| {
        let is_tied = group.overlaps(*next);
        if is_tied {
            group.count = group.count.max(next.first + next.count - group.first);
        }
        is_tied
    });
    regs
}
