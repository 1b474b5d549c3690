//! LLVM 19's object, text and MIR for `fixtures/mixed.cl`.

use wavetune_sim::{Argument, Code, Launch, Machine, Memory, RunOptions, TimingOptions, r600};

use crate::{parse, words};

pub const CYPRESS: (&[u8], &str) = (include_bytes!("fixtures/cypress.o"), include_str!("fixtures/cypress.s"));
pub const CAYMAN: (&[u8], &str) = (include_bytes!("fixtures/cayman.o"), include_str!("fixtures/cayman.s"));
pub const MIR: &str = include_str!("fixtures/cayman.mir");
const ITEMS: u32 = 192;
const WIDE: u64 = 0x1234_5678_9abc_def1;

fn decoded(object: &[u8]) -> Code {
    Code::R600(r600::Module::from_object(object, None).unwrap())
}

/// The bytes that `-show-mc-encoding` gives for a line. Those that await a relocation are 0.
fn encoding(line: &str) -> Vec<u8> {
    let list = line.split_once("encoding: [").map_or("", |(_, rest)| rest.trim_end_matches(']'));
    let byte =
        |text: &str| text.strip_prefix("0x").map_or(0, |digits| u8::from_str_radix(digits, 16).unwrap());
    list.split_terminator(',').map(byte).collect()
}

/// Cayman's text, with the channels that each wide store has in its encoding's COMP_MASK.
fn with_store_masks(text: &str) -> String {
    let mend = |line: &str| match line.split_once(',') {
        Some((store, rest)) if store.contains("STORE_DWORD") && !store.contains('.') => {
            format!("{store}.{},{rest}\n", &"XYZW"[..(encoding(line)[5] >> 4).count_ones() as usize])
        }
        _ => format!("{line}\n"),
    };
    text.lines().map(mend).collect()
}

#[test]
fn the_decoder_reads_each_encoding_as_llvm_prints_it() {
    for (target, (object, text)) in [("cypress", CYPRESS), ("cayman", CAYMAN)] {
        let shown: Vec<_> = text.lines().flat_map(encoding).collect();
        assert!(shown.len() > 1000 && object.windows(shown.len()).any(|code| code == shown), "{target}");
        let listed = parse(target, &with_store_masks(text)).unwrap().to_string();
        let code = |text: &str| text.split(".Ltables").next().unwrap().to_owned();
        assert_eq!(code(&decoded(object).to_string()), code(&listed));
    }
}

/// A launch of `mixed`. Code with no signature takes a struct field by field.
pub fn inputs(has_signature: bool) -> ([Launch; 1], Memory) {
    let mut memory = Memory::new();
    let bytes = (0..ITEMS).map(|id| (id * 37) as u8).collect();
    let zeros = |size: u32| vec![0; size as usize];
    let buffers =
        [("quads", zeros(16 * ITEMS)), ("longs", zeros(8 * ITEMS)), ("bytes", bytes), ("totals", zeros(8))];
    let mut args: Vec<_> =
        buffers.map(|(name, bytes)| Argument::Buffer(memory.add(name, bytes).unwrap())).into();
    let value = |words: &[u32]| Argument::Value(words.iter().flat_map(|word| word.to_le_bytes()).collect());
    args.push(Argument::Local(4 * 96));
    args.extend(
        [vec![-3i8 as u8], WIDE.to_le_bytes().into(), (-2i16).to_le_bytes().into()].map(Argument::Value),
    );
    args.extend(if has_signature { vec![value(&[40, 50])] } else { vec![value(&[40]), value(&[50])] });
    args.extend([value(&[1, 2, 3, 4]), value(&[(-1.5f32).to_bits()])]);
    ([Launch::new("mixed", &[ITEMS], &[96], args)], memory)
}

fn assert_is_right(memory: &Memory) {
    let input = |id: u32| (id * 37) as u8;
    let (mut quads, mut bytes, mut totals) = (Vec::new(), Vec::new(), [0; 2]);
    for id in 0..ITEMS {
        let other = id / 96 * 96 + 95 - id % 96;
        let (mut x, mut steps) =
            (u32::from(input(other)) * [2, 3, 5, 7, 11, 13, 17, 19][other as usize % 8], 0u32);
        while x > 1 && x % 5 != 0 {
            (x, steps) = (if x & 1 == 1 { 3 * x + 1 } else { x / 2 }, steps + 1);
        }
        bytes.push(if id & 4 != 0 { (steps as u8).wrapping_sub(3) } else { input(id) });
        if id & 4 == 0 {
            totals[id as usize & 1] = totals[id as usize & 1].max(steps.saturating_sub(2));
        }
        quads.extend([x, 4 << (steps % 5), 48, (3 * steps / 2).wrapping_neg()]);
    }
    let longs =
        (0..ITEMS).map(|id| WIDE.wrapping_mul(id.into())).flat_map(|long| [long as u32, (long >> 32) as u32]);
    assert_eq!(words(memory, "quads"), quads);
    assert_eq!(words(memory, "longs"), longs.collect::<Vec<_>>());
    assert_eq!(memory.bytes(memory.find("bytes").unwrap()), bytes);
    assert_eq!(words(memory, "totals"), totals);
}

