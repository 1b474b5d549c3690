//! The flip points of the compilers' rules. LLVM's were found with llc 19 and 22; ACO's follow from its source.

use wavetune_opt::{Model, Options, Param, Verdict, optimize};
use wavetune_sim::Code;

use crate::kernel::at_width;

const V_MOV: &str = "v_mov_b32 v0, v1";
const S_MOV: &str = "s_mov_b32 s4, s5";
const GCN: &[&str] = &["gfx900", "gfx90a", "gfx942"];
const RDNA: &[&str] = &["gfx1030", "gfx1100", "gfx1200"];

fn removes(target: &str, model: Model, probability: f64, inst: &str, count: usize) -> bool {
    let target = target.parse().unwrap();
    let region = format!("{inst}\n").repeat(count);
    let text = format!(
        "s_and_saveexec_bW M12, VCC\ns_cbranch_execz .L\n{region}.L:\ns_or_bW EXEC, EXEC, M12\ns_endpgm"
    );
    let mut options = Options::new(model);
    options.params.set(Param::Probability, probability).unwrap();
    let code = Code::parse(&at_width(&text, target), Some(target)).unwrap();
    optimize(&code, &options).unwrap().decisions[0].verdict == Verdict::Removed
}

#[track_caller]
fn assert_largest(targets: &[&str], model: Model, probability: f64, inst: &str, count: usize) {
    for target in targets {
        let verdicts = [count, count + 1].map(|count| removes(target, model, probability, inst, count));
        assert_eq!(verdicts, [true, false], "{model} on {target} at {probability}: {count} of {inst}");
    }
}

#[test]
fn llvm_by_probability() {
    let probabilities = [0.0, 0.375, 0.5, 0.625, 0.899_999];
    let rows = [
        (GCN, V_MOV, [8, 8, 9, 9, 16]),
        (GCN, S_MOV, [8, 8, 9, 9, 16]),
        (RDNA, V_MOV, [6, 6, 6, 6, 8]),
        (RDNA, S_MOV, [16, 16, 16, 16, 20]),
    ];
    for (targets, inst, counts) in rows {
        for (probability, count) in probabilities.into_iter().zip(counts) {
            assert_largest(targets, Model::Llvm, probability, inst, count);
        }
        assert!(removes(targets[0], Model::Llvm, 1.0, inst, 1000));
    }
}

#[test]
fn llvm_needs_long_odds_for_a_store() {
    let store = "global_store_dword v[0:1], v2, off";
    for (target, odds) in [("gfx900", 72.0), ("gfx1030", 288.0)] {
        let verdicts =
            [odds, odds - 1.0].map(|odds| removes(target, Model::Llvm, odds / (odds + 1.0) + 1e-9, store, 1));
        assert_eq!(verdicts, [true, false], "{target}");
    }
}

#[test]
fn llvm_latencies() {
    let targets = ["gfx900", "gfx942", "gfx1030", "gfx1100"];
    let rows = [
        ("v_fma_f32 v0, v1, v2, v3", [1, 1, 5, 5]),
        ("v_cvt_f32_i32 v0, v1", [4, 4, 5, 5]),
        ("v_rcp_f32 v0, v1", [4, 4, 10, 10]),
        ("v_mul_lo_u32 v0, v1, v2", [4, 1, 8, 8]),
        ("v_fma_f64 v[0:1], v[2:3], v[2:3], v[2:3]", [8, 1, 22, 38]),
        ("ds_write_b32 v0, v1", [5, 5, 20, 20]),
        ("s_load_dword s4, s[0:1], 0", [5, 5, 20, 20]),
    ];
    for (inst, latencies) in rows {
        for ((target, limit), latency) in targets.into_iter().zip([9, 9, 33, 33]).zip(latencies) {
            assert_largest(&[target], Model::Llvm, 0.5, inst, limit / latency);
        }
    }
}

#[test]
fn threshold_and_aco() {
    for (targets, inst, aco) in [(GCN, V_MOV, 4), (RDNA, V_MOV, 16), (RDNA, S_MOV, 8)] {
        assert_largest(targets, Model::Threshold, 0.5, inst, 11);
        assert_largest(targets, Model::Aco, 0.5, inst, aco);
    }
    assert_largest(&["gfx1030-w64"], Model::Aco, 0.5, "v_cmp_eq_u32 vcc, v0, v1", 5);
    let rows = [
        ("ds_write_b32 v0, v1", [false, true, false]),
        ("s_load_dword s4, s[0:1], 0", [false, true, false]),
        ("v_readfirstlane_b32 s4, v0", [false, false, true]),
    ];
    for (inst, wanted) in rows {
        let models = [Model::Threshold, Model::Llvm, Model::Aco];
        assert_eq!(models.map(|model| removes("gfx900", model, 0.5, inst, 1)), wanted, "{inst}");
    }
}

#[test]
fn no_probability_overrides_what_llvm_refuses() {
    let refused = [
        "s_store_dword s4, s[0:1], 0",
        "s_endpgm",
        "s_sendmsg sendmsg(MSG_INTERRUPT)",
        "exp mrt0 v0, v0, v0, v0",
        "s_trap 2",
        "s_swappc_b64 s[30:31], s[4:5]",
        ";;#ASMSTART",
        "s_barrier",
        "s_setreg_b32 hwreg(HW_REG_MODE), s4",
        "s_set_gpr_idx_off",
        "v_readlane_b32 s4, v0, 1",
        "v_writelane_b32 v0, s4, 1",
        "s_waitcnt vmcnt(0)",
        "v_not_an_instruction v0",
    ];
    for inst in refused {
        for model in [Model::Threshold, Model::Llvm] {
            assert!(!removes("gfx900", model, 1.0, inst, 1), "{model}: {inst}");
        }
    }
}
