//! What a timed run finds wrong with a kernel.

use wavetune_sim::{Error, FaultCause, RunOptions};

use crate::{HEAD_LINES, Kernel};

/// The body's lines, from 1, of the load and of the use that does not wait for it.
fn missing_wait(target: &str, body: &str) -> Option<(u32, u32)> {
    let kernel = Kernel::new(target, body);
    let Error::Fault(fault) = kernel.simulate(&mut kernel.options()).err()? else { panic!("{body}") };
    let FaultCause::MissingWait { load, .. } = fault.cause else { panic!("{fault}") };
    Some((load.0 - HEAD_LINES, fault.line.0 - HEAD_LINES))
}

#[test]
fn a_missing_wait_is_reported_with_both_lines() {
    let expand = |body: &str| {
        let body =
            body.replace("LOAD2", "global_load_dword v2, v1, s[4:5]").replace("USE2", "v_mov_b32 v9, v2");
        body.replace("LOAD3", "global_load_dword v3, v1, s[4:5]")
            .replace("STORE", "global_store_dword v1, v0, s[4:5]")
    };
    for (target, body, expected) in [
        ("gfx900", "LOAD2 | USE2", Some((1, 2))),
        ("gfx900", "LOAD2 | s_sleep 127 | USE2", Some((1, 3))),
        ("gfx900", "LOAD2 | v_mov_b32 v2, 0", Some((1, 2))),
        ("gfx900", "LOAD2 | global_load_dword v2, v2, s[4:5]", Some((1, 2))),
        ("gfx900", "LOAD2 | s_waitcnt lgkmcnt(0) | USE2", Some((1, 3))),
        ("gfx900", "LOAD2 | LOAD2 | s_waitcnt vmcnt(0) | USE2", None),
        ("gfx900", "LOAD2 | LOAD3 | s_waitcnt vmcnt(1) | USE2", None),
        ("gfx900", "LOAD3 | LOAD2 | s_waitcnt vmcnt(1) | USE2", Some((2, 4))),
        ("gfx900", "LOAD2 | STORE | s_waitcnt vmcnt(1) | USE2", None),
        ("gfx1030", "LOAD2 | STORE | s_waitcnt vmcnt(1) | USE2", Some((1, 4))),
        ("gfx900", "LOAD2 | s_mov_b64 exec, 0 | LOAD3 | s_waitcnt vmcnt(1) | s_mov_b64 exec, 1 | USE2", None),
        ("gfx900", "global_load_short_d16 v2, v1, s[4:5] | global_load_short_d16_hi v2, v1, s[4:5]", None),
        (
            "gfx1100",
            "global_load_d16_b16 v2, v1, s[4:5] | v_dual_mov_b32 v8, v1 :: v_dual_mov_b32 v9, v2",
            Some((1, 2)),
        ),
        ("gfx900", "ds_read_b32 v2, v1 | ds_read_b32 v3, v1 | s_waitcnt lgkmcnt(1) | USE2", None),
        ("gfx900", "ds_bpermute_b32 v2, v1, v0 | USE2", Some((1, 2))),
        // Scalar loads return in any order.
        (
            "gfx900",
            "ds_read_b32 v2, v1 | s_load_dword s9, s[4:5], 0 | s_waitcnt lgkmcnt(1) | USE2",
            Some((1, 4)),
        ),
        (
            "gfx900",
            "s_load_dword s9, s[4:5], 0 | s_load_dword s8, s[4:5], 0 | s_waitcnt lgkmcnt(1) | s_mov_b32 s7, s9",
            Some((1, 4)),
        ),
        ("gfx1200", "s_load_b32 s9, s[4:5], 0 | s_wait_dscnt 0 | s_mov_b32 s7, s9", Some((1, 3))),
        ("gfx1200", "s_load_b32 s9, s[4:5], 0 | s_waitcnt vmcnt(0) | s_mov_b32 s7, s9", None),
        ("gfx1200", "s_load_b32 s9, s[4:5], 0 | s_wait_kmcnt 0 | s_mov_b32 s7, s9", None),
    ] {
        assert_eq!(missing_wait(target, &expand(body)), expected, "{target}: {body}");
    }
}

#[test]
fn the_check_of_waits_can_be_turned_off() {
    let kernel = Kernel::new("gfx900", "global_load_dword v2, v1, s[4:5] | v_mov_b32 v3, v2");
    let mut options = kernel.options();
    options.check_waits = false;
    assert!(kernel.simulate(&mut options).is_ok());
}

#[test]
fn an_endless_loop_on_a_full_chip_is_found_long_before_every_group_spends_its_budget() {
    let body =
        ".L: | s_load_dword s9, s[4:5], 0 | s_waitcnt lgkmcnt(0) | s_nop 0 | s_nop 0 | s_nop 0 | s_branch .L";
    let kernel = Kernel::new("gfx900", body).grid(10_000, 64);
    let ((launches, mut memory), mut options) = (kernel.inputs(), RunOptions::default());
    options.budget = Some(5_000_000);
    let error = kernel.code.simulate(&launches, &mut memory, &options, &mut kernel.options()).unwrap_err();
    assert!(
        matches!(&error, Error::Fault(fault) if matches!(fault.cause, FaultCause::EndlessLoop { .. })),
        "{error}"
    );
}

#[test]
fn a_wait_for_a_signal_that_never_comes_is_a_deadlock() {
    let body = "v_readfirstlane_b32 s9, v0 | s_cmp_eq_u32 s9, 0 | s_cbranch_scc1 .L | s_barrier_signal -1 | .L: | s_barrier_wait -1";
    let kernel = Kernel::new("gfx1200", body).grid(1, 64);
    let error = kernel.simulate(&mut kernel.options()).unwrap_err();
    assert!(matches!(&error, Error::Fault(fault) if fault.cause == FaultCause::BarrierDeadlock), "{error}");
}
