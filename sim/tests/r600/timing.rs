//! The timing model's mechanisms. The figures are those of AMD's OpenCL optimization guide.

use wavetune_sim::{
    Code, Error, FaultCause, Limiter, Machine, RunOptions, Share, Stall, Timing, TimingOptions,
};

use crate::{inputs, kernel};

fn one_simd<'w>(code: &Code) -> TimingOptions<'w> {
    let mut machine = Machine::for_target(code.target());
    machine.set("chip.compute_units=1").unwrap();
    TimingOptions::new(machine)
}

fn simulate(code: &Code, waves: u32, options: &mut TimingOptions<'_>) -> Result<Timing, Error> {
    let (launches, mut memory) = inputs(64 * waves, 64);
    Ok(code.simulate(&launches, &mut memory, &RunOptions::default(), options)?.timing.unwrap())
}

fn time(body: &[impl AsRef<str>], waves: u32) -> Timing {
    let code = kernel("cypress", body);
    simulate(&code, waves, &mut one_simd(&code)).unwrap()
}

/// The cycles that one more copy of an instruction adds, once the waves have settled into their turns.
fn cost(instruction: &str, waves: u32) -> f64 {
    let [short, long] = [20, 60].map(|count| time(&vec![instruction; count], waves).cycles.0);
    (long - short) as f64 / 40.0
}

fn groups(count: usize) -> String {
    format!("ALU: {}", vec!["ADD_INT * T2.X, T2.X, 1"; count].join(" | "))
}

fn share(shares: &[(String, Share)], name: &str) -> Share {
    shares.iter().find(|share| share.0 == name).unwrap().1
}

#[test]
fn a_wave_issues_every_8_cycles_and_switches_clause_in_40() {
    assert_eq!([1, 10].map(|count| cost(&groups(count), 1)), [48.0, 120.0]);
}

#[test]
fn two_waves_alternate_and_more_hide_the_clause_switch() {
    assert_eq!(cost(&groups(10), 2), 120.0);
    // Each group occupies the ALU for 4 cycles.
    assert_eq!([4, 16].map(|waves| cost(&groups(10), waves)), [160.0, 640.0]);
}

#[test]
fn a_full_group_costs_no_more_than_one_operation() {
    let full = "ALU: MOV T2.X, 1 | MOV T2.Y, 1 | MOV T2.Z, 1 | MOV T2.W, 1 | SIN * T3.X, 1.0";
    assert_eq!(cost(full, 1), cost(&groups(1), 1));
    // The prologue has four groups of one operation.
    assert_eq!(share(&time(&[full], 1).units, "ALU slots"), Share { part: 9, whole: 25 });
}

#[test]
fn an_if_else_endif_costs_120_cycles_and_an_empty_clause_only_its_switch() {
    let flows = ["PUSH @2 POP:1", "ELSE @3 POP:0", &groups(50), "POP @5 POP:1"];
    let timing = time(&flows, 1);
    assert_eq!(timing.stalls.get(Stall::Branch).0, 120);
    assert_eq!(timing.cycles.0 - time(&[""; 0], 1).cycles.0, 120 + 40);
    let count = |name| timing.counts.iter().find(|count| count.0 == name).unwrap().1;
    assert_eq!(
        ["ALU clauses", "ALU groups", "flow instructions", "skipped clauses"].map(count),
        [1, 4, 3, 1]
    );
}

#[test]
fn a_fetch_clause_waits_once_and_other_waves_hide_it() {
    let body = |fetches: usize| {
        let clause = format!("TEX: {}", vec!["VTX_READ_32 T2.X, T3.X, 0, #1"; fetches].join(" | "));
        ["ALU: LSHL * T3.X, T9.X, literal.x | 2, 0".into(), clause]
    };
    let base = time(&body(1)[..1], 1).cycles.0;
    let [one, four] = [1, 4].map(|fetches| time(&body(fetches), 1));
    assert!((300..=600).contains(&(one.cycles.0 - base)), "{}", one.cycles.0 - base);
    assert!(four.cycles.0 <= one.cycles.0 + 3 * 16);
    assert_eq!(share(&four.caches, "L1"), Share { part: 12, whole: 16 });
    assert!(time(&body(1), 8).cycles.0 < one.cycles.0 * 5 / 4);
}

#[test]
fn a_bank_conflict_stalls_the_whole_alu() {
    let read = |shift: u32, waves| {
        let address =
            format!("AND_INT * T3.X, T0.X, literal.x | 7, 0 | LSHL * T3.X, T3.X, literal.x | {shift}, 0");
        cost(&format!("ALU: {address} | LDS_READ_RET * OQAP, T3.X | MOV * T2.X, OQAP"), waves)
    };
    // Eight words in one bank take each quarter of a wave seven more cycles.
    assert_eq!(read(7, 1) - read(2, 1), 28.0);
    assert!((read(7, 16) - read(2, 16) - 16.0 * 28.0).abs() < 16.0);
}

#[test]
fn a_barrier_holds_a_wave_until_the_slowest_arrives() {
    let first_wave =
        "ALU_PUSH_BEFORE: PRED_SETGT_INT * ExecMask,PredicateBit (MASKED), literal.x, T0.X | 64, 0";
    let code = kernel("cypress", &[first_wave, &groups(100), "POP @4 POP:1", "ALU: GROUP_BARRIER"]);
    let (launches, mut memory) = inputs(128, 128);
    let outcome =
        code.simulate(&launches, &mut memory, &RunOptions::default(), &mut one_simd(&code)).unwrap();
    let waited = outcome.timing.unwrap().stalls.get(Stall::Barrier).0 - 2 * 40;
    assert!(waited.abs_diff(800) <= 8, "{waited}");
}

