//! `merge-gpr-idx`: two index-mode brackets with the same index become one.
//!
//! ```text
//!     s_set_gpr_idx_on s4, gpr_idx(SRC0)      s_set_gpr_idx_on s4, gpr_idx(SRC0)
//!     v_mov_b32 v0, v8                        v_mov_b32 v0, v8
//!     s_set_gpr_idx_off                       v_mov_b32 v1, v16
//!     s_set_gpr_idx_on s4, gpr_idx(SRC0)      s_set_gpr_idx_off
//!     v_mov_b32 v1, v16
//!     s_set_gpr_idx_off
//! ```
//!
//! Index mode stays on in between, which only an instruction with a vector register could notice, and the
//! second `on` would have set M0 to what it already holds.

use wavetune_sim::gcn::{Bank, Class, Inst, Reg};

use crate::Verdict;
use crate::gcn::context::Context;
use crate::gcn::ir::{BlockId, Function, InstExt, Item};

const ON: &str = "s_set_gpr_idx_on";
const OFF: &str = "s_set_gpr_idx_off";
/// The most instructions between the two.
const REACH: usize = 19;

pub(super) fn run(function: &mut Function<'_>, context: &mut Context<'_, '_>) {
    for block in function.layout().collect::<Vec<_>>() {
        let is_on =
            |index: &usize| function[block].items[*index].inst().is_some_and(|inst| inst.opcode() == ON);
        let ons: Vec<_> = (0..function[block].items.len()).filter(is_on).collect();
        // After a merge the first `on` still stands, so each need only be checked against the one before.
        let originals: Vec<_> = ons.iter().map(|&index| function[block].items[index].clone()).collect();
        for (pair, items) in ons.windows(2).zip(originals.windows(2)) {
            let (Some(first), Some(second)) = (items[0].inst(), items[1].inst()) else { continue };
            match objection(first, second, &function[block].items[pair[0] + 1..pair[1]]) {
                Some(reason) => drop(context.record(items[1].number(), Verdict::Blocked, reason)),
                None => {
                    merge(function, block, pair[0] + 1..pair[1] + 1);
                    context.record(items[1].number(), Verdict::Rewritten, "it repeats the bracket before it");
                }
            }
        }
    }
}

fn objection(first: &Inst, second: &Inst, between: &[Item<'_>]) -> Option<String> {
    if first.operands() != second.operands() || first.modifiers() != second.modifiers() {
        return Some("the bracket before it has another index or mode".into());
    }
    if between.iter().filter_map(Item::inst).filter(|inst| !inst.is_padding()).count() > REACH {
        return Some(format!("the bracket before it is over {REACH} instructions away"));
    }
    let mut is_on = true;
    between.iter().find_map(|item| {
        let inst = item.inst()?;
        let has_vgpr = inst.reads().iter().chain(inst.writes()).any(|reg| reg.bank != Bank::Scalar);
        let effect = match inst.opcode() {
            OFF => {
                is_on = false;
                return None;
            }
            opcode if inst.class() == Class::Mode || opcode.starts_with("s_getreg") => "uses MODE",
            _ if inst.writes_reg(Reg::M0) => "may write M0",
            _ if first.destination().is_some_and(|index| inst.writes_reg(index)) => "writes the index",
            opcode if has_vgpr && !(is_on && opcode == "v_mov_b32") => "would be indexed too",
            _ => return None,
        };
        Some(format!("`{}` on line {} {effect}", item.text(), item.number()))
    })
}

fn merge(function: &mut Function<'_>, block: BlockId, range: std::ops::Range<usize>) {
    for index in range {
        let item = &function[block].items[index];
        if item.inst().is_some_and(|inst| matches!(inst.opcode(), ON | OFF)) {
            // The item keeps its place, since the other brackets are known by theirs.
            function.items_mut(block)[index] = Item::Gap { was_alu: false };
        }
    }
}
