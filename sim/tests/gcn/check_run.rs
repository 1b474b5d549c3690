//! What a checked run finds. Each broken kernel has a corrected twin, which is silent.

use wavetune_sim::{Argument, Code, Finding, Launch, Memory, RunOptions};

const HEAD_LINES: u32 = 4;

/// Two groups of 128 work-items, with buffers in `s[4:5]` and `s[6:7]`, and four times the item's id in `v1`.
fn check(target: &str, body: &str) -> Vec<Finding> {
    let cdna = if target == "gfx942" { ".amdhsa_accum_offset 16" } else { "" };
    let text = format!(
        "k: | s_load_dwordx4 s[4:7], s[0:1], 0 | v_lshlrev_b32 v1, 2, v0 | s_waitcnt lgkmcnt(0) | {body} | s_endpgm
         .amdhsa_kernel k | .amdhsa_user_sgpr_kernarg_segment_ptr 1 | .amdhsa_group_segment_fixed_size 1024
         .amdhsa_next_free_vgpr 16 | .amdhsa_next_free_sgpr 16 | {cdna} | .end_amdhsa_kernel"
    );
    let text =
        text.replace("OUT", "global_store_dword v1, v2, s[4:5]").replace("LGKM", "s_waitcnt lgkmcnt(0)");
    let code = Code::parse(&text.replace('|', "\n"), Some(target.parse().unwrap())).unwrap();
    let mut memory = Memory::new();
    let args = ["out", "in"].map(|name| Argument::Buffer(memory.add(name, vec![7; 1024]).unwrap()));
    let launch = Launch::new("k", &[256], &[128], args.into());
    code.check_run(&[launch], &mut memory, &RunOptions::default()).unwrap()
}

/// `<<broken/right>>` in a body gives the two forms. The finding's line and cause count from the body's start.
#[track_caller]
fn assert_finds(target: &str, body: &str, rule: &str, line: u32, cause: Option<u32>) {
    let (head, rest) = body.split_once("<<").unwrap();
    let (choice, tail) = rest.split_once(">>").unwrap();
    let (broken, right) = choice.split_once('/').unwrap();
    let found = check(target, &format!("{head}{broken}{tail}"));
    let lines = |one: &Finding| (one.line.0 - HEAD_LINES, one.cause.map(|cause| cause.0 - HEAD_LINES));
    assert_eq!(found.iter().map(|one| (&*one.rule, lines(one))).collect::<Vec<_>>(), [(rule, (line, cause))]);
    for named in [Some(found[0].line), found[0].cause].into_iter().flatten() {
        assert!(found[0].message.contains(&format!("line {named}")), "{}", found[0].message);
    }
    assert_eq!(check(target, &format!("{head}{right}{tail}")), []);
}

#[test]
fn a_missing_barrier() {
    let body = "ds_write_b32 v1, v0 | LGKM | <</s_barrier>> | v_and_b32 v3, 0xfc, v1 | ds_read_b32 v2, v3 | LGKM | OUT";
    assert_finds("gfx942", body, "lds-race", 5, Some(1));
    let overwritten = "ds_write_b32 v1, v0 | LGKM | s_barrier | v_xor_b32 v3, 0x100, v1 | ds_read_b32 v4, v3 | LGKM \
                       | <</s_barrier>> | v_mov_b32 v2, -1 | ds_write_b32 v1, v2";
    // The last wave to reach the barrier runs on first, so its store comes before the other's load.
    assert_finds("gfx942", overwritten, "lds-race", 5, Some(9));
}

#[test]
fn waves_may_store_one_value_or_use_atomics_without_a_barrier() {
    let stores = "v_mov_b32 v3, 0 | <<v_mov_b32 v2, v0/v_mov_b32 v2, 5>> | ds_write_b32 v3, v2";
    assert_finds("gfx942", stores, "lds-race", 3, Some(3));
    let atomics =
        "ds_write_b32 v1, v0 | LGKM | s_barrier | v_mov_b32 v3, 0 | <<ds_write_b32/ds_add_u32>> v3, v0";
    assert_finds("gfx942", atomics, "lds-race", 5, Some(5));
}