#[test]
fn every_form_gives_the_sources_result_with_and_without_timing() {
    let read = [
        decoded(CYPRESS.0),
        decoded(CAYMAN.0),
        parse("cypress", CYPRESS.1).unwrap(),
        Code::parse(MIR, None).unwrap(),
    ];
    let reread = read.iter().map(|code| Code::parse(&code.to_string(), None).unwrap());
    for code in read.iter().cloned().chain(reread) {
        let (launches, mut plain) = inputs(code.kernels().unwrap()[0].parameters.is_some());
        let (mut timed, options) = (plain.clone(), RunOptions::default());
        let functional = code.run(&launches, &mut plain, &options).unwrap();
        let timing = &mut TimingOptions::new(Machine::for_target(code.target()));
        let simulated = code.simulate(&launches, &mut timed, &options, timing).unwrap();
        [&plain, &timed].into_iter().for_each(assert_is_right);
        assert_eq!((simulated.waves, simulated.instructions), (4, functional.instructions));
        assert_eq!(simulated.timing.is_none(), code.to_string().contains("RETURN"));
    }
}

#[test]
fn text_reads_the_same_however_it_is_saved() {
    for (target, text) in [("cypress", CYPRESS.1), ("cayman", MIR)] {
        let saved = format!("\u{feff}{}", text.trim_end().replace('\t', "    ").replace('\n', "\r\n"));
        assert_eq!(parse(target, &saved).unwrap().to_string(), parse(target, text).unwrap().to_string());
    }
    let lower = CYPRESS.1.replace("ADD_INT", "add_int").replace("; encoding", "// é");
    assert_eq!(
        parse("cypress", &lower).unwrap().to_string(),
        parse("cypress", CYPRESS.1).unwrap().to_string()
    );
}

#[test]
fn a_private_array_that_llc_moves_to_lds_has_room_there() {
    let global =
        "  @mixed.own = internal addrspace(3) global [64 x [16 x i32]] poison, align 4\n  define dso_local";
    let moved = MIR.replacen("  define dso_local", global, 1).replacen(
        "    ret void",
        "    load @mixed.own\n    ret void",
        1,
    );
    assert!(Code::parse(&moved, None).unwrap().to_string().contains(".long 166120\n\t.long 1024\n"));
}

/// llc writes a table of equal bytes as `.zero COUNT,BYTE`. The others' bytes are what llvm-mc gives.
#[test]
fn tables_hold_what_the_assembler_would_put_there() {
    for (directive, bytes) in [
        (".zero 3,7", "7, 7, 7"),
        (".space 2", "0, 0"),
        (".2byte 010, 0b11", "8, 0, 3, 0"),
        (r#".ascii "\x41\18", "\x141""#, "65, 1, 56, 65"),
        (r#".string ";,""#, "59, 44, 0"),
        (".float 1.0", "0, 0, 128, 63"),
    ] {
        let printed = parse("cypress", &format!("k:\nCF_END\nt:\n{directive}")).unwrap().to_string();
        assert!(printed.ends_with(&format!(".byte {bytes}\n")), "{directive}: {printed}");
    }
    let error = parse("cypress", "k:\nCF_END\nt:\n.fill 2, 4, 1").unwrap_err();
    assert_eq!(error.kind(), wavetune_sim::ErrorKind::Unsupported);
}

/// llc's listing gives each instruction's bytes, and so its offset.
#[test]
fn an_unsupported_instruction_of_an_object_is_reported_at_its_offset() {
    let (object, text) = CYPRESS;
    let shown: Vec<_> = text.lines().flat_map(encoding).collect();
    let start = object.windows(shown.len()).position(|code| code == shown).unwrap();
    // Each with bits that make it an opcode that is not simulated.
    for (name, byte, bits) in [("JUMP", 7, 0x1f), ("VTX_READ", 0, 0x10), ("MULLO_INT", 5, 0x7f)] {
        let line = crate::line_of(text, name) as usize - 1;
        let offset = text.lines().take(line).flat_map(encoding).count();
        let mut changed = object.to_vec();
        changed[start + offset + byte] |= bits;
        let error = r600::Module::from_object(&changed, None).unwrap_err();
        assert!(error.to_string().ends_with(&format!("(byte {offset:#x} of .text)")), "{name}: {error}");
        assert_eq!(error.line(), None);
    }
}
