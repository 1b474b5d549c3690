//! Random graphs, irreducible ones among them, give the same results under every strategy.

use std::collections::BTreeSet;

use wavetune_opt::{Optimized, Options, Param, Pass, Strategy, ThreadJumps};
use wavetune_sim::Code;
use wavetune_sim::r600::ir::{Body, Cf, Value, slots};

use crate::generate::{Shape, graph};
use crate::kernel::{Kernel, TARGETS};

/// `WAVETUNE_GRAPHS=20000` makes a longer run.
fn count() -> u64 {
    std::env::var("WAVETUNE_GRAPHS").map_or(150, |count| count.parse().unwrap())
}

fn under_every_strategy(seed: u64, shape: Shape) -> Vec<Optimized> {
    let kernel = Kernel::new(&graph(seed, shape), TARGETS[seed as usize % TARGETS.len()]);
    let rewrite = |(turn, &strategy): (u64, &Strategy)| {
        let mut options = Options::default();
        options.strategy = strategy;
        options.profile = Some(&kernel.profile).filter(|_| !seed.is_multiple_of(5));
        options.launches = if seed.is_multiple_of(2) { &kernel.launches } else { &[] };
        options.thread_jumps = ThreadJumps::ALL[(seed / 3 + turn) as usize % ThreadJumps::ALL.len()];
        if seed.is_multiple_of(4) {
            for param in [Param::CloneSize, Param::CloneGrowth, Param::ThreadBudget] {
                options.params.set(param, 1e6).unwrap();
            }
        }
        let optimized = kernel.rewrite(&options);
        check_read_ports(&optimized.code);
        optimized
    };
    (0..).zip(Strategy::ALL).map(rewrite).collect()
}

#[test]
fn small_graphs_keep_their_results() {
    let mut seen = BTreeSet::new();
    for seed in 0..count() {
        let shape = Shape {
            blocks: 2 + seed as usize % 17,
            reach: 3 + seed as usize % 7,
            backward: seed as usize % 11 * 6,
        };
        for optimized in under_every_strategy(seed, shape) {
            let threads = optimized
                .decisions
                .iter()
                .any(|one| one.pass == Pass::ThreadJumps && one.verdict.is_change());
            seen.extend(threads.then(|| "threaded".to_owned()));
            seen.extend(optimized.structure.unwrap().patterns.into_keys());
        }
    }
    let all = "break, clone, continue, diamond, flag, loop, loop with several entries, predicated, sequence, \
               threaded, triangle";
    assert_eq!(seen.into_iter().collect::<Vec<_>>().join(", "), all);
}

#[test]
fn deep_and_tangled_graphs_keep_their_results_and_grow_little() {
    for seed in 0..count() / 25 {
        let (reach, backward) = [(3, 0), (4, 60), (12, 40), (150, 30), (150, 0)][seed as usize % 5];
        let all = under_every_strategy(seed, Shape { blocks: 200, reach, backward });
        let bytes = |optimized: &Optimized| match &optimized.code {
            Code::R600(module) => module.code_bytes().unwrap(),
            _ => unreachable!(),
        };
        // Guards copy nothing. Threading may triple a function, and cloning quadruple that and add
        // 400 instructions, of at most five words.
        assert!(all.iter().all(|one| bytes(one) <= 12 * bytes(&all[0]) + 400 * 40), "seed {seed}");
    }
}

/// Reads each source in the cycle that the swizzle's name gives it, which the simulator does not model.
fn check_read_ports(code: &Code) {
    const VECTOR: [&[u8; 3]; 6] = [b"012", b"021", b"120", b"102", b"201", b"210"];
    const SCALAR: [&[u8; 3]; 4] = [b"210", b"122", b"212", b"221"];
    let Code::R600(module) = code else { unreachable!() };
    let Body::Clauses(program) = &module.functions()[0].body else { panic!("not structured") };
    for group in
        program.code.iter().flat_map(|cf| if let Cf::Alu { groups, .. } = cf { &groups[..] } else { &[] })
    {
        let (mut reads, mut constants) = (BTreeSet::new(), BTreeSet::new());
        for (alu, slot) in group.iter().zip(slots(group, module.target().generation()).unwrap()) {
            let cycles = if slot == 4 { &SCALAR[..] } else { &VECTOR[..] }[usize::from(alu.swizzle)];
            for (value, cycle) in alu.values().zip(cycles) {
                match value {
                    Value::Reg(reg) => _ = reads.insert((cycle, reg.channel(), reg.number())),
                    Value::Constant(word) => _ = constants.insert(word / 2),
                    _ => {}
                }
            }
        }
        let ports: BTreeSet<_> = reads.iter().map(|&(cycle, channel, _)| (cycle, channel)).collect();
        assert!(ports.len() == reads.len() && constants.len() <= 2, "{group:?}");
    }
}
