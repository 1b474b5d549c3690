//! Bad input gets its cause and its place, and never a panic.

use proptest::prelude::*;
use wavetune_sim::{Argument, Code, ErrorKind, Machine, Memory, RunOptions, TimingOptions, r600};

use crate::compiled::{self, CAYMAN, CYPRESS, MIR};
use crate::{inputs, kernel, line_of, parse, text};

#[test]
fn malformed_programs_are_refused_at_their_line() {
    let long = format!("ALU: {}", vec!["MOV * T2.X, 1"; 129].join(" | "));
    let fetches = format!("TEX: {}", vec!["VTX_READ_32 T2.X, T3.X, 0, #1"; 17].join(" | "));
    let rows: &[(&[&str], &str, &str)] = &[
        (&["POP @1 POP:1"], "POP @", "no push"),
        (&["PUSH @1 POP:1", "JUMP @3 POP:0", "POP @3 POP:1"], "JUMP", "does not close"),
        (&["LOOP_BREAK @1"], "LOOP_BREAK", "does not close"),
        (&["LOOP_START_DX10 @3", "PUSH @2 POP:1", "END_LOOP @1"], "END_LOOP", "open loop"),
        (&[&long], "ALU 128", "128 words"),
        (&[&fetches], "TEX", "16 fetches"),
        (&["ALU: MOV * T2.X, PV.X"], "MOV", "previous group"),
        (&["ALU: MOV * T2.X, OQAP"], "MOV", "returned nothing"),
        (&["ALU: MOV * T2.X, literal.x"], "MOV", "literal"),
        (&["ALU: MOV T2.X, 1"], "MOV", "no last operation"),
        (&["ALU: MOV * T128.X, 1"], "MOV", "a destination"),
        (&["ALU: MOV * T2.X, KC1[0].X"], "MOV", "a source"),
        (&["ALU: MOV * T2.X, 1, Pred_sel_one"], "MOV", "no predicate"),
        (&["ALU: SIN T2.X, 1.0 | COS * T2.Y, 1.0"], "SIN", "same slot"),
    ];
    for &(program, needle, says) in rows {
        let text = text(program);
        let error = parse("cypress", &text).unwrap_err();
        assert!(error.to_string().contains(says), "{says}: {error}");
        assert_eq!(
            (error.kind(), error.line().map(|line| line.0)),
            (ErrorKind::BadInput, Some(line_of(&text, needle)))
        );
    }
}

#[test]
fn every_unknown_instruction_is_named_at_once() {
    let error = parse("cypress", &text(&["ALU: DOT4 * T2.X, 1, 1 | CUBE * T2.X, 1, 1", "EXPORT T0.XYZW"]))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(["DOT4", "CUBE", "EXPORT"].iter().all(|name| error.to_string().contains(name)), "{error}");
}

#[test]
fn other_files_say_what_to_do() {
    let deep = [vec!["PUSH @1 POP:1"; 1020], vec!["POP @1 POP:1"; 1020]].concat();
    let rows = [
        (parse("cayman", CAYMAN.1), "give the object file"),
        (Code::parse(CYPRESS.1, None), "names no target"),
        (parse("cypress", MIR), "is for cayman"),
        (
            Code::parse(&MIR.replace(", 521, ", ", 548, ").replace(", 527, ", ", 554, "), None),
            "not LLVM 19's",
        ),
        (Code::parse(&MIR.replace("isOutlined:", "noPhis: true\nisOutlined:"), None), "not from LLVM 19"),
        (Code::parse(&MIR.replace("size: 20,", "size: 800,"), None), "202 registers, over the limit of 128"),
        (parse("cypress", &text(&deep)), "256 stack entries, over the limit of 255"),
        (parse("cypress", ""), "no R600 kernel"),
        (r600::Module::from_object(&CYPRESS.0[..1000], None).map(Code::R600), "damaged"),
    ];
    for (result, says) in rows {
        let error = result.expect_err(says);
        assert!(error.kind() == ErrorKind::BadInput && error.to_string().contains(says), "{says}: {error}");
    }
}

