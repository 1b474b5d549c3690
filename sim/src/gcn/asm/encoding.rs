//! How many bytes an instruction assembles to.

use super::{Bank, Inst, Operand, Value};
use crate::Generation;
use crate::gcn::isa::{Class, Form, Semantics};
use crate::row::{Half, Ty};

const INLINE_FLOATS: [f64; 9] = [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 0.159_154_943_091_895_32];

/// Opcodes of one or two inputs that have no 32-bit encoding.
const LONG_ONLY: &[&str] = &[
    "v_mul_lo_u32",
    "v_mul_hi_u32",
    "v_mul_hi_i32",
    "v_ldexp_f32",
    "v_ldexp_f64",
    "v_bcnt_u32_b32",
    "v_bfm_b32",
    "v_add_i32",
    "v_sub_i32",
    "v_add_i16",
    "v_sub_i16",
    "v_lshrrev_b64",
    "v_ashrrev_i64",
    "v_trig_preop_f64",
    "v_pack_b32_f16",
];
const LONG_BEFORE_GFX12: &[&str] = &["v_add_f64", "v_mul_f64", "v_min_f64", "v_max_f64", "v_lshlrev_b64"];

pub(super) fn size(inst: &Inst) -> u32 {
    let literal = 4 * u32::from(has_literal(inst) || inst.dual().is_some_and(has_literal));
    let name = inst.mnemonic();
    if name.starts_with("v_") {
        return match name {
            _ if name.ends_with("_e64_dpp") => 12,
            _ if name.ends_with("_dpp") || name.ends_with("_sdwa") => 8,
            _ if name.ends_with("_e32") => 4 + literal,
            _ if name.ends_with("_e64") || inst.dual().is_some() || !has_short_form(inst) => 8 + literal,
            _ => 4 + literal,
        };
    }
    let is_gfx12 = inst.target.generation() >= Generation::Gfx12;
    match inst.class() {
        Class::ScalarMemory(_) | Class::Lds(_) | Class::Export => 8,
        Class::Cache if name == "s_icache_inv" => 4,
        Class::Cache if name.starts_with("s_") => 8,
        Class::Hint if name.contains("prefetch_data") || name.starts_with("s_prefetch_inst") => 8,
        _ if name == "s_setreg_imm32_b32" => 8,
        _ if name.starts_with("s_") => 4 + literal,
        _ if is_gfx12 && !name.starts_with("ds_") => 12,
        _ => 8,
    }
}

/// For a vector mnemonic with no suffix: whether the assembler picks a 32-bit encoding.
fn has_short_form(inst: &Inst) -> bool {
    let (name, opcode) = (inst.mnemonic(), inst.opcode());
    let Some(Semantics::Vector(row, form)) = inst.op.map(|op| op.semantics) else {
        let short = ["v_nop", "v_readfirstlane_b32", "v_permlane64_b32"];
        return short.contains(&name)
            || ["v_swap_", "v_movrel", "v_interp_"].iter().any(|p| name.starts_with(p));
    };
    if takes_constant(name) {
        return true;
    }
    let is_long_16_bit = inst.target.is_rdna() && row.inputs == [Ty::B16; 2] && row.output.is_some();
    let is_long = LONG_ONLY.contains(&opcode)
        || LONG_BEFORE_GFX12.contains(&opcode) && inst.target.generation() < Generation::Gfx12
        || ["v_cvt_pk", "v_minimum", "v_maximum"].iter().any(|prefix| opcode.starts_with(prefix))
        || ["v_accvgpr_read", "v_accvgpr_write"].iter().any(|prefix| name.starts_with(prefix))
        || !matches!(form, Form::Plain | Form::Tied | Form::CompareExec)
        || inst.target.is_rdna() && opcode.ends_with("_co_u32") && row.inputs.len() == 2
        || is_long_16_bit;
    // The short encodings have room for one source of any kind, one VGPR and VCC.
    let is_vcc = |o: &Operand| o.reg().is_some_and(|r| r == super::Reg::vcc(inst.target.wave()));
    let (dests, sources) = inst.operands().split_at(inst.dest_count());
    let fits = dests.iter().all(|o| is_vcc(o) || o.reg().is_some_and(|r| r.bank != Bank::Scalar))
        && sources.get(1).is_none_or(|o| o.reg().is_some_and(|r| r.bank == Bank::Vector))
        && sources.get(2).is_none_or(|o| is_vcc(o) && row.inputs.get(2) == Some(&Ty::Flag))
        && !sources.iter().any(Operand::is_modified);
    fits && !is_long && inst.modifiers().is_empty()
}

/// Whether one operand is always encoded as a literal.
fn takes_constant(mnemonic: &str) -> bool {
    mnemonic.split('_').any(|part| matches!(part, "madak" | "madmk" | "fmaak" | "fmamk"))
}

fn has_literal(inst: &Inst) -> bool {
    let inputs = match inst.op.map(|op| op.semantics) {
        // A 16-bit scalar input is a field of the instruction word.
        Some(Semantics::Scalar(op, _)) if op.inputs.contains(&Ty::B16) => return false,
        Some(Semantics::Scalar(op, _)) => op.inputs,
        Some(Semantics::Vector(op, _)) => op.inputs,
        _ if matches!(inst.class(), Class::Vector(_) | Class::Lane | Class::Unknown) => &[Ty::B32; 3],
        _ => return false,
    };
    let mut sources = inst.operands().iter().skip(inst.dest_count()).zip(inputs);
    takes_constant(inst.mnemonic()) || sources.any(|(operand, &ty)| is_literal(&operand.value, ty))
}

fn is_literal(value: &Value, ty: Ty) -> bool {
    let is_inline_float = |test: &dyn Fn(f64) -> bool| INLINE_FLOATS.into_iter().any(test);
    match *value {
        Value::Reg(_) | Value::Null => false,
        Value::Symbol(ref text) => !text.starts_with("src_"),
        Value::Float(x) => x != 0.0 && !is_inline_float(&|inline| inline as f32 == x as f32),
        Value::Int(n) if ty.is_wide() => !(-16..=64).contains(&n),
        Value::Int(n) if (-16..=64).contains(&(n as i32)) => false,
        Value::Int(n) if matches!(ty, Ty::F16 | Ty::PairF16) => {
            !is_inline_float(&|x| i64::from(Half(x).to_bits()) == n)
        }
        Value::Int(n) => !is_inline_float(&|x| (x as f32).to_bits() == n as u32),
    }
}
