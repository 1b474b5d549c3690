//! The stack of lane masks, and graphs, against work-items that are run one at a time on the host.

use proptest::prelude::*;
use wavetune_sim::{FaultCause, RunOptions, SiteKind};

use crate::{EPILOGUE, PROLOGUE, each, inputs, kernel, line_of, parse, run};

/// The iterations or blocks after which a work-item gives up.
const FUEL: u32 = 12;
const FACTOR: u32 = 0x2c92_7e4d;

/// Stirs T2.X, whose bits decide every branch.
fn mix(value: u32, salt: u32) -> u32 {
    value.wrapping_mul(FACTOR).wrapping_add(salt)
}

fn mix_lines(salt: u32) -> String {
    format!("MULLO_INT * T2.X, T2.X, literal.x | {FACTOR}, 0 | ADD_INT * T2.X, T2.X, literal.x | {salt}, 0")
}

#[derive(Clone, Debug)]
enum Statement {
    Mix(u32),
    /// Takes the first arm if any of these bits is set. The last field picks among equal encodings.
    If(u32, Vec<Statement>, Vec<Statement>, u8),
    Loop(Vec<Statement>),
    Break,
    Continue,
}

/// Masks that split a wave, and that all or none of it passes.
fn bits() -> impl Strategy<Value = u32> {
    prop::sample::select(vec![0, u32::MAX, 1 << 9, 1 << 20, 7 << 12, 63 << 20])
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    let leaf = prop_oneof![3 => (0..999u32).prop_map(Statement::Mix), 1 => Just(Statement::Break), 1 => Just(Statement::Continue)];
    let nested = leaf.prop_recursive(6, 60, 4, |inner| {
        let list = || prop::collection::vec(inner.clone(), 0..4);
        prop_oneof![
            2 => (bits(), list(), list(), any::<u8>()).prop_map(|(bits, yes, no, how)| Statement::If(bits, yes, no, how)),
            1 => list().prop_map(Statement::Loop),
        ]
    });
    prop::collection::vec(nested, 1..4)
}

/// Runs one work-item, and gives the break or continue that ended the list.
fn interpret<'s>(list: &'s [Statement], value: &mut u32, spent: &mut u32) -> Option<&'s Statement> {
    list.iter().find_map(|statement| match statement {
        Statement::Mix(salt) => {
            *value = mix(*value, *salt);
            None
        }
        Statement::If(bits, yes, no, _) => interpret(if *value & bits != 0 { yes } else { no }, value, spent),
        Statement::Loop(body) => loop {
            *spent += 1;
            if *spent > FUEL || matches!(interpret(body, value, spent), Some(Statement::Break)) {
                break None;
            }
        },
        Statement::Break | Statement::Continue => Some(statement),
    })
}

/// Appends instructions. `@end` stands for the end of the innermost loop, until that is known.
fn emit(list: &[Statement], code: &mut Vec<String>) {
    // The prologue is at address 0.
    let next = |code: &Vec<String>| code.len() + 1;
    let set_mask = "PRED_SETNE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0";
    for statement in list {
        match statement {
            Statement::Mix(salt) => code.push(format!("ALU: {}", mix_lines(*salt))),
            Statement::Break => code.push("LOOP_BREAK @end".into()),
            Statement::Continue => code.push("CONTINUE @end".into()),
            Statement::If(bits, yes, no, how) => {
                let test = format!("AND_INT * T3.W, T2.X, literal.x | {bits}, 0 | {set_mask}");
                if how & 1 == 0 {
                    code.push(format!("ALU_PUSH_BEFORE: {test}"));
                } else {
                    code.extend([format!("PUSH @{} POP:1", next(code) + 1), format!("ALU: {test}")]);
                }
                let mut skip = (code.len(), "JUMP");
                code.push(String::new());
                emit(yes, code);
                if !no.is_empty() {
                    code[skip.0] = format!("JUMP @{} POP:0", next(code));
                    skip = (code.len(), "ELSE");
                    code.push(String::new());
                    emit(no, code);
                }
                let pop = format!("POP @{} POP:1", next(code) + 1);
                code.push(if how & 2 == 0 { pop } else { "ALU_POP_AFTER: MOV * T3.Z, 1".into() });
                code[skip.0] = format!("{} @{} POP:1", skip.1, next(code));
            }
            Statement::Loop(body) => {
                let start = code.len();
                let test =
                    format!("ADD_INT * T3.X, T3.X, 1 | SETGT_UINT * T3.W, T3.X, literal.x | {FUEL}, 0");
                code.extend([String::new(), format!("ALU_PUSH_BEFORE: {test} | {set_mask}")]);
                code.extend(["LOOP_BREAK @end".into(), format!("POP @{} POP:1", next(code) + 2)]);
                emit(body, code);
                let end = next(code);
                code[start..].iter_mut().for_each(|line| *line = line.replace("@end", &format!("@{end}")));
                code[start] = format!("LOOP_START_DX10 @{}", end + 1);
                code.push(format!("END_LOOP @{}", start + 2));
            }
        }
    }
}

