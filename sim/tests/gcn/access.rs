//! Each shortcut for a pattern of addresses and lanes must move what a loop over the lanes would.

use wavetune_sim::RunOptions;

use crate::{run, text};

const WORDS: usize = 1024;
const MASKS: [u64; 7] =
    [u64::MAX, 0xffff_ffff, u64::MAX << 40, 0x00ff_ffff_ff00, 1 << 63 | 6, 0xdead_beef_ffff_7f0f, 1];

/// Each gives a lane's element.
const PATTERNS: [fn(usize) -> usize; 7] = [
    |_| 5,
    |lane| lane + 3,
    |lane| 63 - lane,
    |lane| lane / 16,
    |lane| lane / 8 * 19 + lane % 8,
    |lane| lane * 37 % 101,
    |lane| if lane == 12 { 200 } else { lane },
];

fn data() -> Vec<u32> {
    (1..=WORDS as u32).map(|index| index.wrapping_mul(0x9e37_79b9)).collect()
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Runs `inst` under each mask and pattern, on buffer `a` at the offsets in `v2`, with `v[4:7]` as its data.
/// `check` gets each active lane with its offset, and then `a` and each lane's data, before and after.
fn each_case(inst: &str, size: usize, check: impl Fn(&[(usize, usize)], [[Vec<u8>; 2]; 2])) {
    for (mask, pattern) in MASKS.into_iter().flat_map(|mask| PATTERNS.map(|pattern| (mask, pattern))) {
        let is_on = |lane: &usize| mask >> lane & 1 != 0;
        let lanes: Vec<_> = (0..64).filter(is_on).map(|lane| (lane, pattern(lane) * size)).collect();
        // An idle lane's address is wild, and must not matter.
        let offsets = (0..64).map(|lane| if is_on(&lane) { (pattern(lane) * size) as u32 } else { 1 << 30 });
        let b: Vec<u32> = offsets.chain(data().iter().take(256).map(|word| !word)).collect();
        let body = format!(
            "global_load_dword v2, v1, s[6:7] | v_lshlrev_b32 v3, 2, v1
             global_load_dwordx4 v[4:7], v3, s[6:7] offset:256
             s_mov_b32 exec_lo, {:#x} | s_mov_b32 exec_hi, {:#x} | {inst} | s_mov_b64 exec, -1
             global_store_dwordx4 v3, v[4:7], s[6:7] offset:256",
            mask as u32,
            mask >> 32
        );
        for host_simd in [true, false] {
            let mut options = RunOptions::default();
            options.host_simd = host_simd;
            let (_, [a, after]) = run(&text(&body), 1, [&data(), &b], &options).unwrap();
            check(&lanes, [[bytes_of(&data()), bytes_of(&b[64..])], [bytes_of(&a), bytes_of(&after[64..])]]);
        }
    }
}

#[test]
fn loads_fill_only_the_active_lanes() {
    // The bytes read, where in the register they go, and how many bytes their extension fills.
    for (kind, size, at, filled) in [
        ("ubyte v4", 1, 0, 4),
        ("sbyte v4", 1, 0, 4),
        ("ushort v4", 2, 0, 4),
        ("sshort v4", 2, 0, 4),
        ("sbyte_d16 v4", 1, 0, 2),
        ("sbyte_d16_hi v4", 1, 2, 2),
        ("short_d16_hi v4", 2, 2, 2),
        ("dword v4", 4, 0, 4),
        ("dwordx2 v[4:5]", 8, 0, 8),
        ("dwordx4 v[4:7]", 16, 0, 16),
    ] {
        each_case(&format!("global_load_{kind}, v2, s[4:5]"), size, |lanes, [mut want, got]| {
            let [memory, registers] = &mut want;
            for &(lane, offset) in lanes {
                let is_negative = kind.starts_with('s') && memory[offset + size - 1] >= 0x80;
                let register = &mut registers[16 * lane + at..][..filled];
                register.fill(if is_negative { 0xff } else { 0 });
                register[..size].copy_from_slice(&memory[offset..][..size]);
            }
            assert!(got == want, "{kind}: {lanes:?}");
        });
    }
}

#[test]
fn stores_write_only_for_the_active_lanes() {
    for (kind, data, size, at) in [
        ("byte", "v4", 1, 0),
        ("short_d16_hi", "v4", 2, 2),
        ("dword", "v4", 4, 0),
        ("dwordx3", "v[4:6]", 12, 0),
        ("dwordx4", "v[4:7]", 16, 0),
    ] {
        each_case(&format!("global_store_{kind} v2, {data}, s[4:5]"), size, |lanes, [mut want, got]| {
            let [memory, registers] = &mut want;
            for &(lane, offset) in lanes {
                memory[offset..][..size].copy_from_slice(&registers[16 * lane + at..][..size]);
            }
            assert!(got == want, "{kind}: {lanes:?}");
        });
    }
}
