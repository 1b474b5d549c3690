//! What instructions and waves lose to each other.

use wavetune_sim::Stall;

use crate::{Kernel, looped, repeated};

/// The cycles of one more pass over a loop, with its code and data in the caches.
fn per_pass(kernel: impl Fn(&str) -> Kernel, inner: &str) -> u64 {
    let cycles = |times| kernel(&looped(times, inner)).timing().cycles.0;
    (cycles(200) - cycles(100) + 50) / 100
}

fn on(target: &'static str) -> impl Fn(&str) -> Kernel {
    move |body| Kernel::new(target, body)
}

#[test]
fn every_fourth_of_a_misaligned_run_of_long_instructions_waits_for_its_block() {
    let fetch = |target, padding| {
        let run = repeated(32, "v_fma_f32 v4, v3, v3, v3");
        let body = format!("s_branch .L | .p2align 5 | .L: | {} | {run}", repeated(padding, "s_nop 0"));
        Kernel::new(target, &body).set("fetch.miss=0 fetch.stream=0").timing().stalls.get(Stall::Fetch).0
    };
    assert_eq!([fetch("gfx90a", 1), fetch("gfx90a", 2), fetch("gfx1030", 1)].map(|it| it / 4), [8, 0, 0]);
}

#[test]
fn operands_in_one_bank_take_turns_unless_they_were_just_read() {
    let pair = |first, second| {
        per_pass(on("gfx1100"), &repeated(8, &format!("v_fma_f32 v15, {first} | v_fma_f32 v15, {second}")))
    };
    let apart = pair("v0, v1, v2", "v4, v5, v6");
    assert!((apart + 30..=apart + 32).contains(&pair("v0, v4, v8", "v4, v8, v12")));
    assert!(pair("v0, v4, v8", "v0, v4, v12") <= apart + 2);
}

#[test]
fn wave64_multiplies_floats_in_one_pass_from_gfx11() {
    let each =
        |target, inst| per_pass(on(target), &repeated(20, inst)) - per_pass(on(target), &repeated(10, inst));
    assert_eq!(each("gfx1100-w64", "v_mul_f32 v2, v0, v1"), 10);
    assert_eq!(each("gfx1100-w64", "v_mul_u32_u24 v2, v0, v1"), 20);
    assert_eq!(each("gfx1030-w64", "v_mul_f32 v2, v0, v1"), 20);
}

#[test]
fn an_lds_load_does_not_wait_for_an_unrelated_result() {
    let after = |dest| {
        per_pass(on("gfx1100"), &format!("v_mov_b32 {dest}, v1 | ds_load_b32 v3, v2 | s_waitcnt lgkmcnt(0)"))
    };
    assert_eq!(after("v2") - after("v4"), 16);
}

#[test]
fn a_misaligned_wide_lds_read_takes_a_cycle_for_each_lane() {
    let passes = |offset| {
        let body = format!("v_lshlrev_b32 v2, 3, v0 | ds_read_b64 v[4:5], v2 offset:{offset}");
        Kernel::new("gfx900", &body).timing().units.iter().find(|unit| unit.0 == "LDS").unwrap().1.part
    };
    assert_eq!([passes(8), passes(4)], [4, 64]);
}

#[test]
fn a_workgroup_has_one_half_of_lds_and_from_gfx11_the_halves_take_turns() {
    let conflict =
        "v_lshlrev_b32 v2, 7, v0 | v_and_b32 v2, 0xfff, v2 | ds_read_b32 v3, v2 | s_waitcnt lgkmcnt(0)";
    // Each of 16 waves needs 32 passes.
    for (target, groups, passes) in [("gfx1030", 2, 256), ("gfx1030", 1, 512), ("gfx1100", 2, 512)] {
        let kernel =
            |body: &str| Kernel::new(target, body).grid(groups, 512 / groups).set("chip.compute_units=2");
        let cycles = per_pass(kernel, conflict);
        assert!((passes - 8..passes + 44).contains(&cycles), "{target}, {groups}: {cycles}");
    }
}