/// A graph of blocks, which start at `bb.1`. `bb.0` runs the prologue, and `bb.999` the epilogue.
fn graph(blocks: &str) -> String {
    let head = ".section .AMDGPU.config | .long 166120 | .long 256 | .text | k: | bb.0:";
    let prologue = PROLOGUE.trim_start_matches("ALU: ");
    format!("{head} | {prologue} | GOTO bb.1 | {blocks} | bb.999: | {EPILOGUE} | RETURN").replace(" | ", "\n")
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn nested_ifs_and_loops_leave_each_lane_its_own_result(body in statements()) {
        let program = [Statement::Mix(1), Statement::Loop(body), Statement::Mix(2)];
        let mut code = vec!["ALU: MOV * T2.X, T9.Y".into()];
        emit(&program, &mut code);
        let alone = |mut value| {
            interpret(&program, &mut value, &mut 0);
            value
        };
        prop_assert_eq!(run(&kernel("cypress", &code), 100, 128), each(100, alone));
    }

    #[test]
    fn any_graph_leaves_each_lane_its_own_result(exits in prop::collection::vec((bits(), 0..9usize, 0..9usize), 1..9)) {
        let label = |block: usize| if block < exits.len() { 10 + block } else { 999 };
        let block = |(at, &(bits, yes, no)): (usize, &(u32, usize, usize))| format!(
            "bb.{}: | {} | ADD_INT * T3.X, T3.X, 1 | SETGT_UINT * T3.W, T3.X, literal.x | {FUEL}, 0
            | BRANCH T3.W, bb.999, bb.{2} | bb.{2}: | AND_INT * T3.W, T2.X, literal.x | {bits}, 0 | BRANCH T3.W, bb.{3}, bb.{4}",
            label(at), mix_lines(at as u32), 100 + at, label(yes), label(no),
        );
        let blocks: Vec<_> = exits.iter().enumerate().map(block).collect();
        let text = graph(&format!("bb.1: | MOV * T2.X, T9.Y | GOTO bb.10 | {}", blocks.join(" | ")));
        let alone = |mut value| {
            let mut at = 0;
            for _ in 0..=FUEL {
                let Some(&(bits, yes, no)) = exits.get(at) else { break };
                value = mix(value, at as u32);
                at = if value & bits != 0 { yes } else { no };
            }
            value
        };
        let code = parse("cypress", &text).unwrap();
        prop_assert_eq!(run(&code, 100, 128), each(100, alone));
        prop_assert_eq!(run(&parse("cypress", &code.to_string()).unwrap(), 100, 128), each(100, alone));
    }
}