#[test]
fn bad_launches_are_refused() {
    let code = Code::parse(MIR, None).unwrap();
    let rows = [
        (0, Argument::Local(4), "argument 1 (`uint4*`) must be a buffer"),
        (0, Argument::Value(vec![1; 8]), "more than 32 bits"),
        (4, Argument::Local(32_641), "cayman has 32640"),
        (5, Argument::Value(vec![0; 4]), "a value of 1 bytes"),
        (11, Argument::Local(4), "takes 11 arguments"),
    ];
    for (index, argument, says) in rows {
        let ([mut launch], mut memory) = compiled::inputs(true);
        launch.args.splice(index..(index + 1).min(11), [argument]);
        let error = code.run(&[launch], &mut memory, &RunOptions::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::BadInput && error.to_string().contains(says), "{error}");
    }
}

#[test]
fn a_buffer_of_another_memory_is_refused() {
    let (code, (launches, _)) = (kernel("cypress", &["ALU: MOV * T2.X, 1"]), inputs(1, 1));
    let error = code.run(&launches, &mut Memory::new(), &RunOptions::default()).unwrap_err();
    assert!(error.kind() == ErrorKind::BadInput && error.to_string().contains("another memory"), "{error}");
}

#[test]
fn code_with_no_signature_is_refused_if_it_reads_past_its_arguments() {
    let error = crate::run(&kernel("cypress", &["ALU: MOV * T2.X, KC0[3].Z"]), 1, 1).unwrap_err();
    assert!(
        error.kind() == ErrorKind::BadInput && error.to_string().contains("reads more arguments"),
        "{error}"
    );
}

#[test]
fn timing_refuses_a_group_that_cannot_be_resident_and_a_machine_of_another_family() {
    let code = kernel("cypress", &["ALU: MOV * T99.X, 1"]);
    for (machine, says) in
        [("cypress", "does not fit in the vector registers"), ("gfx900", "not an R600 machine")]
    {
        let ((launches, mut memory), machine) =
            (inputs(256, 256), Machine::for_target(machine.parse().unwrap()));
        let result =
            code.simulate(&launches, &mut memory, &RunOptions::default(), &mut TimingOptions::new(machine));
        assert!(result.unwrap_err().to_string().contains(says));
    }
}

/// Whatever is accepted must print as text that reads back, and run or fault.
fn exercise(code: &Code) {
    assert_eq!(Code::parse(&code.to_string(), None).unwrap().to_string(), code.to_string());
    let (launches, mut memory) = compiled::inputs(code.kernels().unwrap()[0].parameters.is_some());
    let (mut options, machine) = (RunOptions::default(), Machine::for_target(code.target()));
    options.budget = Some(20_000);
    let _ = code.simulate(&launches, &mut memory, &options, &mut TimingOptions::new(machine));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_object_never_panics(flips in prop::collection::vec(any::<prop::sample::Index>(), 1..4), cayman: bool) {
        let mut object = if cayman { CAYMAN.0 } else { CYPRESS.0 }.to_vec();
        for flip in flips {
            let bit = flip.index(8 * object.len());
            object[bit / 8] ^= 1 << (bit % 8);
        }
        if let Ok(module) = r600::Module::from_object(&object, None) {
            exercise(&Code::R600(module));
        }
    }

    #[test]
    fn damaged_text_never_panics(from: prop::sample::Index, to: prop::sample::Index, is_mir: bool) {
        let (target, text) = if is_mir { ("cayman", MIR) } else { ("cypress", CYPRESS.1) };
        let mut words: Vec<_> = text.split_inclusive([' ', '\n', '.']).filter(|&word| word != " ").collect();
        let (from, to) = (from.index(words.len()), to.index(words.len()));
        words[to] = words[from];
        if let Ok(code) = parse(target, &words.concat()) {
            exercise(&code);
        }
    }
}
