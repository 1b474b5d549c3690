//! Estimates from part of a launch, against the full run.

use wavetune_sim::{Argument, Launch, Memory, RunOptions, Timing};

use crate::{Kernel, looped, repeated};

/// Workgroups that loop for as long as `count` leaves in `s8`, on a small chip.
fn kernel(count: &str, groups: u32) -> Kernel {
    let inner = format!(
        "global_load_dword v3, v1, s[4:5] | s_waitcnt vmcnt(0) | {}",
        repeated(20, "v_add_u32 v2, v3, v2")
    );
    let body = looped(0, &inner).replace("s_mov_b32 s8, 0", count);
    Kernel::new("gfx900", &body).grid(groups, 256).set("chip.compute_units=2")
}

fn sampled(kernel: &Kernel) -> Timing {
    let mut options = kernel.options();
    (options.sample, options.annotate) = (true, true);
    kernel.simulate(&mut options).unwrap().0.timing.unwrap()
}

#[test]
fn the_estimate_is_near_the_full_run_for_even_and_uneven_work() {
    for count in ["s_mov_b32 s8, 20", "s_lshr_b32 s8, s2, 7 | s_add_u32 s8, s8, 4"] {
        let kernel = kernel(count, 4000);
        let (full, estimate) = (kernel.timing(), sampled(&kernel));
        let (miss, sample) = (estimate.cycles.0.abs_diff(full.cycles.0), estimate.sampled.unwrap());
        assert!(miss <= full.cycles.0 * 3 / 100, "{count}: {} for {}", estimate.cycles, full.cycles);
        assert!(miss <= sample.error.0 + full.cycles.0 / 200 && sample.timed.fraction().unwrap() < 0.2);
        assert!(estimate.issue.0.abs_diff(full.issue.0) <= full.issue.0 / 20);
    }
}

fn assert_within(percent: u64, kernel: &Kernel) {
    let (full, estimate) = (kernel.timing().cycles.0, sampled(kernel));
    assert!(estimate.sampled.is_some_and(|sample| sample.timed.fraction().unwrap() < 0.5));
    assert!(estimate.cycles.0.abs_diff(full) <= full * percent / 100, "{} for {full}", estimate.cycles);
}

#[test]
fn neighbours_share_in_the_sample_what_they_do_in_the_whole() {
    // Each line serves 80 workgroups, which is four chipfuls.
    let line = "s_mul_i32 s9, s2, 819 | s_lshr_b32 s9, s9, 16 | s_lshl_b32 s9, s9, 6 | v_mov_b32 v5, s9";
    let load = "global_load_dword v3, v5, s[4:5] | s_waitcnt vmcnt(0)";
    let body = format!("{line} | {load} | {}", looped(3, &repeated(30, "v_add_u32 v2, v3, v2")));
    let kernel = Kernel::new("gfx900", &body).grid(20_000, 256);
    assert_within(5, &kernel.set("chip.compute_units=2 memory.dram.latency=9000"));
}

#[test]
fn the_tail_of_long_workgroups_is_estimated_without_seeing_it() {
    // Half of the compute units have one workgroup more.
    assert_within(3, &kernel("s_mov_b32 s8, 1000", 44).set("chip.compute_units=8"));
}

#[test]
fn data_that_only_distant_workgroups_share_is_taken_to_be_cached() {
    let own_line =
        "s_and_b32 s9, s2, 1023 | s_lshl_b32 s9, s9, 6 | s_load_dword s9, s[4:5], s9 | s_waitcnt lgkmcnt(0)";
    let body = format!("{own_line} | {}", looped(3, &repeated(30, "v_add_u32 v2, v3, v2")));
    let kernel =
        Kernel::new("gfx900", &body).grid(20_000, 256).set("chip.compute_units=2 memory.dram.latency=9000");
    let (full, estimate) = (kernel.timing().cycles.0, sampled(&kernel).cycles.0);
    // One load in twenty goes to DRAM. If all did, the launch would take twice as long.
    assert!(estimate.abs_diff(full) <= full / 5, "{estimate} for {full}");
}

#[test]
fn small_launches_and_those_whose_workgroups_may_wait_are_timed_in_full() {
    let small = kernel("s_mov_b32 s8, 20", 100);
    assert_eq!((sampled(&small).cycles, sampled(&small).sampled), (small.timing().cycles, None));
    let dependent = kernel("s_mov_b32 s8, 20 | global_atomic_add v4, v1, v0, s[4:5] glc", 2500);
    assert_eq!(sampled(&dependent).sampled, None);
}

#[test]
fn a_launch_whose_results_a_later_one_may_need_runs_exactly_once() {
    let kernel = kernel("s_mov_b32 s8, 20 | v_mov_b32 v4, 1 | global_atomic_add v1, v4, s[4:5]", 2500);
    let mut memory = Memory::new();
    let data = memory.add("data", vec![0; 1024]).unwrap();
    let launches =
        [2500, 1].map(|groups| Launch::new("k", &[256 * groups], &[256], vec![Argument::Buffer(data)]));
    let mut options = kernel.options();
    options.sample = true;
    let outcome = kernel.code.simulate(&launches, &mut memory, &RunOptions::default(), &mut options).unwrap();
    assert!(outcome.timing.unwrap().sampled.is_some());
    assert_eq!(memory.bytes(data)[..4], 2501u32.to_le_bytes());
}
