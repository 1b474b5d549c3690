//! Code at and over the hardware's limits.

use wavetune_opt::{Options, Strategy, ThreadJumps, optimize};
use wavetune_sim::{Code, ErrorKind, FaultCause, Launch, Memory, RunOptions};

use crate::kernel::{Kernel, TARGETS, text};

fn parse(graph: &str) -> Code {
    Code::parse(&text(graph), Some("cypress".parse().unwrap())).unwrap()
}

fn with(strategy: Strategy) -> Options<'static> {
    let mut options = Options::default();
    (options.strategy, options.thread_jumps) = (strategy, ThreadJumps::Never);
    options
}

fn refusal(code: &Code, strategy: Strategy) -> String {
    let error = optimize(code, &with(strategy)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    error.to_string()
}

/// Loops, each inside the last, that all run once.
fn nest(depth: usize, innermost: &str) -> String {
    let heads = (1..=depth).map(|n| format!("bb.{n}:\nADD_INT T2.X, T2.X, 1\nGOTO bb.{}\n", n + 1));
    let latches = (1..=depth).map(|n| {
        let (latch, head) = (depth + 1 + n, depth + 1 - n);
        format!("bb.{latch}:\nXOR_INT T2.Y, T2.Y, T2.X\nBRANCH T1.X, bb.{head}, bb.{}\n", latch + 1)
    });
    let middle = format!("bb.{}:\n{innermost}\nGOTO bb.{}\n", depth + 1, depth + 2);
    heads.chain([middle]).chain(latches).collect::<String>()
        + &format!("bb.{}:\nGOTO bb.99999", 2 * depth + 2)
}

#[test]
fn a_flag_needs_a_register_and_a_clone_does_not() {
    let channels =
        || (7..128).flat_map(|number| ["X", "Y", "Z", "W"].map(|channel| format!("T{number}.{channel}")));
    let few =
        "T0.Y T0.Z T0.W T1.X T1.Y T1.Z T1.W T4.X T4.Y T4.Z T5.X T5.Y T5.Z T5.W T6.Y T6.Z T6.W".split(' ');
    let uses_all: String =
        channels().chain(few.map(Into::into)).map(|reg| format!("ADD_INT T2.X, T2.X, {reg}\n")).collect();
    let code = parse(&format!(
        "bb.1:\n{uses_all}ADD_INT T2.X, T2.X, T3.Z\nADD_INT T2.X, T2.X, T3.W\nBRANCH T3.X, bb.3, bb.2
         bb.2:\nBRANCH T3.Y, bb.3, bb.99999
         bb.3:\nADD_INT T2.Y, T2.Y, 1\nGOTO bb.99999"
    ));
    assert_eq!(refusal(&code, Strategy::Flags), "kernel `k` needs 129 registers, over the limit of 128");
    optimize(&code, &with(Strategy::Clone)).unwrap();
}

#[test]
fn loops_around_a_barrier_may_overflow_the_stack() {
    for depth in [255, 300] {
        let refusal = refusal(&parse(&nest(depth, "GROUP_BARRIER")), Strategy::Clone);
        assert_eq!(refusal, "kernel `k` needs 256 stack entries, over the limit of 255");
    }
}

#[test]
fn other_loops_nest_to_any_depth() {
    let kernel = Kernel::new(&nest(300, "ADD_INT T2.Z, T2.Z, 1"), "cypress");
    for &strategy in Strategy::ALL {
        let depth = kernel.rewrite(&with(strategy)).structure.unwrap().stack_depth;
        assert!(depth < 30, "{strategy}: {depth}");
    }
}

#[test]
fn long_runs_are_cut_into_clauses() {
    let arithmetic =
        (0..400).map(|n| format!("MULADD_UINT24 T2.X, T2.X, #{n}, #77\nMULLO_INT T2.Y, T2.X, T2.Y\n"));
    let fetches = (10..50).map(|n| format!("VTX_READ_32 T{n}.X, T7.X, 0, #1\nADD_INT T2.Z, T2.Z, T{n}.X\n"));
    let graph =
        format!("bb.1:\nLSHL T7.X, T4.W, #2\n{}GOTO bb.99999", fetches.chain(arithmetic).collect::<String>());
    for target in TARGETS {
        let code = Kernel::new(&graph, target).rewrite(&Options::default()).code.to_string();
        assert_eq!(code.matches("TEX ").count(), 40usize.div_ceil(16));
    }
}

#[test]
fn a_clause_locks_two_windows_of_constants() {
    let adds: String = [0, 40, 70, 1].map(|entry| format!("ADD_INT T2.X, T2.X, KC0[{entry}].X\n")).concat();
    let code = parse(&format!("bb.1:\nBRANCH T3.X, bb.2, bb.99999\nbb.2:\n{adds}GOTO bb.99999"));
    let code = optimize(&code, &Options::default()).unwrap().code.to_string();
    assert!(
        code.contains("KC0[CB0:0-32], KC1[CB0:32-64]") && code.contains("KC0[CB0:64-96], KC1[CB0:0-32]"),
        "{code}"
    );
}

#[test]
fn an_endless_loop_stays_endless() {
    let graph = "k:\nbb.0:\nBRANCH T0.X, bb.1, bb.2\nbb.1:\nRETURN\nbb.2:\nGOTO bb.2";
    let code = Code::parse(graph, Some("cypress".parse().unwrap())).unwrap();
    let mut run = RunOptions::default();
    run.budget = Some(1000);
    for &strategy in Strategy::ALL {
        let code = optimize(&code, &with(strategy)).unwrap().code;
        let error =
            code.run(&[Launch::new("k", &[64], &[64], Vec::new())], &mut Memory::new(), &run).unwrap_err();
        assert!(
            matches!(error, wavetune_sim::Error::Fault(fault) if matches!(fault.cause, FaultCause::EndlessLoop { .. }))
        );
    }
}
