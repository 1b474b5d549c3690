//! Fetches, stores, atomics, LDS, the launch's constants, and the faults of each.

use wavetune_sim::{Argument, Error, Launch, Memory, RunOptions};

use crate::{PROLOGUE, each, inputs, kernel, line_of, parse, run, text, words};

/// Leaves the address of the work-item's word in T3.X, and that of the first word in T4.X.
const ADDRESSES: &str = "ALU: LSHL * T3.X, T9.X, literal.x | 2, 0 | MOV * T4.X, KC0[2].Y";

#[test]
fn fetches_extend_with_zeros_and_may_overwrite_their_address() {
    let fetches = "TEX: VTX_READ_8 T5.X, T4.X, 800, #1 | VTX_READ_16 T6.X, T4.X, 1200, #1 | VTX_READ_128 T4.XYZW, T4.X, 16, #1";
    let sum = "ALU: ADD_INT * T2.X, T5.X, T6.X | ADD_INT * T2.X, T2.X, T4.W";
    let code = kernel("cypress", &[ADDRESSES, fetches, sum]);
    let ([mut launch], mut memory) = inputs(400, 64);
    launch.grid = vec![1];
    code.run(&[launch], &mut memory, &RunOptions::default()).unwrap();
    assert_eq!(words(&memory, "data")[..2], [200 + 300 + 7, 1]);
}

#[test]
fn the_lanes_of_one_fetch_may_read_different_buffers() {
    let pick = "ALU: AND_INT * T3.W, T0.X, 1 | CNDE_INT * T3.X, T3.W, KC0[2].Z, KC0[2].W";
    let ([mut launch], mut memory) = inputs(64, 64);
    launch.args.extend([7, 9].map(|byte| Argument::Buffer(memory.add("one byte", vec![byte]).unwrap())));
    let code = kernel("cypress", &[pick, "TEX: VTX_READ_8 T2.X, T3.X, 0, #1"]);
    code.run(&[launch], &mut memory, &RunOptions::default()).unwrap();
    assert_eq!(Ok(words(&memory, "data")), each(64, |lane| 7 + 2 * (lane & 1)));
}

#[test]
fn atomics_combine_every_lane_in_order() {
    // Lane n offers n - 5 to a word that holds 3. A comparison is with n - 6.
    let rows = [
        ("ADD", "ADD", 3 + 2016 - 320),
        ("SUB", "SUB", 3 - 2016 + 320),
        ("MIN_INT", "MIN_INT", -5),
        ("MAX_INT", "MAX_INT", 58),
        ("MIN_UINT", "MIN_UINT", 0),
        ("MAX_UINT", "MAX_UINT", -1),
        ("AND", "AND", 0),
        ("OR", "OR", -1),
        ("XOR", "XOR", (-5..59).fold(3, |all, one| all ^ one)),
        ("XCHG_INT", "WRXCHG", 58),
        ("CMPXCHG_INT", "CMPST_NORET", 58),
    ];
    let operands = "ALU: SUB_INT T5.X, T0.X, literal.x | SUB_INT * T5.W, T0.X, literal.y | 5, 6";
    for (global, local, want) in rows {
        let address = "ALU: ADD_INT * T4.X, KC0[2].Y, literal.x | 12, 0";
        let code =
            parse("cypress", &text(&[operands, address, &format!("MEM_RAT ATOMIC_{global} T5, T4.X")]));
        assert_eq!(run(&code.unwrap(), 64, 64).unwrap()[2..5], [2, want as u32, 4], "{global}");

        let sources = if local == "CMPST_NORET" { "T5.W, T5.X" } else { "T5.X" };
        let lines = format!(
            "ALU: LDS_WRITE * 0.0, literal.x | 3, 0 | LDS_{local} * 0.0, {sources} | LDS_READ_RET * OQAP, 0.0 | MOV * T2.X, OQAP"
        );
        assert_eq!(
            run(&kernel("cypress", &[operands, &lines]), 64, 64),
            each(64, |_| want as u32),
            "{local}"
        );
    }
}

#[test]
fn lds_returns_its_values_in_order() {
    let lines = "ALU: LDS_ADD_RET * OQAP, 0.0, literal.x | 2, 0 | LDS_BYTE_READ_RET * OQAP, 0.0
        | MOV * T3.X, OQAP | SUB_INT * T2.X, T3.X, OQAP";
    assert_eq!(run(&kernel("cypress", &[lines]), 64, 64), each(64, |lane| 2 * lane + 128));
}

