//! What is refused before a run, and what stops one.

use wavetune_sim::{Error, ErrorKind, Fault, FaultCause, LineNumber, Location, RunOptions};

use crate::{FIRST_LINE, run, text};

fn error(body: &str) -> Error {
    let mut options = RunOptions::default();
    options.budget = Some(10_000);
    run(&text(body), 3, [&[0; 150], &[0; 192]], &options).expect_err(body)
}

fn fault(body: &str) -> Fault {
    match error(body) {
        Error::Fault(fault) => *fault,
        other => panic!("{body}: {other}"),
    }
}

#[test]
fn a_stray_access_names_its_lane_and_the_nearest_buffer() {
    for inst in [
        "global_load_dword v2, v1, s[4:5]",
        "global_store_dword v1, v0, s[4:5]",
        "global_atomic_add v1, v0, s[4:5]",
    ] {
        let fault = fault(inst);
        // Work-item 150 is the first past the end.
        assert_eq!((fault.group, fault.wave, fault.lane), ([2, 0, 0], 0, Some(150 - 128)), "{inst}");
        assert_eq!(fault.line, LineNumber(FIRST_LINE));
        assert!(
            matches!(&fault.cause, FaultCause::OutsideBuffers { nearest, .. } if nearest.contains("`a`"))
        );
    }
}

#[test]
fn an_access_before_a_buffer_or_through_null_faults() {
    for body in [
        "global_load_dword v2, v1, s[6:7] offset:-4",
        "v_mov_b32 v2, 0 | v_mov_b32 v3, 0 | flat_load_dword v4, v[2:3]",
        "s_load_dword s8, s[4:5], 0x258",
    ] {
        assert!(matches!(fault(body).cause, FaultCause::OutsideBuffers { .. }), "{body}");
    }
}

#[test]
fn overruns_of_lds_and_scratch_name_the_first_lane_past_the_end() {
    let lds = fault("ds_write_b32 v1, v0");
    assert_eq!(
        (lds.cause, lds.lane),
        (FaultCause::LdsOverrun { address: 128, bytes: 4, size: 128 }, Some(32))
    );
    let scratch = fault("scratch_load_dword v2, v1, off");
    let cause = FaultCause::ScratchOverrun { address: 16, bytes: 4, size: 16 };
    assert_eq!((scratch.cause, scratch.lane), (cause, Some(4)));
}

#[test]
fn a_wave_that_never_ends_is_stopped_in_its_loop() {
    for body in
        [".L: | s_branch .L", ".L: | s_barrier | s_branch .L", "s_getpc_b64 s[8:9] | s_setpc_b64 s[8:9]"]
    {
        let fault = fault(body);
        assert_eq!(fault.cause, FaultCause::EndlessLoop { budget: 10_000 }, "{body}");
        assert!((FIRST_LINE + 1..=FIRST_LINE + 2).contains(&fault.line.0), "{body}: {fault}");
    }
}

#[test]
fn traps_and_wild_jumps_fault() {
    assert_eq!(fault("s_trap 2").cause, FaultCause::Trap);
    assert!(matches!(fault("s_setpc_b64 s[4:5]").cause, FaultCause::BadJump { .. }));
}

#[test]
fn all_that_cannot_run_is_listed_at_once_even_if_it_is_never_reached() {
    let error = error(
        "s_cbranch_execnz .L | image_load v[4:7], v[0:3], s[8:15] dmask:0xf unorm
         exp mrt0 v0, v0, v0, v0 done | .L:",
    );
    let Error::Unsupported(all) = &error else { panic!("{error}") };
    let lines = [1, 2].map(|line| Location::Line(LineNumber(FIRST_LINE + line)));
    assert_eq!(all.iter().map(|one| one.location).collect::<Vec<_>>(), lines);
}

#[test]
fn nothing_unknown_is_ignored() {
    for inst in [
        "v_frobnicate_b32 v2, v0",
        "v_add_u32 v2, v0, v0 sparkle",
        "v_add_u32 v2, v0, v0 mul:2",
        "global_load_dword v2, v1, s[6:7] lds",
        "ds_read_b32 v2, v0 gds",
        "v_add_f32 v2, v0",
        "v_add_f32 v2, v0, v0, v0",
        "v_add_f64 v2, v0, v0",
        "s_add_u32 s8, v0, 1",
        "s_branch .Lnowhere",
        "v_mov_b32 v300, 0",
        "v_mov_b32 v16, 0",
        "v_mov_b32 a1, 0",
        "v_add_nc_u32 v2, v0, v0",
        "v_dual_mov_b32 v2, v0 :: v_dual_mov_b32 v3, v1",
        "global_load_dword v2, v1, s[6:7] dlc",
        "v_mov_b32_dpp v2, v0 row_shr:16",
        ".org 0x1000",
    ] {
        let error = error(inst);
        assert_ne!(error.kind(), ErrorKind::Wrong, "{inst}: {error}");
        assert_eq!(error.line(), Some(LineNumber(FIRST_LINE)), "{inst}: {error}");
    }
}
