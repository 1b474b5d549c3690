//! Hazards that software must cover with wait states, from the ISA guides' tables of them.
//!
//! Each rule is as wide as the hardware's or wider. The price of a false alarm is one `s_nop 0`.

use wavetune_sim::gcn::{Access, Bank, Class, Inst, Operand, Rate, Reg};
use wavetune_sim::{Target, WaveSize};

use crate::gcn::ir::{Direction, Function, InstExt, Point};

/// The longest wait of any rule but those for matrix instructions.
const ORDINARY: u32 = 5;
/// The longest wait after a matrix instruction.
const MATRIX: u32 = 20;

/// The wait states that would be lacking if the code after `after` ran straight after that before `before`.
pub(crate) fn missing_wait_states(function: &Function<'_>, before: Point, after: Point) -> u32 {
    let target = function.target;
    let window = if target.cdna() > 0 { MATRIX } else { ORDINARY };
    let producers = function.nearby(before, Direction::Backward, window);
    let Some((producers, consumers)) = producers.zip(function.nearby(after, Direction::Forward, window))
    else {
        return window;
    };
    let mut missing = 0;
    for &(producer, back) in &producers {
        let reach = if may_be_matrix(producer) { window } else { ORDINARY };
        for &(consumer, ahead) in consumers.iter().filter(|(_, ahead)| back + ahead < reach) {
            let needed = if target.is_rdna() {
                on_rdna(target, producer, consumer)
            } else {
                on_gcn(target, producer, consumer)
            };
            missing = missing.max(needed.saturating_sub(back + ahead));
        }
    }
    missing
}

fn longest(rules: &[(bool, u32)]) -> u32 {
    rules.iter().filter(|rule| rule.0).map(|rule| rule.1).max().unwrap_or(0)
}

fn on_rdna(target: Target, first: &Inst, second: &Inst) -> u32 {
    let is_scalar_memory = |inst: &Inst| matches!(inst.class(), Class::ScalarMemory(_));
    let is_atomic =
        matches!(first.class(), Class::VectorMemory(Access::Atomic) | Class::Flat(Access::Atomic));
    longest(&[
        (is_atomic && second.opcode() == "s_denorm_mode", 3),
        (first.class() == Class::Mode && touches_mode(second), 2),
        (first.class() == Class::Image && second.is_vmem(), 1),
        // gfx10.1 can replay a run of scalar loads, as GCN does.
        (target.family() == "gfx1010" && is_scalar_memory(first) && is_scalar_memory(second), 1),
    ])
}

fn on_gcn(target: Target, first: &Inst, second: &Inst) -> u32 {
    if first.class() == Class::Unknown || second.class() == Class::Unknown {
        return if may_be_matrix(first) { MATRIX } else { ORDINARY };
    }
    let is_memory = |inst: &Inst| inst.is_vmem() || matches!(inst.class(), Class::ScalarMemory(_));
    let is_wide = |reg: &Reg| reg.bank != Bank::Scalar && reg.count > 2;
    let clobbers = |is_wanted: &dyn Fn(&Reg) -> bool| {
        first.reads().iter().filter(|reg| is_wanted(reg)).any(|&reg| second.writes_reg(reg))
    };
    let uses_m0 = match second.class() {
        Class::Scalar => second.is_opaque(),
        Class::Vector(_) => second.reads_reg(Reg::M0) || names_source(second, &["lds_direct"]),
        _ => true,
    };
    let general = longest(&[
        (first.opcode().starts_with("s_set") && first.class() != Class::Branch && !is_gpr_idx(first), 2),
        (first.writes_reg(Reg::M0) && !is_gpr_idx(first) && uses_m0, 1),
        (first.is_vmem() && second.is_valu() && clobbers(&is_wide), if target.cdna() >= 3 { 2 } else { 1 }),
        // Neighbouring accesses form a clause, which is replayed whole after a page fault.
        (is_memory(first) && is_memory(second) && first.is_vmem() == second.is_vmem(), 1),
    ]);
    if first.is_valu() { general.max(after_valu(target, first, second)) } else { general }
}

