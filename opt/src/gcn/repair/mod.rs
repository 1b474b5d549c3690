//! Keeps code right for real hardware as instructions come and go.
//!
//! Deleting a branch only takes paths away, so the waits that were right stay right, but it also takes away
//! a wait state. Adding a branch makes a path that the compiler may never have looked at.

mod delay;
mod new_edge;
mod wait_states;

pub(crate) use delay::unpair_delays;
pub(crate) use new_edge::{may_add_branches, prepare_skip};
pub(crate) use wait_states::missing_wait_states;
use wavetune_sim::Generation;
use wavetune_sim::gcn::{Class, Inst, Reg};

use super::ir::{Direction, Function, InstExt, Item, Point, Scan};

/// The fields of `s_wait_alu`. Clearing one waits for those writes.
const SALU_WRITES: u16 = 0x0001;
const VALU_VCC_WRITES: u16 = 0x0002;
const VALU_SGPR_WRITES: u16 = 0x0e00;
const VALU_VGPR_WRITES: u16 = 0xf000;

const SGPRS: Reg = Reg::scalar(0, 106);

/// Deletes a scalar instruction, with the stall that was meant for it. Earlier items keep their places.
pub(crate) fn delete(function: &mut Function<'_>, point: Point) {
    let old = function[point.block].items[point.index].clone();
    delay::forget_delays(function, point);
    let comment = function.comment_of(&old);
    let replacement = [Item::Gap { was_alu: old.inst().is_some_and(|inst| inst.class() == Class::Scalar) }];
    function.items_mut(point.block).splice(point.index..=point.index, replacement.into_iter().chain(comment));
}

/// Replaces each gap by whatever the hardware needs there, which is mostly nothing.
pub(crate) fn fill_gaps(function: &mut Function<'_>) {
    for block in function.layout().collect::<Vec<_>>() {
        let mut has_gaps = false;
        for index in 0..function[block].items.len() {
            let Item::Gap { was_alu } = function[block].items[index] else { continue };
            has_gaps = true;
            let gap = Point { block, index };
            if let Some(text) = filler(function, gap, gap, was_alu) {
                function.items_mut(block)[index] = function.instruction(&text, function[block].last_line());
            }
        }
        if has_gaps {
            function.items_mut(block).retain(|item| item.line().is_some());
        }
    }
}

/// Whether something would have to stand between the code before one point and the code after another.
pub(crate) fn needs_filler(function: &Function<'_>, before: Point, after: Point, was_alu: bool) -> bool {
    filler(function, before, after, was_alu).is_some()
}

fn filler(function: &Function<'_>, before: Point, after: Point, was_alu: bool) -> Option<String> {
    let follows = |test: fn(&Inst) -> Scan| was_alu && function.may_find(before, Direction::Backward, test);
    if function.target.family() == "gfx1010" && follows(scalar_load_not_fenced) {
        return Some("s_mov_b32 null, 0".into());
    }
    if function.target.generation() == Generation::Gfx12 {
        // Of what is deleted, only a scalar ALU instruction can have read an SGPR. A branch can have read VCC.
        let lacks =
            |regs, field| if is_uncommitted(function, before, after, regs, field) { field } else { 0 };
        let sgprs = if was_alu { lacks(SGPRS, VALU_SGPR_WRITES) } else { 0 };
        let fields = sgprs | lacks(Reg::vcc(function.target.wave()), VALU_VCC_WRITES);
        if fields != 0 {
            return Some(alu_wait(function, !fields));
        }
    }
    (missing_wait_states(function, before, after) > 0).then(|| "s_nop 0".into())
}

/// On gfx10.1 a VALU may overwrite a scalar load's address only after some scalar ALU instruction.
fn scalar_load_not_fenced(inst: &Inst) -> Scan {
    let drains = inst.wait().is_some_and(|wait| wait.lds == Some(0));
    Scan::of(matches!(inst.class(), Class::ScalarMemory(_)), drains || inst.class() == Class::Scalar)
}

/// On gfx12 a VALU may read what a VALU wrote to `regs` only once that is committed: by a wait, a memory
/// access, or a scalar read of any of them. LLVM relies on all three.
fn is_uncommitted(function: &Function<'_>, before: Point, after: Point, regs: Reg, field: u16) -> bool {
    let commits = |inst: &Inst| match inst.class() {
        Class::Scalar | Class::Branch => inst.reads().iter().any(|read| read.overlaps(regs)),
        Class::ScalarMemory(_) | Class::VectorMemory(_) => true,
        _ => inst.is_alu_wait() && inst.immediate().is_some_and(|fields| fields & field == 0),
    };
    let finds = |point, direction, uses: fn(&Inst, Reg) -> bool| {
        let is_use = |inst: &Inst| (inst.is_valu() || inst.is_opaque()) && uses(inst, regs);
        function.may_find(point, direction, |inst| Scan::of(is_use(inst), commits(inst)))
    };
    finds(before, Direction::Backward, Inst::writes_reg) && finds(after, Direction::Forward, Inst::reads_reg)
}

fn alu_wait(function: &Function<'_>, fields: u16) -> String {
    let is_gfx12 = function.target.generation() >= Generation::Gfx12;
    format!("{} {fields:#06x}", if is_gfx12 { "s_wait_alu" } else { "s_waitcnt_depctr" })
}