#[test]
fn the_load_that_starts_a_compare_and_swap_does_not_race_with_it() {
    let load = "ds_write_b32 v1, v0 | LGKM | s_barrier | v_mov_b32 v3, 0 | ds_read_b32 v2, v3 | LGKM | v_add_u32 v4, 1, v2";
    assert_eq!(check("gfx942", &format!("{load} | ds_cmpst_b32 v3, v2, v4")), []);
    let found = check("gfx942", &format!("{load} | ds_add_u32 v3, v4"));
    assert!(!found.is_empty() && found.iter().all(|finding| finding.rule == "lds-race"));
}

#[test]
fn a_barrier_without_a_wait() {
    let body = "ds_write_b32 v1, v0 | <</LGKM>> | s_barrier | v_xor_b32 v3, 0x100, v1 | ds_read_b32 v2, v3 | LGKM | OUT";
    assert_finds("gfx942", body, "barrier-before-store", 3, Some(1));
}

#[test]
fn a_load_into_lds_without_a_wait() {
    let load = "v_readfirstlane_b32 s8, v1 | s_mov_b32 m0, s8 | global_load_lds_dword v1, s[6:7] | <</s_waitcnt vmcnt(0)>>";
    assert_finds(
        "gfx942",
        &format!("{load} | ds_read_b32 v2, v1 | LGKM | OUT"),
        "lds-before-load",
        5,
        Some(3),
    );
    let other = format!("{load} | s_barrier | v_xor_b32 v3, 0x100, v1 | ds_read_b32 v2, v3 | LGKM | OUT");
    assert_finds("gfx942", &other, "lds-before-load", 7, Some(3));
}

#[test]
fn a_load_over_a_load_and_a_missing_wait() {
    let twice =
        "s_load_dword s9, s[6:7], 0 | <</LGKM>> | s_load_dword s9, s[6:7], 4 | LGKM | v_mov_b32 v2, s9 | OUT";
    assert_finds("gfx942", twice, "load-over-load", 3, Some(1));
    let early = "global_load_dword v2, v1, s[6:7] | global_load_dword v3, v1, s[6:7] | s_waitcnt vmcnt(<<2/1>>) | OUT";
    assert_finds("gfx942", early, "missing-wait", 4, Some(1));
}

#[test]
fn vgprs_after_their_release() {
    let body = "v_mov_b32 v2, 7 | <<s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) | OUT/OUT | s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)>>";
    assert_finds("gfx1100", body, "use-after-release", 3, Some(2));
}

#[test]
fn a_barrier_that_one_wave_misses() {
    let body = "v_readfirstlane_b32 s8, v0 | s_cmp_eq_u32 s8, 0 | s_cbranch_scc1 .L | <<s_barrier | .L:/.L: | s_barrier>>";
    assert_finds("gfx942", body, "partial-barrier", 4, Some(6));
}

#[test]
fn an_address_from_a_lane_that_was_never_written() {
    let body = "<</v_mov_b32 v4, 0>> | s_mov_b64 exec, 0 | v_mov_b32 v4, 4 | v_readfirstlane_b32 s10, v4 \
                | s_load_dword s11, s[6:7], s10 | LGKM";
    assert_finds("gfx942", body, "undefined-address", 5, Some(4));
}

#[test]
fn undefined_bits_may_be_copied_masked_and_selected() {
    let masked =
        "v_mov_b32 v3, v9 | v_lshl_or_b32 v3, v3, 16, v0 | v_and_b32 v2, <<0x1ffff/0xffff>>, v3 | OUT";
    assert_finds("gfx942", masked, "undefined-store", 4, Some(1));
    let selected =
        "ds_read_b32 v3, v1 | LGKM | s_mov_b64 vcc, <<-2/-1>> | v_cndmask_b32 v2, v3, v0, vcc | OUT";
    assert_finds("gfx942", selected, "undefined-store", 5, Some(1));
    let mask = "s_andn2_b64 s[8:9], s[10:11], <<1/exec>> | s_cbranch_scc1 .L | s_nop 0 | .L:";
    assert_finds("gfx942", mask, "undefined-branch", 2, Some(1));
}
