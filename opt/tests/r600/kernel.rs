//! Wraps a graph in a kernel, and checks rewritten code against the graph run lane by lane.
//!
//! A graph starts at `bb.1` and may end at `bb.99999`, which stores the channels of T2. It
//! finds data that differs between lanes in T2 and T3, its local id in T0.X, a number that all lanes share
//! in KC0[2].Z, and in T4.W the word index of eight words of its own. `#N` is the literal N.

use wavetune_opt::{Optimized, Options, optimize};
use wavetune_sim::{Argument, Code, Launch, Memory, Profile, RunOptions};

/// One and a half waves.
const ITEMS: u32 = 96;
pub const TARGETS: [&str; 3] = ["cypress", "cayman", "barts"];

const START: &str = "
    .section .AMDGPU.config
    .long 166100 ; 12 registers, for an array in T8.X to T11.X
    .long 12
    .long 166120 ; 1 KiB of LDS
    .long 256
    .text
k:
bb.0:
    LSHL T4.W, T0.X, #5
    ADD_INT T4.W, T4.W, KC0[2].Y
    LSHR T4.W, T4.W, #2
    MULLO_INT T2.X, T0.X, #-1640531535
    LSHR T2.Y, T2.X, #13
    LSHR T2.Z, T0.X, #6
    XOR_INT T2.W, T2.Y, KC0[2].Z
    AND_INT T3.X, T0.X, 1
    AND_INT T3.Y, T0.X, #2
    AND_INT T3.Z, T0.X, #4
    AND_INT T3.W, T0.X, #3
    MOV T4.X, #9
    GOTO bb.1
";
const END: &str = "
bb.99999:
    MOV T6.X, T4.W
    MEM_RAT_CACHELESS STORE_RAW T2.XYZW, T6.X, 0
    RETURN
";

/// The kernel's text. Each operation is made a group, followed by its literals.
pub fn text(graph: &str) -> String {
    let line = |line: &str| {
        let (name, operands) = line.trim().split_once(' ').unwrap_or((line, ""));
        if !operands.contains(',')
            || ["BRANCH", "VTX", "MEM", ";", "."].iter().any(|other| name.starts_with(other))
        {
            return format!("{line}\n");
        }
        let mut literals = Vec::new();
        let operand = |operand| match str::strip_prefix(operand, '#') {
            Some(number) => {
                literals.push(number);
                ["literal.x", "literal.y", "literal.z"][literals.len() - 1]
            }
            None => operand,
        };
        let operands: Vec<_> = operands.split(", ").map(operand).collect();
        format!("{name} * {},\n{}\n", operands.join(", "), literals.join(", "))
    };
    [START, graph, END].concat().lines().map(line).collect()
}

pub struct Kernel {
    pub code: Code,
    pub profile: Profile,
    pub launches: [Launch; 1],
    start: Memory,
    want: Memory,
}

impl Kernel {
    pub fn new(graph: &str, target: &str) -> Kernel {
        let code = Code::parse(&text(graph), Some(target.parse().unwrap()))
            .unwrap_or_else(|e| panic!("{e:?}\n{graph}"));
        let mut start = Memory::new();
        let out = start.add("out", vec![0xcd; 32 * ITEMS as usize]).unwrap();
        let arguments = vec![Argument::Buffer(out), Argument::Value(0x9e37_79b3u32.to_le_bytes().into())];
        let (launches, mut want) = ([Launch::new("k", &[ITEMS], &[ITEMS], arguments)], start.clone());
        let profile = code
            .profile(&launches, &mut want, &RunOptions::default())
            .unwrap_or_else(|e| panic!("{e}\n{code}"));
        Kernel { code, profile, launches, start, want }
    }

    /// Optimizes, and insists on the graph's results.
    pub fn rewrite(&self, options: &Options<'_>) -> Optimized {
        let optimized = optimize(&self.code, options).unwrap_or_else(|e| panic!("{e}\n{}", self.code));
        let mut got = self.start.clone();
        let outcome = optimized.code.run(&self.launches, &mut got, &RunOptions::default());
        let how = (options.strategy, options.thread_jumps, &options.params);
        assert!(
            outcome.is_ok() && got == self.want,
            "{how:?}: {outcome:?}\n{}\n{}",
            self.code,
            optimized.code
        );
        optimized
    }
}
