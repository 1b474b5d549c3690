//! The shipped example shows what it says it does.

use wavetune_opt::{Options, ThreadJumps, optimize};
use wavetune_sim::{Argument, Code, Cycles, Launch, Machine, Memory, RunOptions, TimingOptions};

const SAMPLES: u32 = 1024;

/// The cycles of one wave, where the samples for which `is_over` holds are 3 and the threshold is 1.
fn cycles(threading: ThreadJumps, is_over: fn(u32) -> bool) -> Cycles {
    let code = Code::parse(include_str!("../../examples/r600/threading.s"), None).unwrap();
    let mut options = Options::default();
    options.thread_jumps = threading;
    let code = optimize(&code, &options).unwrap().code;
    let samples = |over: f32| -> Vec<u8> {
        (0..SAMPLES).flat_map(|index| if is_over(index) { over } else { 0.5 }.to_le_bytes()).collect()
    };
    let mut memory = Memory::new();
    let buffer = memory.add("samples", samples(3.0)).unwrap();
    let values = [64, SAMPLES, 1f32.to_bits(), 0.25f32.to_bits()]
        .map(|bits| Argument::Value(bits.to_le_bytes().into()));
    let launch =
        Launch::new("guarded", &[64], &[64], [Argument::Buffer(buffer)].into_iter().chain(values).collect());
    let machine = Machine::for_target(code.target());
    let outcome =
        code.simulate(&[launch], &mut memory, &RunOptions::default(), &mut TimingOptions::new(machine));
    assert!(memory.bytes(buffer) == samples(1.5));
    outcome.unwrap().timing.unwrap().cycles
}

#[test]
fn threading_gains_on_uniform_data_and_costs_on_divergent_data() {
    let (uniform, divergent) = (|index| index / 64 % 2 == 0, |index| index % 2 == 0);
    assert!(cycles(ThreadJumps::Always, uniform) < cycles(ThreadJumps::Never, uniform));
    assert!(cycles(ThreadJumps::Always, divergent) > cycles(ThreadJumps::Never, divergent));
    assert_eq!(cycles(ThreadJumps::Uniform, divergent), cycles(ThreadJumps::Never, divergent));
}