fn after_valu(target: Target, first: &Inst, second: &Inst) -> u32 {
    let exec = Reg::exec(WaveSize::Wave64);
    let feeds = |is_scalar: bool| {
        let written = first.writes().iter().filter(|reg| (reg.bank == Bank::Scalar) == is_scalar);
        written.filter(|reg| !reg.overlaps(exec)).any(|&reg| second.reads_reg(reg))
    };
    let (feeds_sgpr, feeds_vgpr, sets_exec) = (feeds(true), feeds(false), first.writes_exec());
    let is_vector = |reg: &&Reg| reg.bank != Bank::Scalar;
    let shares_vgpr =
        first.writes().iter().filter(is_vector).any(|&r| second.reads_reg(r) || second.writes_reg(r));
    let is_matrix = |inst: &Inst| matches!(inst.class(), Class::Matrix { .. });
    let is_lane = second.class() == Class::Lane;
    let crosses_lanes = || is_dpp(second) || second.opcode().starts_with("v_permlane");
    let reads_flag = second.is_valu() && names_source(second, &["vccz", "execz"]);
    let is_cdna3 = target.cdna() >= 3;
    let overwrites_input = || first.reads().iter().filter(is_vector).any(|&reg| second.writes_reg(reg));
    let is_accumulator_move =
        first.opcode().starts_with("v_accvgpr") || second.opcode().starts_with("v_accvgpr");
    let is_late = || {
        matches!(first.class(), Class::Vector(Rate::Trans | Rate::DoubleTrans))
            || !first.modifiers().is_empty()
            || first.opcode().starts_with("v_cvt_s")
            || first.opcode().contains("_mixhi_")
    };
    longest(&[
        ((feeds_sgpr || sets_exec) && second.is_vmem(), 5),
        (feeds_sgpr && (is_lane || second.opcode().starts_with("v_div_fmas")), 4),
        (reads_flag || sets_exec && crosses_lanes(), 5),
        (feeds_vgpr && (crosses_lanes() || is_matrix(second)), 2),
        (sets_exec && (is_lane || is_matrix(second) || is_accumulator_move), 4),
        // An indexed move may reach any VGPR.
        (
            is_matrix(first)
                && (shares_vgpr || overwrites_input() || is_matrix(second) || is_gpr_idx(second)),
            MATRIX,
        ),
        (shares_vgpr && (is_accumulator_move || first.opcode().starts_with("v_dot")), 3),
        (
            target.cdna() == 2
                && feeds_vgpr
                && second.is_vmem()
                && first.class() == Class::Vector(Rate::DoubleMul),
            2,
        ),
        (is_cdna3 && feeds_sgpr && second.is_valu(), 2),
        (is_cdna3 && shares_vgpr && second.is_valu() && (is_late() || is_lane), 1),
    ])
}

/// Whether an operand is one of these special sources, in any spelling and with any modifier.
fn names_source(inst: &Inst, names: &[&str]) -> bool {
    let mut symbols = inst.operands().iter().filter_map(Operand::symbol).map(str::to_ascii_lowercase);
    symbols.any(|symbol| names.iter().any(|name| symbol.contains(name)))
}

fn may_be_matrix(inst: &Inst) -> bool {
    matches!(inst.class(), Class::Matrix { .. } | Class::Unknown)
}

fn touches_mode(inst: &Inst) -> bool {
    inst.class() == Class::Mode || inst.opcode().starts_with("s_getreg")
}

fn is_gpr_idx(inst: &Inst) -> bool {
    inst.opcode().starts_with("s_set_gpr_idx")
}

fn is_dpp(inst: &Inst) -> bool {
    const CONTROLS: &[&str] = &["quad_perm", "row_", "wave_", "bank_mask"];
    inst.modifiers().iter().any(|modifier| CONTROLS.iter().any(|prefix| modifier.name.starts_with(prefix)))
}
