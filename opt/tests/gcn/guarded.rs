//! Rewrites generated kernels full of guarded loads, stores, LDS and barriers, and compares their results with
//! the originals'. They share four scratch registers, so most overlaps need others, and some read stale values.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use wavetune_opt::{Model, Options, Pass, optimize};
use wavetune_sim::{Code, RunOptions, Target};

use crate::kernel;

const TARGETS: [&str; 6] = ["gfx900", "gfx942", "gfx1030", "gfx1100-w64", "gfx1100", "gfx90a"];
/// `A` and `B` are scratch registers, `P` is a pair of them, `R` holds a result, and `O` is an offset.
const ARITHMETIC: &[&str] = &[
    "v_xor_b32 R, R, A",
    "v_mad_u32_u24 R, A, 3, R",
    "v_mul_lo_u32 A, A, B\nv_xor_b32 R, A, R",
    "v_xor_b32 A, 9, v0",
    "v_mul_lo_u32 R, R, 7\nv_mul_lo_u32 R, R, 5\nv_mul_lo_u32 R, R, 3\nv_mul_lo_u32 R, R, 9",
    "v_xor_b32 R, s10, R",
    "v_lshlrev_b64 P, 3, P",
    "v_cmp_lt_u32 VCC, A, R\ns_nop 1\nv_cndmask_b32 R, A, R, VCC",
    "s_add_i32 s10, s10, 3",
    "s_mov_b32 s11, 9\nv_xor_b32 R, s11, R",
    "v_cmp_lt_u32 VCC, A, R\ns_andn2_bW M14, M14, EXEC\ns_and_bW M16, VCC, EXEC\ns_or_bW M14, M14, M16",
    "v_cndmask_b32 R, R, v0, M14",
    "s_nop 4\nv_mov_b32 R, A quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf",
];
const MEMORY: &[&str] = &[
    "ds_write_b32 v9, A offset:O",
    "ds_write_b32 v9, R offset:O",
    "ds_read_b32 B, v9 offset:O\ns_waitcnt lgkmcnt(0)\nv_xor_b32 R, R, B",
    "global_store_dword v9, R, s[0:1] offset:O",
];
const LOADS: &[&str] = &[
    "global_load_dword A, v9, s[0:1] offset:O\ns_waitcnt vmcnt(0)\nv_xor_b32 R, R, A",
    "global_load_dword A, v9, s[0:1] offset:O\ns_waitcnt vmcnt(0)\nds_write_b32 v9, A offset:O",
    "v_or_b32 A, O, v9\nglobal_load_dword A, A, s[0:1]\nv_xor_b32 v8, 1, v0\ns_waitcnt vmcnt(0)\nv_xor_b32 A, A, v8",
    "global_load_dwordx2 P, v9, s[0:1]\ns_waitcnt vmcnt(0)\nv_xor_b32 R, R, A",
    "global_load_dword v3, v9, s[0:1]\nglobal_load_dword A, v9, s[0:1] offset:O\ns_waitcnt vmcnt(0)\n\
     v_xor_b32 R, R, v3\nv_mul_lo_u32 R, R, 7\nv_mul_lo_u32 R, R, 5\nv_mul_lo_u32 R, R, 3",
    "global_load_dword A, v9, s[0:1] offset:O\ns_waitcnt vmcnt(0)",
];
/// Every work-item reads another's part of LDS.
const EXCHANGE: &str = "s_waitcnt lgkmcnt(0)\ns_barrier\nv_xor_b32 v3, 0x3f0, v9\nds_read_b32 v3, v3\n\
                        s_waitcnt lgkmcnt(0)\ns_barrier\nv_xor_b32 v1, v1, v3";

