//! `s_delay_alu` can stall two instructions, and finds the second by counting. Before the count changes,
//! each is given a hint of its own.

use crate::gcn::ir::{Function, Item, Point};

const DEPENDENCIES: [&str; 12] = [
    "NO_DEP",
    "VALU_DEP_1",
    "VALU_DEP_2",
    "VALU_DEP_3",
    "VALU_DEP_4",
    "TRANS32_DEP_1",
    "TRANS32_DEP_2",
    "TRANS32_DEP_3",
    "FMA_ACCUM_CYCLE_1",
    "SALU_CYCLE_1",
    "SALU_CYCLE_2",
    "SALU_CYCLE_3",
];
/// The most instructions from a hint to its second target.
const REACH: usize = 8;

/// Splits each hint that counts across a point. Items before the point keep their places.
pub(crate) fn unpair_delays(function: &mut Function<'_>, point: Point) {
    split_hints(function, point, true);
}

/// As [`unpair_delays`], and drops the stalls of the instruction at the point.
pub(super) fn forget_delays(function: &mut Function<'_>, point: Point) {
    split_hints(function, point, false);
    let items = function.items_mut(point.block);
    if let Some(item) = items[..point.index].iter_mut().rfind(|item| item.inst().is_some())
        && fields(item).is_some()
    {
        *item = Item::Gap { was_alu: false };
    }
}

fn split_hints(function: &mut Function<'_>, point: Point, keeps_own: bool) {
    let is_inst = |function: &Function<'_>, index: usize| function[point.block].items[index].inst().is_some();
    let earlier: Vec<_> =
        (0..point.index).rev().filter(|&index| is_inst(function, index)).take(REACH).collect();
    for index in earlier {
        let hint = function[point.block].items[index].clone();
        let Some((first, skip, second)) = fields(&hint).filter(|&(_, skip, second)| skip > 0 && second > 0)
        else {
            continue;
        };
        let length = function[point.block].items.len();
        let target =
            (index + 1..length).filter(|&index| is_inst(function, index)).nth(skip).unwrap_or(length);
        if target < point.index {
            continue;
        }
        let single = |dependency: usize| {
            let name = DEPENDENCIES.get(dependency).unwrap_or(&DEPENDENCIES[0]);
            function.instruction(&format!("s_delay_alu instid0({name})"), hint.number())
        };
        let (first, second) = (single(first), single(second));
        function.items_mut(point.block)[index] = first;
        if keeps_own || target != point.index {
            function.items_mut(point.block).insert(target, second);
        }
    }
}

/// A hint's first dependency, the instructions from its first target to its second, and the second's.
fn fields(item: &Item<'_>) -> Option<(usize, usize, usize)> {
    let bits = usize::from(item.inst().filter(|inst| inst.opcode() == "s_delay_alu")?.immediate()?);
    Some((bits & 15, bits >> 4 & 7, bits >> 7 & 15))
}