#[test]
fn a_clause_keeps_its_unit_while_it_waits() {
    // Waves 0 and 4 share a SIMD, and leave the barrier together.
    let held_up = |further| {
        let body = format!(
            "s_barrier | v_mov_b32 v2, v1 | s_clause {further} | global_load_dword v3, v1, s[4:5]
             | global_load_dword v4, v1, s[4:5] | global_load_dword v5, v2, s[4:5]"
        );
        let kernel = Kernel::new("gfx1030", &body).grid(1, 160).set("fetch.miss=0 fetch.stream=0");
        kernel.timing().stalls.get(Stall::UnitBusy).0
    };
    // The last load could issue 6 cycles after the move, but its address takes 17. Then it has its own turn.
    assert_eq!(held_up(2) - held_up(1), 17 - 6 + 1);
}

#[test]
fn a_load_misses_after_an_invalidation_and_waits_after_a_store() {
    let load = |before| {
        let inner = format!("{before} | global_load_dword v3, v1, s[4:5] | s_waitcnt vmcnt(0)");
        per_pass(on("gfx1030"), &inner) - per_pass(on("gfx1030"), "s_nop 0")
    };
    // The RX 6900 XT's measured latencies are 73, 123 in L1 and 221 in L2.
    assert!(load("s_nop 0") < 85);
    assert!((120..140).contains(&load("buffer_gl0_inv")));
    assert!((215..240).contains(&load("global_store_dword v1, v0, s[4:5]")));
}

#[test]
fn hits_wait_for_the_misses_of_other_waves() {
    // The first wave misses throughout, and the rest hit.
    let body =
        "v_cmp_gt_u32 vcc, 64, v0 | v_mov_b32 v2, 256 | v_cndmask_b32 v2, 0, v2, vcc | v_mov_b32 v4, 0";
    let inner = "v_add_u32 v4, v4, v2 | global_load_dword v3, v4, s[4:5] | s_waitcnt vmcnt(0)";
    let waited = |setting| {
        let kernel = Kernel::new("gfx900", &format!("{body} | {}", looped(50, inner))).grid(1, 256);
        kernel.set(setting).timing().stalls.get(Stall::VectorMemory).0
    };
    let [ordered, free] = ["memory.vector.in_order=1", "memory.vector.in_order=0"].map(waited);
    assert!(ordered > 5 * free / 4, "{ordered} {free}");
}

#[test]
fn lanes_that_skip_dwords_go_four_at_a_time() {
    // gpu-benches has about 4 cycles on an MI210 for strides of 0 and 1, and 16 or more for the rest.
    let cycles = |stride| {
        let body = format!("v_mul_u32_u24 v2, {stride}, v0 | global_load_dword v3, v2, s[4:5]");
        Kernel::new("gfx900", &body)
            .timing()
            .units
            .iter()
            .find(|unit| unit.0 == "vector cache")
            .unwrap()
            .1
            .part
    };
    assert_eq!([0, 4, 12].map(cycles), [4, 4, 16]);
}

#[test]
fn few_misses_in_flight_limit_a_compute_unit() {
    let body = "v_lshlrev_b32 v2, 6, v0 | global_load_dword v3, v2, s[4:5] | s_waitcnt vmcnt(0)";
    let kernel = Kernel::new("gfx900", body).grid(1, 1024).set("memory.vector.misses=8");
    // 1,024 lines of 590 cycles each.
    assert!((72_000..80_000).contains(&kernel.timing().cycles.0));
}

#[test]
fn a_younger_wave_of_higher_priority_goes_first() {
    // Waves 0 and 4 share a SIMD. Only the younger has a long sleep to end with.
    let cycles = |priority| {
        let work = looped(20, &repeated(100, "v_mov_b32 v2, 0"));
        let body = format!(
            "v_readfirstlane_b32 s9, v0 | s_cmp_lt_u32 s9, 256 | s_cbranch_scc1 .Lwork | s_setprio {priority} | .Lwork:
             | {work} | s_cmp_lt_u32 s9, 256 | s_cbranch_scc1 .Lend | s_sleep 127 | .Lend:"
        );
        Kernel::new("gfx900", &body).grid(1, 320).timing().cycles.0
    };
    assert!(cycles(3) + 5000 < cycles(0));
}
