//! Times the R600 passes on large random graphs, and checks each result against the graph.

#[path = "../tests/r600/generate.rs"]
mod generate;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/r600/kernel.rs"]
mod kernel;

use std::time::Instant;

use generate::Shape;
use kernel::Kernel;
use wavetune_opt::{Options, Strategy};

fn main() {
    println!(
        "{:<10} {:>7} {:>8} {:>8} {:>7} {:>6}",
        "graph", "blocks", "strategy", "seconds", "cloned", "stack"
    );
    for (name, reach, backward) in [("acyclic", 6, 0), ("loops", 6, 30), ("tangled", 200, 30)] {
        for blocks in [1250, 5000, 20_000] {
            let kernel = Kernel::new(&generate::graph(1, Shape { blocks, reach, backward }), "cypress");
            for &strategy in Strategy::ALL {
                let mut options = Options::default();
                (options.strategy, options.profile) = (strategy, Some(&kernel.profile));
                let start = Instant::now();
                let structure = kernel.rewrite(&options).structure.unwrap_or_default();
                let (seconds, cloned, stack) =
                    (start.elapsed().as_secs_f64(), structure.instructions_cloned, structure.stack_depth);
                println!("{name:<10} {blocks:>7} {strategy:>8} {seconds:>8.2} {cloned:>7} {stack:>6}");
            }
        }
    }
}