#[test]
fn a_run_far_longer_than_a_trace_keeps_its_barriers_and_its_cost_per_iteration() {
    let cycles = |times: u32| {
        // The first wave alone runs an inner loop, so that its trace fills while the other's is short.
        let leave = |test: &str| {
            format!("ALU_PUSH_BEFORE: {test} | PRED_SETNE_INT * ExecMask,PredicateBit (MASKED), PV.W, 0.0")
        };
        let outer = leave(&format!(
            "GROUP_BARRIER | ADD_INT * T2.X, T2.X, 1 | MOV * T3.X, T0.X | SETE_INT * T3.W, T2.X, literal.x | {times}, 0"
        ));
        let inner = leave("ADD_INT * T3.X, T3.X, 1 | SETGT_INT * T3.W, T3.X, literal.x | 64, 0");
        let body = [
            "LOOP_START_DX10 @11",
            &outer,
            "LOOP_BREAK @10",
            "POP @5 POP:1",
            "LOOP_START_DX10 @10",
            &inner,
            "LOOP_BREAK @9",
            "POP @9 POP:1",
            "END_LOOP @6",
            "END_LOOP @2",
        ];
        let (code, (launches, mut memory)) = (kernel("cypress", &body), inputs(128, 128));
        let outcome =
            code.simulate(&launches, &mut memory, &RunOptions::default(), &mut one_simd(&code)).unwrap();
        assert_eq!(crate::words(&memory, "data"), [times; 128]);
        outcome.timing.unwrap().cycles.0
    };
    assert_eq!(cycles(102) - cycles(2), 100 * (cycles(3) - cycles(2)));
}

#[test]
fn registers_lds_and_the_stack_limit_occupancy() {
    let deep = [vec!["PUSH @1 POP:1"; 255], vec!["POP @1 POP:1"; 255]].concat();
    let rows = [
        (&["ALU: MOV * T2.X, 1"][..], 0, 24, Limiter::WaveSlots),
        (&["ALU: MOV * T30.X, 1"], 0, 8, Limiter::Vgprs),
        (&["ALU: MOV * T2.X, 1"], 7 << 10, 4, Limiter::Lds),
        (&deep, 0, 8, Limiter::Stack),
    ];
    for (body, lds, waves, limiter) in rows {
        let (code, ([mut launch], mut memory)) = (kernel("cypress", body), inputs(64 * 30, 64));
        launch.lds = lds;
        let outcome =
            code.simulate(&[launch], &mut memory, &RunOptions::default(), &mut one_simd(&code)).unwrap();
        let occupancy = outcome.timing.unwrap().occupancy;
        assert_eq!((occupancy.waves, occupancy.limiter), (waves, limiter));
    }
}

#[test]
fn the_lines_and_the_timeline_add_up_and_change_nothing() {
    let fetch =
        ["ALU: LSHL * T3.X, T9.X, literal.x | 2, 0 | GROUP_BARRIER", "TEX: VTX_READ_32 T2.X, T3.X, 0, #1"];
    let code = kernel("cayman", &[fetch[0], fetch[1], "PUSH @4 POP:1", "POP @5 POP:1"]);
    let (mut json, mut options) = (Vec::new(), one_simd(&code));
    let plain = simulate(&code, 8, &mut options).unwrap();
    options.annotate = true;
    options.timeline = Some(&mut json);
    let mut timing = simulate(&code, 8, &mut options).unwrap();
    let lines = std::mem::take(&mut timing.lines);
    assert_eq!(timing, plain);
    let cycles = plain.issue.0 + plain.stalls.total().0;
    assert_eq!(lines.iter().map(|line| line.issue.0 + line.stalls.total().0).sum::<u64>(), cycles);
    assert!(lines.iter().all(|line| (line.executions, line.active_lanes) == (8, 512)));
    let events = &serde_json::from_slice::<serde_json::Value>(&json).unwrap()["traceEvents"];
    assert_eq!(
        events.as_array().unwrap().iter().filter_map(|event| event["dur"].as_u64()).sum::<u64>(),
        cycles
    );
}

#[test]
fn a_seed_moves_the_total_a_little_and_repeats() {
    let code = kernel("cypress", &vec![groups(3); 20]);
    let cycles = [0, 1, 2, 3, 1].map(|seed| {
        let mut options = one_simd(&code);
        options.seed = seed;
        simulate(&code, 40, &mut options).unwrap().cycles.0
    });
    assert!(cycles[1] == cycles[4] && cycles.iter().any(|&other| other != cycles[0]), "{cycles:?}");
    assert!(cycles.iter().all(|other| other.abs_diff(cycles[0]) < cycles[0] / 50), "{cycles:?}");
}

#[test]
fn a_full_chip_that_loops_for_ever_is_reported() {
    let code = kernel("cypress", &["LOOP_START_DX10 @3", "END_LOOP @2"]);
    let ((launches, mut memory), mut options) = (inputs(64 * 480, 64), RunOptions::default());
    options.budget = Some(5_000_000);
    let timing = &mut TimingOptions::new(Machine::for_target(code.target()));
    let Err(Error::Fault(fault)) = code.simulate(&launches, &mut memory, &options, timing) else { panic!() };
    assert_eq!(fault.cause, FaultCause::EndlessLoop { budget: 5_000_000 });
}
