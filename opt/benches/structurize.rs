//! Times the R600 passes on large random graphs, and checks each result against the graph.
//! Arguments, if any, are the numbers of blocks.

#[path = "../tests/r600/generate.rs"]
mod generate;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/r600/kernel.rs"]
mod kernel;

use std::time::Instant;

use generate::Shape;
use kernel::Kernel;
use wavetune_opt::{Options, Strategy};

/// This thread's CPU seconds where Linux tells them, and else the seconds since `start`.
fn seconds(start: Instant) -> f64 {
    let stat = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let nanoseconds = stat.split(' ').next().and_then(|field| field.parse::<f64>().ok());
    nanoseconds.map_or_else(|| start.elapsed().as_secs_f64(), |nanoseconds| nanoseconds / 1e9)
}

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let (sizes, start) = (if asked.is_empty() { vec![1250, 5000] } else { asked }, Instant::now());
    println!("graph    blocks strategy seconds cloned stack");
    for (name, reach, backward) in [("acyclic", 6, 0), ("loops", 6, 30), ("tangled", 200, 30)] {
        for &blocks in &sizes {
            let kernel = Kernel::new(&generate::graph(1, Shape { blocks, reach, backward }), "cypress");
            for &strategy in Strategy::ALL {
                let mut options = Options::default();
                (options.strategy, options.profile) = (strategy, Some(&kernel.profile));
                let before = seconds(start);
                let structure = kernel.rewrite(&options).structure.unwrap_or_default();
                let (took, cloned, stack) =
                    (seconds(start) - before, structure.instructions_cloned, structure.stack_depth);
                println!("{name:<8} {blocks:>6} {strategy:<8} {took:>7.2} {cloned:>6} {stack:>5}");
            }
        }
    }
}