#[derive(Clone, Debug)]
enum Statement {
    /// A template, and the bits that fill its blanks.
    Plain(&'static str, u8),
    /// A divergent if on a limit, which may have a skip.
    If(u8, bool, Vec<Statement>),
    Loop(Vec<Statement>),
    Exchange,
}

fn statement() -> impl Strategy<Value = Statement> {
    let of = |list| (prop::sample::select(list), any::<u8>()).prop_map(|(text, n)| Statement::Plain(text, n));
    let plain = move || prop_oneof![2 => of(&ARITHMETIC[..6]), 2 => of(ARITHMETIC), 1 => of(MEMORY)];
    let some = move |most| prop::collection::vec(plain(), 0..most);
    let guarded = (any::<u8>(), of(LOADS), some(3))
        .prop_map(|(limit, load, rest)| Statement::If(limit, true, [vec![load], rest].concat()));
    let nested = (any::<u8>(), some(2), guarded.clone(), some(2)).prop_map(|(limit, head, inner, rest)| {
        Statement::If(limit, true, [head, vec![inner], rest].concat())
    });
    let leaf =
        prop_oneof![9 => guarded, 3 => nested, 5 => plain(), 3 => of(LOADS), 1 => Just(Statement::Exchange)];
    leaf.prop_recursive(2, 12, 4, |inner| {
        let list = || prop::collection::vec(inner.clone(), 1..4);
        prop_oneof![
            6 => inner.clone(),
            2 => (any::<u8>(), any::<bool>(), list()).prop_map(|(n, skips, body)| Statement::If(n, skips, body)),
            1 => list().prop_map(Statement::Loop),
        ]
    })
}

fn write(statements: &[Statement], depth: usize, text: &mut String) {
    for statement in statements {
        let (label, mask) = (format!(".Ls{}", text.len()), format!("M{}", 20 + 2 * depth));
        match statement {
            Statement::Plain(template, bits) => {
                let [a, b, offset] = [0, 2, 4].map(|shift| bits >> shift & 3);
                let fill = |word: &str| match word.trim_end_matches(',') {
                    "A" => word.replace('A', &format!("v{}", 4 + a)),
                    "B" => word.replace('B', &format!("v{}", 4 + b)),
                    "P" => word.replace('P', &format!("v[{}:{}]", 4 + (a & 2), 5 + (a & 2))),
                    "R" => word.replace('R', &format!("v{}", 1 + (bits >> 7))),
                    _ => word.replace('O', &(4 * offset).to_string()),
                };
                for line in template.lines() {
                    *text += &(line.split(' ').map(fill).collect::<Vec<_>>().join(" ") + "\n");
                }
            }
            Statement::If(limit, skips, body) => {
                let test = [
                    "gt_u32 VCC, s2".into(),
                    format!("gt_u32 VCC, {}", limit / 4),
                    format!("le_u32 VCC, {}", limit / 8),
                ];
                *text +=
                    &format!("v_cmp_{}, v0\ns_and_saveexec_bW {mask}, VCC\n", test[usize::from(limit % 3)]);
                *text += &if *skips { format!("s_cbranch_execz {label}\n") } else { String::new() };
                write(body, depth + 1, text);
                *text += &format!("{label}:\ns_or_bW EXEC, EXEC, {mask}\n");
            }
            Statement::Loop(body) => {
                let counter = format!("v{}", 10 + depth);
                *text += &format!("s_mov_bW {mask}, 0\nv_and_b32 {counter}, 3, v0\n{label}:\n");
                write(body, depth + 1, text);
                *text += &format!("v_cmp_eq_u32 VCC, 0, {counter}\nv_lshrrev_b32 {counter}, 1, {counter}\n");
                *text += &format!("s_or_bW {mask}, VCC, {mask}\ns_andn2_bW EXEC, EXEC, {mask}\n");
                *text += &format!("s_cbranch_execnz {label}\ns_or_bW EXEC, EXEC, {mask}\n");
            }
            Statement::Exchange if depth == 0 => *text += &format!("{EXCHANGE}\n"),
            Statement::Exchange => {}
        }
    }
}

fn program() -> impl Strategy<Value = String> {
    prop::collection::vec(statement(), 2..8).prop_map(|statements| {
        let mut text: String = (4..8).map(|n| format!("v_xor_b32 v{n}, {n}, v0\n")).collect();
        text += "ds_write_b128 v9, v[4:7]\ns_waitcnt lgkmcnt(0)\ns_mov_bW M14, 0\n";
        write(&statements, 0, &mut text);
        text + "ds_read_b128 v[4:7], v9\ns_waitcnt lgkmcnt(0)\nv_xor_b32 v1, v1, v4\nv_mad_u32_u24 v2, v5, 3, v2\n\
                v_mad_u32_u24 v1, v6, 5, v1\nv_xor_b32 v2, v2, v7"
    })
}

#[test]
fn passes_preserve_results_and_add_no_finding() {
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (mut runner, programs, mut fired) = (TestRunner::deterministic(), program(), BTreeMap::new());
    let results = |code: &Code| {
        [19, 64].map(|lanes| {
            let (launches, mut memory) = kernel::inputs(lanes, 1);
            code.run(&launches, &mut memory, &RunOptions::default())
                .unwrap_or_else(|e| panic!("{e} in\n{code}"));
            memory
        })
    };
    for number in 0..cases {
        let target: Target = TARGETS[number % TARGETS.len()].parse().unwrap();
        let text = kernel::wrap(&programs.new_tree(&mut runner).unwrap().current(), target);
        let code = Code::parse(&text, Some(target)).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        let (launches, mut memory) = kernel::inputs(64, 1);
        let profile =
            (number % 5 < 2).then(|| code.profile(&launches, &mut memory, &RunOptions::default()).unwrap());
        let mut options = Options::new(Model::Measured);
        (options.profile, options.launches) = (profile.as_ref(), &launches);
        let optimized = optimize(&code, &options).unwrap();
        let output = Code::parse(&optimized.code.to_string(), Some(target)).unwrap();
        let is_undone = optimized.decisions.iter().any(|decision| decision.reason.contains("undone"));
        let is_clean =
            kernel::findings(&output).is_some_and(|n| n == 0 || Some(n) <= kernel::findings(&code));
        assert!(
            results(&output) == results(&code) && is_clean && !is_undone,
            "case {number}:\n{text}\nbecame\n{output}\n{:#?}",
            optimized.decisions
        );
        for decision in optimized.decisions.iter().filter(|decision| decision.verdict.is_change()) {
            *fired.entry(decision.pass).or_insert(0) += 1;
        }
    }
    println!("changes in {cases} kernels: {fired:?}");
    let passes = [Pass::OverlapLoads, Pass::RetimeWaits, Pass::SimplifyMasks];
    assert!(passes.iter().all(|pass| fired.get(pass) > Some(&(cases / 20))), "{fired:?}");
}
