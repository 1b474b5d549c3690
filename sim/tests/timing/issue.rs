//! Waves competing for a SIMD. The expected rates are those of AMD's guides.

use wavetune_sim::Stall;

use crate::{Kernel, looped, repeated};

/// The cycles that each further copy of an instruction costs a SIMD for each of its four waves.
fn cost(target: &str, setup: &str, inst: &str) -> f64 {
    let cycles = |copies| {
        let kernel = Kernel::new(target, &format!("{setup} | {}", looped(100, &repeated(copies, inst))));
        let group = 16 * kernel.group;
        kernel.grid(1, group).set("fetch.stream=0").timing().cycles.0 as f64
    };
    // Both loops are long enough for their branches to be far.
    (cycles(120) - cycles(60)) / (60.0 * 100.0 * 4.0)
}

#[test]
fn waves_share_each_unit_and_different_units_issue_together() {
    const VALU: &str = "v_mov_b32 v2, 0";
    for (target, setup, inst, expected) in [
        ("gfx900", "", VALU, 4.0),
        ("gfx900", "s_mov_b64 exec, 0", VALU, 4.0),
        ("gfx900", "", "v_mov_b32 v2, 0 | s_mov_b32 s9, 0", 4.0),
        ("gfx900", "", "v_rcp_f32 v2, v0", 16.0),
        ("gfx1100", "", VALU, 1.0),
        ("gfx1100", "", "v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v3, 0", 1.0),
        // The four waves skip side by side.
        ("gfx1100", "s_mov_b32 exec_lo, 0", VALU, 0.25),
        ("gfx1100", "s_mov_b32 exec_lo, 0", "v_cmp_eq_u32 vcc_lo, v0, v0", 1.0),
        ("gfx1030-w64", "", VALU, 2.0),
        ("gfx1030-w64", "s_mov_b32 exec_hi, 0", VALU, 1.0),
        ("gfx1030-w64", "s_mov_b32 exec_hi, 0", "v_cmp_eq_u32 vcc, v0, v0", 2.0),
        // A chain takes 5 cycles a link. Four waves hide it, unless on gfx11 it lacks its hint.
        ("gfx1030", "", "v_add_f32 v2, v2, v2", 1.25),
        ("gfx1100", "", "s_delay_alu instid0(VALU_DEP_1) | v_add_f32 v2, v2, v2", 1.25),
        ("gfx1100", "", "v_add_f32 v2, v2, v2", 5.0),
    ] {
        let found = cost(target, setup, inst);
        assert!((found / expected - 1.0).abs() < 0.1, "{target}: {setup}: {inst}: {found}");
    }
}

#[test]
fn other_waves_fill_the_bubbles_of_branches() {
    let body = looped(200, &repeated(16, "v_mov_b32 v2, 0"));
    let use_at = |waves: u32| {
        let timing = Kernel::new("gfx900", &body).grid(waves, 256).set("chip.compute_units=1").timing();
        timing.units.iter().find(|unit| unit.0 == "vector ALU").unwrap().1.fraction().unwrap()
    };
    // Alone, 16 instructions take 64 of the loop's 96 cycles.
    assert!(use_at(1) < 0.67 && use_at(8) > 0.9, "{} {}", use_at(1), use_at(8));
}

#[test]
fn workgroups_spread_over_the_chip_and_then_queue() {
    let body = looped(100, &repeated(32, "v_mov_b32 v2, 0"));
    let cycles =
        |groups| Kernel::new("gfx900", &body).grid(groups, 256).set("chip.wave_slots=1").timing().cycles.0;
    let ratios = [64, 65, 256].map(|groups| (cycles(groups) as f64 / cycles(1) as f64).round());
    assert_eq!(ratios, [1.0, 2.0, 4.0]);
}

#[test]
fn a_barrier_holds_every_wave_for_the_slowest_but_not_for_one_that_has_ended() {
    let slow_first = "v_readfirstlane_b32 s9, v0 | s_cmp_lg_u32 s9, 0 | s_cbranch_scc1 .L | s_sleep 100";
    for (target, barrier) in [("gfx900", "s_barrier"), ("gfx1200", "s_barrier_signal -1 | s_barrier_wait -1")]
    {
        for end in ["", "s_endpgm"] {
            let kernel = Kernel::new(target, &format!("{slow_first} | {end} | .L: | {barrier}"));
            let group = 4 * kernel.group;
            let waited = kernel.grid(1, group).timing().stalls.get(Stall::Barrier).0;
            assert!(waited.abs_diff(3 * 64 * 100) < 600, "{target} {end}: {waited}");
        }
    }
}

#[test]
fn a_loop_that_outgrows_the_instruction_cache_pays_on_every_pass() {
    let misses = |copies| {
        let body = looped(10, &repeated(copies, "v_mov_b32 v2, 0"));
        let hits = Kernel::new("gfx1030", &body).set("fetch.kib=4").timing().caches[0].1;
        (hits.whole - hits.part) as usize * 16 / copies
    };
    assert_eq!([misses(512), misses(2048)], [1, 10]);
}
