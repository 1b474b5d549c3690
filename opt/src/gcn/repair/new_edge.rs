//! What it takes for a new branch to be safe.

use wavetune_sim::gcn::{Access, Bank, Class, Inst, Reg, Wait};
use wavetune_sim::{Generation, WaveSize};

use super::{
    SALU_WRITES, VALU_SGPR_WRITES, VALU_VCC_WRITES, VALU_VGPR_WRITES, alu_wait, missing_wait_states,
};
use crate::gcn::ir::{Direction, Function, InstExt, Point, Scan};

/// On gfx10.1, any branch between an LDS access and a vector memory access is a hazard.
pub(crate) fn may_add_branches(function: &Function<'_>) -> Result<(), &'static str> {
    let has = |test: fn(&Inst) -> bool| function.layout().any(|block| function[block].insts().any(test));
    if function.target.family() == "gfx1010"
        && has(|inst| matches!(inst.class(), Class::Lds(_) | Class::Unknown))
        && has(InstExt::is_vmem)
    {
        return Err("on gfx10.1 a new branch between LDS and vector memory accesses is a hazard");
    }
    Ok(())
}

/// The instructions that must precede a new skip from `from` to `to` over `region`, or why there can be none.
pub(crate) fn prepare_skip(
    function: &Function<'_>,
    from: Point,
    to: Point,
    region: &[&Inst],
) -> Result<Vec<String>, &'static str> {
    if function.target.family() == "gfx1010" {
        return Err("on gfx10.1 the region's instructions may be what cures a hazard");
    }
    if function.target.generation() >= Generation::Gfx12 && region.iter().any(|i| i.class() == Class::Image) {
        return Err("a later wait may count on the region's image operations");
    }
    if Counter::ALL.iter().any(|counter| counter.is_relied_on(function, from, to, region)) {
        return Err("a later wait counts on the region's memory operations");
    }
    if region.iter().any(|inst| inst.is_valu() || inst.opcode() == "v_nop") {
        check_valu_hazards(function, from, to)?;
    }
    let mut texts: Vec<_> = alu_waits(function, from, region).into_iter().collect();
    // The branch is one wait state.
    let mut missing = missing_wait_states(function, from, to).saturating_sub(1);
    while missing > 0 {
        texts.push(format!("s_nop {}", missing.min(8) - 1));
        missing = missing.saturating_sub(8);
    }
    Ok(texts)
}

/// A wait counter. Each is told from the others only as far as every generation does.
#[derive(Clone, Copy, PartialEq)]
enum Counter {
    Load,
    Store,
    Lds,
}

impl Counter {
    const ALL: [Counter; 3] = [Counter::Load, Counter::Store, Counter::Lds];

    fn limit(self, wait: Wait) -> Option<u8> {
        match self {
            Counter::Load => wait.load,
            Counter::Store => wait.store,
            Counter::Lds => wait.lds,
        }
    }

    fn counts(self, inst: &Inst, has_store_counter: bool) -> bool {
        let is_store = has_store_counter
            && inst.writes().is_empty()
            && !matches!(inst.class(), Class::VectorMemory(Access::Load) | Class::Flat(Access::Load));
        inst.is_opaque()
            || match self {
                Counter::Load => inst.is_vmem() && !is_store,
                Counter::Store => inst.is_vmem() && is_store,
                Counter::Lds => matches!(inst.class(), Class::Lds(_) | Class::Flat(_)),
            }
    }

    /// A wait for all but the last N operations covers an older one only if N more were really issued.
    fn is_relied_on(self, function: &Function<'_>, from: Point, to: Point, region: &[&Inst]) -> bool {
        let counts = |inst: &Inst| self.counts(inst, function.target.is_rdna());
        let limit = |inst: &Inst| self.limit(inst.wait()?);
        let is_partial = |inst: &Inst| limit(inst).is_some_and(|limit| limit > 0);
        region.iter().any(|inst| counts(inst))
            && function
                .may_find(from, Direction::Backward, |inst| Scan::of(counts(inst), limit(inst) == Some(0)))
            && function
                .may_find(to, Direction::Forward, |inst| Scan::of(is_partial(inst), limit(inst) == Some(0)))
    }
}

/// Some RDNA hazards are cured by any vector instruction in between, and those may all be in the region.
fn check_valu_hazards(function: &Function<'_>, from: Point, to: Point) -> Result<(), &'static str> {
    let target = function.target;
    let first_valu = |point, direction, test: fn(&Inst) -> bool| {
        function.may_find(point, direction, |inst| Scan::of(test(inst), inst.is_valu()))
    };
    if target.is_rdna()
        && first_valu(from, Direction::Backward, |inst| inst.is_valu() && inst.writes_exec())
        && first_valu(to, Direction::Forward, |inst| inst.opcode().starts_with("v_permlane"))
    {
        return Err("a `v_permlane` could follow `v_cmpx` directly");
    }
    if target.generation() >= Generation::Gfx11
        && first_valu(from, Direction::Backward, |inst| matches!(inst.class(), Class::Matrix { .. }))
        && first_valu(to, Direction::Forward, |inst| matches!(inst.class(), Class::Matrix { .. }))
    {
        return Err("two matrix instructions could meet");
    }
    if target.generation() == Generation::Gfx11
        && target.wave() == WaveSize::Wave64
        && function.may_find(from, Direction::Backward, last_sgpr_read_is_a_mask)
    {
        return Err("on gfx11 in wave64 the region may be what ends a hazard on a lane mask");
    }
    Ok(())
}

fn last_sgpr_read_is_a_mask(inst: &Inst) -> Scan {
    const MASK_READERS: &[&str] = &["v_cndmask", "v_addc", "v_subb", "v_div_fmas"];
    let reads_mask =
        MASK_READERS.iter().any(|name| inst.opcode().starts_with(name)) || inst.opcode().contains("_co_ci");
    let reads_sgpr = inst.reads().iter().any(|reg| reg.bank == Bank::Scalar && reg.first < Reg::M0.first);
    Scan::of(reads_mask, inst.is_valu() && reads_sgpr)
}

/// One `s_wait_alu` that stands in for those in the region, and for the distance that the region gave.
fn alu_waits(function: &Function<'_>, from: Point, region: &[&Inst]) -> Option<String> {
    let waits = region.iter().filter(|inst| inst.is_alu_wait());
    let mut fields = waits.fold(u16::MAX, |fields, inst| fields & inst.immediate().unwrap_or(0));
    match function.target.generation() {
        // A transcendental's result, and in wave64 any result from before a write of EXEC, needs several
        // vector instructions or a wait before it is read.
        Generation::Gfx11 => {
            let is_trans = |(inst, _): &(&Inst, u32)| {
                use wavetune_sim::gcn::Rate::{DoubleTrans, Trans};
                matches!(inst.class(), Class::Vector(Trans | DoubleTrans) | Class::Unknown)
            };
            let recent = function.nearby(from, Direction::Backward, 32);
            if function.target.wave() == WaveSize::Wave64
                || recent.is_none_or(|insts| insts.iter().any(is_trans))
            {
                fields &= !VALU_VGPR_WRITES;
            }
        }
        // The region's scalar reads and memory accesses may be what commits earlier SGPR writes.
        Generation::Gfx12 => fields &= !(SALU_WRITES | VALU_VCC_WRITES | VALU_SGPR_WRITES),
        _ => {}
    }
    (fields != u16::MAX).then(|| alu_wait(function, fields))
}
