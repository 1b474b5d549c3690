//! Groups, slots, operands and single operations. The expected values follow the ISA guides.

use crate::{each, kernel, run};

fn clause(target: &str, lines: &str) -> Result<Vec<u32>, wavetune_sim::Error> {
    run(&kernel(target, &[format!("ALU: {lines}")]), 64, 64)
}

#[test]
fn a_group_reads_all_of_its_sources_before_it_writes() {
    let swap = "MOV T2.X, T0.X | MOV * T2.Y, literal.x | 1000, 0 | MOV T2.X, T2.Y | MOV * T2.Y, T2.X
        | SUB_INT * T2.X, T2.X, T2.Y";
    assert_eq!(clause("cypress", swap), each(64, |lane| 1000 - lane));
}

#[test]
fn previous_results_follow_the_slot_and_outlive_a_masked_write() {
    // The second operation finds slot Y taken, so it goes to T.
    let lines = "ADD_INT T3.Y (MASKED), T0.X, 1 | LSHL * T4.Y, T0.X, literal.x | 8, 0
        | ADD_INT * T2.X, PV.Y, PS | ADD_INT * T2.X, PV.X, T3.Y";
    assert_eq!(clause("cypress", lines), each(64, |lane| lane + 1 + (lane << 8)));
}

#[test]
fn cayman_spreads_a_multiply_over_four_slots() {
    let lines = "MULLO_INT T3.X (MASKED), T0.X, T0.X | MULLO_INT T3.Y, T0.X, T0.X
        | MULLO_INT T3.Z (MASKED), T0.X, T0.X | MULLO_INT * T3.W (MASKED), T0.X, T0.X
        | ADD_INT * T2.X, PV.W, T3.Y | ADD_INT * T2.X, PV.X, T3.Z";
    assert_eq!(clause("cayman", lines), each(64, |lane| 2 * lane * lane));
}

#[test]
fn a_predicate_picks_the_lanes_of_later_groups() {
    let lines = "PRED_SETGT_INT * Pred,PredicateBit (MASKED), T0.X, literal.x | 9, 0
        | MOV * T2.X, 1, Pred_sel_one | ADD_INT * T2.X, T0.X, T0.X, Pred_sel_zero";
    assert_eq!(clause("cypress", lines), each(64, |lane| if lane > 9 { 1 } else { 2 * lane }));
}

#[test]
fn each_lane_indexes_registers_by_its_own_address() {
    let lines = "AND_INT * T3.X, T0.X, 1 | MOVA_INT * AR.x (MASKED), T3.X | MOV * T(4 + AR.x).Z+, T0.X
        | ADD_INT * T2.X, T(4 + AR.x).Z+, T5.Z";
    assert_eq!(clause("cypress", lines), each(64, |lane| lane + lane * (lane & 1)));
}

#[test]
fn a_kernel_may_have_any_number_of_literals() {
    let add = |number: u32| format!("ADD_INT * T2.X, T2.X, literal.x | {number}, 0");
    let clause = |index: u32| {
        format!("ALU: {}", (50 * index..50 * index + 50).map(add).collect::<Vec<_>>().join(" | "))
    };
    let code = kernel("cypress", &(0..30).map(clause).collect::<Vec<_>>());
    assert_eq!(run(&code, 64, 64), each(64, |_| (0..1500).sum()));
}

