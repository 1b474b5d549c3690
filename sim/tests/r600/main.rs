//! Evergreen and Cayman, through the public interface.

mod alu;
mod compiled;
mod control;
mod memory;
mod refusals;
mod timing;

use std::fmt::Write;

use wavetune_sim::{Argument, Code, Error, Launch, Memory, RunOptions};

/// Leaves the global id in T9.Y, and in T9.X the index of that word of the first buffer.
const PROLOGUE: &str = "ALU: MULLO_INT * T9.Y, T1.X, KC0[1].Z | ADD_INT * T9.Y, T9.Y, T0.X
    | LSHR * T9.X, KC0[2].Y, literal.x | 2, 0 | ADD_INT * T9.X, T9.X, T9.Y";
const EPILOGUE: &str = "MEM_RAT_CACHELESS STORE_RAW T2.X, T9.X, 0";

/// The text of a kernel `k` with 1 KiB of LDS. A clause is written `ALU: first line | second line`.
fn text(instructions: &[impl AsRef<str>]) -> String {
    let mut control = ".section .AMDGPU.config\n.long 166120\n.long 256\n.text\nk:\n".to_owned();
    let mut clauses = String::new();
    for (address, instruction) in instructions.iter().map(AsRef::as_ref).enumerate() {
        let Some((kind, body)) = instruction.split_once(": ") else {
            writeln!(control, "{instruction}").unwrap();
            continue;
        };
        let lines: Vec<_> = body.split(" | ").map(str::trim).collect();
        let windows = if kind == "TEX" { "" } else { ", KC0[CB0:0-32], KC1[]" };
        writeln!(control, "{kind} {}, @{address}{windows}", lines.len() - 1).unwrap();
        writeln!(clauses, "clause starting at {address}:\n{}", lines.join("\n")).unwrap();
    }
    control + "CF_END\n" + &clauses
}

fn parse(target: &str, text: &str) -> Result<Code, Error> {
    Code::parse(text, Some(target.parse().unwrap()))
}

/// A kernel that runs `body`, which starts at address 1, and stores each work-item's T2.X.
fn kernel(target: &str, body: &[impl AsRef<str>]) -> Code {
    let all: Vec<_> =
        [PROLOGUE].into_iter().chain(body.iter().map(AsRef::as_ref)).chain([EPILOGUE]).collect();
    parse(target, &text(&all)).unwrap()
}

/// A launch over one buffer, `data`, in which word `n` holds `n`.
fn inputs(grid: u32, group: u32) -> ([Launch; 1], Memory) {
    let mut memory = Memory::new();
    let data = memory.add("data", (0..grid).flat_map(u32::to_le_bytes).collect()).unwrap();
    ([Launch::new("k", &[grid], &[group], vec![Argument::Buffer(data)])], memory)
}

fn words(memory: &Memory, buffer: &str) -> Vec<u32> {
    memory.bytes(memory.find(buffer).unwrap()).as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The buffer after a run, which both of the host's paths must agree on.
fn run(code: &Code, grid: u32, group: u32) -> Result<Vec<u32>, Error> {
    let [fast, portable] = [true, false].map(|host_simd| {
        let ((launches, mut memory), mut options) = (inputs(grid, group), RunOptions::default());
        (options.host_simd, options.budget) = (host_simd, Some(200_000));
        code.run(&launches, &mut memory, &options).map(|_| words(&memory, "data"))
    });
    assert_eq!(fast, portable);
    fast
}

fn each(count: u32, value: impl Fn(u32) -> u32) -> Result<Vec<u32>, Error> {
    Ok((0..count).map(value).collect())
}

/// The first line that holds `needle`.
fn line_of(text: &str, needle: &str) -> u32 {
    text.lines().position(|line| line.contains(needle)).unwrap() as u32 + 1
}