#[test]
fn in_a_graph_a_barrier_waits_for_lanes_that_come_another_way() {
    // Odd lanes reach the barrier through a block that is laid out after it.
    let text = graph(
        "bb.1: | AND_INT * T3.W, T0.X, 1 | LSHL * T4.X, T0.X, literal.x | 2, 0 | GOTO bb.2
        | bb.2: | BRANCH T3.W, bb.4, bb.3
        | bb.3: | ADD_INT * T5.X, T5.X, T0.X | LDS_WRITE * T4.X, T5.X | GROUP_BARRIER
        | XOR_INT * T4.X, T4.X, literal.x | 260, 0 | LDS_READ_RET * OQAP, T4.X | MOV * T2.X, OQAP
        | BRANCH T3.W, bb.4, bb.999
        | bb.4: | MOV * T3.W, 0.0 | MOV * T5.X, literal.x | 1000, 0 | GOTO bb.2",
    );
    let written = |item| item + 1000 * (item & 1);
    assert_eq!(run(&parse("cypress", &text).unwrap(), 128, 128), each(128, |item| written(item ^ 65)));
}

#[test]
fn a_graphs_profile_counts_the_visits_that_structured_code_would_make() {
    // Work-item n goes round n % 4 + 1 times, by either of two latches. Then those below 100 go one way.
    let text = graph(
        "bb.1: | AND_INT * T3.X, T0.X, literal.x | 3, 0 | GOTO bb.2
        | bb.2: | BRANCH T3.X, bb.3, bb.5
        | bb.3: | SUB_INT * T3.X, T3.X, 1 | AND_INT * T3.W, T3.X, 1 | BRANCH T3.W, bb.2, bb.4
        | bb.4: | GOTO bb.2
        | bb.5: | SETGT_UINT * T3.Y, literal.x, T0.X | 100, 0 | BRANCH T3.Y, bb.999, bb.6 | bb.6: | RETURN",
    );
    let (launches, mut memory) = inputs(192, 192);
    let profile =
        parse("cypress", &text).unwrap().profile(&launches, &mut memory, &RunOptions::default()).unwrap();
    let counts: Vec<_> =
        profile.sites().iter().map(|s| (s.line.0, s.none, s.some, s.all, s.lanes_entered)).collect();
    let line = |needle| line_of(&text, needle);
    let want = [
        (line("BRANCH T3.X"), 3, 9, 0, 288),
        (line("BRANCH T3.W"), 3, 6, 0, 96),
        (line("BRANCH T3.Y"), 1, 1, 1, 100),
    ];
    assert_eq!(counts, want);
}

#[test]
fn a_jump_is_taken_only_by_a_wave_with_no_lane_left() {
    let test = "PRED_SETGT_INT * ExecMask,PredicateBit (MASKED), literal.x, T0.X | 100, 0";
    let pushed = [&format!("ALU_PUSH_BEFORE: {test}"), "JUMP @4 POP:1", "ALU_POP_AFTER: MOV * T2.X, 1"];
    let for_good = [&format!("ALU: {test}"), "JUMP @4 POP:0", "ALU: MOV * T2.X, 1"];
    for body in [pushed, for_good] {
        let (launches, mut memory) = inputs(256, 256);
        let profile =
            kernel("cypress", &body).profile(&launches, &mut memory, &RunOptions::default()).unwrap();
        let counts: Vec<_> =
            profile.sites().iter().map(|s| (s.kind, s.none, s.some, s.all, s.taken)).collect();
        assert_eq!(counts, [(SiteKind::ExecWrite, 2, 1, 1, 0), (SiteKind::Branch, 2, 1, 1, 2)]);
    }
}

#[test]
fn endless_loops_are_reported_at_one_of_their_lines() {
    let clauses = kernel("cypress", &["LOOP_START_DX10 @3", "END_LOOP @2"]).to_string();
    for (text, needle) in
        [(clauses, "END_LOOP"), (graph("bb.1: | GOTO bb.2 | bb.2: | GOTO bb.2 ; again"), "again")]
    {
        let Err(wavetune_sim::Error::Fault(fault)) = run(&parse("cypress", &text).unwrap(), 64, 64) else {
            panic!()
        };
        assert_eq!(
            (fault.cause, fault.line.0),
            (FaultCause::EndlessLoop { budget: 200_000 }, line_of(&text, needle))
        );
    }
}