#[test]
fn single_operations_give_the_guides_results() {
    let f = f32::to_bits;
    let (nan, infinity, denormal) = (f(f32::NAN), f(f32::INFINITY), 0x40_0000);
    let rows: &[(&str, [u32; 3], u32)] = &[
        ("ADD * T2.X, -a, |b|", [f(1.5), f(-4.0), 0], f(2.5)),
        ("MOV * T2.X, -|a|", [f(1.5), 0, 0], f(-1.5)),
        ("ADD * T2.X * 4.0, a, b", [f(1.0), f(0.5), 0], f(6.0)),
        ("ADD * T2.X / 2.0, a, b", [f(1.0), f(0.5), 0], f(0.75)),
        ("ADD_SAT * T2.X, a, b", [f(1.0), f(0.5), 0], f(1.0)),
        ("MOV_SAT * T2.X, a", [nan, 0, 0], 0),
        ("ADD * T2.X, a, a", [denormal, 0, 0], 0),
        ("MUL_IEEE * T2.X, a, 0.5", [f(-f32::MIN_POSITIVE), 0, 0], f(-0.0)),
        ("MOV * T2.X, a", [denormal, 0, 0], denormal),
        ("MUL * T2.X, a, b", [0, infinity, 0], 0),
        ("MUL_IEEE * T2.X, a, b", [0, infinity, 0], nan),
        ("MULADD * T2.X, a, b, c", [nan, 0, f(3.0)], f(3.0)),
        // (1 + 2^-23)^2 - (1 + 2^-22) is 2^-46 only if the product is not rounded.
        ("MULADD_IEEE * T2.X, a, a, -b", [f(1.0) + 1, f(1.0) + 2, 0], 0),
        ("FMA * T2.X, a, a, -b", [f(1.0) + 1, f(1.0) + 2, 0], (127 - 46) << 23),
        ("MAX * T2.X, a, b", [f(1.0), nan, 0], nan),
        ("MAX_DX10 * T2.X, a, b", [f(1.0), nan, 0], f(1.0)),
        ("SETGT * T2.X, a, b", [f(2.0), f(1.0), 0], f(1.0)),
        ("SETNE_DX10 * T2.X, a, a", [nan, 0, 0], u32::MAX),
        ("SETGT_INT * T2.X, a, b", [u32::MAX, 0, 0], 0),
        ("SETGT_UINT * T2.X, a, b", [u32::MAX, 0, 0], u32::MAX),
        ("CNDE * T2.X, a, b, c", [f(-0.0), 5, 6], 5),
        ("CNDE_INT * T2.X, a, b, c", [f(-0.0), 5, 6], 6),
        ("FRACT * T2.X, a", [f(-1.25), 0, 0], f(0.75)),
        ("RNDNE * T2.X, a", [f(2.5), 0, 0], f(2.0)),
        ("SIN * T2.X, a", [f(0.25), 0, 0], f(1.0)),
        ("RECIP_CLAMPED * T2.X, a", [0, 0, 0], f(f32::MAX)),
        ("RECIP_UINT * T2.X, a", [3, 0, 0], 0x5555_5555),
        ("FLT_TO_INT * T2.X, a", [f(-2.75), 0, 0], -2i32 as u32),
        ("FLT32_TO_FLT16 * T2.X, a", [f(-2.0), 0, 0], 0xc000),
        ("MULHI * T2.X, a, b", [u32::MAX, 4, 0], 3),
        ("MULHI_INT * T2.X, a, b", [u32::MAX, 4, 0], u32::MAX),
        ("MUL_UINT24 * T2.X, a, b", [0xff00_0003, 5, 0], 15),
        ("ADDC_UINT * T2.X, a, b", [u32::MAX, 1, 0], 1),
        ("SUBB_UINT * T2.X, a, b", [1, 1, 0], 0),
        ("ASHR * T2.X, a, b", [0x8000_0000, 33, 0], 0xc000_0000),
        ("BFE_INT * T2.X, a, b, c", [0xf80, 4, 8], -8i32 as u32),
        ("BFI_INT * T2.X, a, b, c", [0xff00, 0x1234, 0x5678], 0x1278),
        ("BIT_ALIGN_INT * T2.X, a, b, c", [0x12, 0x3400_0000, 24], 0x1234),
        ("FFBH_UINT * T2.X, a", [0, 0, 0], u32::MAX),
    ];
    for &(operation, [a, b, c], want) in rows {
        let named = operation.replace('a', "literal.X").replace('b', "literal.Y").replace('c', "literal.Z");
        let got = clause("cypress", &format!("{named} | {a}, {b} | {c}, 0"));
        assert_eq!(got, each(64, |_| want), "{operation}");
    }
}