#[test]
fn a_wave_waits_at_a_barrier_inside_a_clause() {
    let lines = "ALU: LSHL * T3.X, T0.X, literal.x | 2, 0 | LDS_WRITE * T3.X, T9.Y | GROUP_BARRIER
        | XOR_INT * T3.X, T3.X, literal.x | 1020, 0 | LDS_READ_RET * OQAP, T3.X | MOV * T2.X, OQAP";
    assert_eq!(run(&kernel("cayman", &[lines]), 512, 256), each(512, |item| item ^ 255));
}

#[test]
fn a_masked_store_touches_only_its_bytes() {
    let operands = "ALU: MOV T5.X, literal.x | MOV * T5.W, literal.y | 43776, 65280";
    let code = parse("cypress", &text(&[PROLOGUE, operands, "MEM_RAT MSKOR T5.XW, T9.X"])).unwrap();
    let watch = |size| {
        let mut memory = Memory::new();
        let data = memory.add("data", vec![1; size]).unwrap();
        let (launch, mut seen) = (Launch::new("k", &[1], &[1], vec![Argument::Buffer(data)]), Vec::new());
        let outcome = code.watch_stores(&[launch], &mut memory, &RunOptions::default(), |store| {
            seen.push((store.bytes.start, store.bytes.end));
        });
        outcome.map(|_| (memory.bytes(data).to_vec(), seen))
    };
    assert_eq!(watch(3), Ok((vec![1, 0xab, 1], vec![(1, 2)])));
    assert!(watch(1).unwrap_err().to_string().contains("offset 1 of `data`"));
}

#[test]
fn ids_and_sizes_are_where_the_driver_puts_them() {
    let code = |sources: &str| {
        let store = format!("ALU: MOV * T2.X, {sources} | LSHR * T9.X, KC0[2].Y, literal.x | 2, 0");
        parse("cypress", &text(&[&store, crate::EPILOGUE])).unwrap()
    };
    // The last lane of the last workgroup, which is partial, stores last.
    let ids = ["T0.X", "T0.Y", "T0.Z", "T1.X", "T1.Y", "T1.Z"].map(String::from).into_iter();
    let constants =
        (0..9).chain(10..14).map(|word| format!("KC0[{}].{}", word / 4, &"XYZW"[word % 4..][..1]));
    let want = [6, 4, 0, 1, 2, 3, 2, 3, 4, 14, 15, 10, 7, 5, 3, 3, 21, 22, 23];
    for (source, want) in ids.chain(constants).zip(want) {
        let ([mut launch], mut memory) = inputs(1, 1);
        (launch.grid, launch.group, launch.offset) = (vec![14, 15, 10], vec![7, 5, 3], [21, 22, 23]);
        code(&source).run(&[launch], &mut memory, &RunOptions::default()).unwrap();
        assert_eq!(words(&memory, "data"), [want], "{source}");
    }
}

#[test]
fn a_fault_names_its_cause_lane_and_line() {
    let rows: [(&[&str], _, _, _); 6] = [
        (
            &[ADDRESSES, "TEX: VTX_READ_32 T2.X, T3.X, 8, #1"],
            "VTX_READ",
            "offset 512 of `data`",
            (1, Some(62)),
        ),
        (&["ALU: ADD_INT * T9.X, T9.X, M_1_INT"], "STORE_RAW", "offset -4 of `data`", (0, Some(0))),
        (&["TEX: VTX_READ_8 T2.X, T0.X, 0, #2"], "VTX_READ", "constant tables", (0, Some(0))),
        (&["TEX: VTX_READ_8 T2.X, T0.X, 0, #3"], "VTX_READ", "does the launch give them all?", (0, Some(56))),
        (
            &["ALU: LSHL * T3.X, T0.X, literal.x | 4, 0 | LDS_WRITE * T3.X, 1"],
            "LDS_",
            "1024 bytes",
            (1, Some(0)),
        ),
        (
            &["ALU: MOVA_INT * AR.x, T0.X | MOV * T(2 + AR.x).X+, 1"],
            "T(2",
            "register 10 is outside",
            (0, Some(8)),
        ),
    ];
    for (body, needle, says, place) in rows {
        let text = kernel("cypress", body).to_string();
        let Err(Error::Fault(fault)) = run(&parse("cypress", &text).unwrap(), 128, 128) else {
            panic!("{says}")
        };
        assert!(fault.to_string().contains(says), "{fault}");
        assert_eq!((fault.line.0, (fault.wave, fault.lane)), (line_of(&text, needle), place), "{fault}");
    }
}
