//! Each static rule, broken and kept.

use std::collections::BTreeSet;

use wavetune_sim::gcn::rules::{check, rules};
use wavetune_sim::gcn::{Inst, Module};
use wavetune_sim::{ErrorKind, Finding, Target};

fn findings(text: &str, target: &str) -> Vec<Finding> {
    check(&Module::parse(text, Some(target.parse().unwrap())).unwrap()).unwrap()
}

#[test]
fn every_rule_is_found_broken_and_not_found_kept() {
    let (mut targets, mut seen, mut failures) = ("", BTreeSet::from(["branch-range"]), Vec::new());
    for line in include_str!("rules.txt").lines().filter(|line| !line.starts_with('#')) {
        let Some((rule, code)) = line.split_once(": ") else {
            targets = line.trim_matches(['[', ']']);
            continue;
        };
        let (before, cure, after) =
            code.split_once('{').and_then(|(a, rest)| rest.split_once('}').map(|(b, c)| (a, b, c))).unwrap();
        let text = |cure: &str| format!("{before}{cure}{after} | s_endpgm").replace(" | ", "\n");
        let shorter = cure.strip_prefix("s_nop ").and_then(|n| n.parse::<u8>().unwrap().checked_sub(1));
        let broken = text(&shorter.map(|n| format!("s_nop {n}")).unwrap_or_default());
        let next = before.matches(" | ").count() as u32 + 2;
        for target in targets.split(' ') {
            let (kept, found) = (findings(&text(cure), target), findings(&broken, target));
            if !kept.is_empty() || !found.iter().map(|f| (&*f.rule, f.line.0)).eq([(rule, next)]) {
                failures.push(format!("{target} {line}\n  kept: {kept:?}\n  broken: {found:?}"));
            }
        }
        seen.insert(rule);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    let untested: Vec<_> = Target::all().flat_map(rules).filter(|rule| !seen.contains(rule.name)).collect();
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn a_finding_names_both_lines_and_the_cure() {
    let found = findings("v_mov_b32 v3, 7\ns_nop 0\nv_mov_b32_dpp v2, v3 row_shr:1\n", "gfx942");
    let message = "`v_mov_b32_dpp` on line 3, after `v_mov_b32` on line 1: DPP reads a VGPR that has just been \
                   written; put `s_nop 0` before it";
    assert_eq!((found[0].cause.unwrap().0, &*found[0].message), (1, message));
}

/// The third instruction overlaps the first one's result, and the fifth comes too soon after it too.
#[test]
fn a_breach_does_not_hide_the_next() {
    let code = "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]
        v_mfma_f32_16x16x4_f32 v[4:7], v2, v2, v[0:3]
        v_mfma_f32_32x32x8_f16 a[4:19], v[0:1], v[2:3], a[4:19]
        s_nop 7
        v_mfma_f32_32x32x8_f16 a[4:19], v[2:3], v[4:5], a[4:19]";
    assert_eq!(findings(code, "gfx942").iter().map(|found| found.line.0).collect::<Vec<_>>(), [3, 5]);
}

#[test]
fn code_that_is_never_replayed_may_overwrite_its_addresses() {
    let clause = "s_load_dword s6, s[4:5], 0\ns_load_dword s4, s[0:1], 0\n";
    assert_eq!(
        findings(&format!(".amdgcn_target \"amdgcn-amd-amdhsa--gfx900:xnack-\"\n{clause}"), "gfx900"),
        []
    );
}

/// llvm-mc assembles the first of each pair, and refuses the second.
#[test]
fn a_branch_reaches_32767_words_forward_and_32768_back() {
    let nops = |count| "s_nop 0\n".repeat(count);
    let forward = |count| findings(&format!("s_branch .L\n{}.L:\ns_endpgm", nops(count)), "gfx900").len();
    let back = |count| findings(&format!(".L:\n{}s_branch .L", nops(count)), "gfx900").len();
    assert_eq!([forward(32767), forward(32768), back(32767), back(32768)], [0, 1, 0, 1]);
}

/// The sizes are llvm-mc's.
#[test]
fn an_image_instruction_grows_with_its_list_of_addresses() {
    let size = |addresses: &str, target: &str| {
        let text = format!("image_sample_d v0, {addresses}, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D");
        Inst::parse(&text, target.parse().unwrap()).unwrap().size()
    };
    assert_eq!(size("v[1:6]", "gfx1030"), 8);
    assert_eq!(size("[v1, v3, v2, v5, v4, v6]", "gfx1030"), 16);
    assert_eq!(size("[v1, v3, v2, v5, v[6:7]]", "gfx1100"), 12);
}

#[test]
fn an_unknown_instruction_is_refused() {
    let module = Module::parse("v_future_b32 v0, v1", Some("gfx942".parse().unwrap())).unwrap();
    assert_eq!(check(&module).unwrap_err().kind(), ErrorKind::Unsupported);
}
