//! Times the R600 passes on large random graphs, and checks each result against the graph.
//! Arguments, if any, are the numbers of blocks.

#[path = "../tests/r600/generate.rs"]
mod generate;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../tests/r600/kernel.rs"]
mod kernel;

use cpu_time::ProcessTime;
use generate::Shape;
use kernel::Kernel;
use wavetune_opt::{Options, Strategy};

fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let sizes = if asked.is_empty() { vec![1250, 5000] } else { asked };
    println!("graph    blocks strategy   CPU s cloned stack");
    for (name, reach, backward) in [("acyclic", 6, 0), ("loops", 6, 30), ("tangled", 200, 30)] {
        for &blocks in &sizes {
            let kernel = Kernel::new(&generate::graph(1, Shape { blocks, reach, backward }), "cypress");
            for &strategy in Strategy::ALL {
                let mut options = Options::default();
                (options.strategy, options.profile) = (strategy, Some(&kernel.profile));
                let start = ProcessTime::now();
                let structure = kernel.rewrite(&options).structure.unwrap_or_default();
                let (took, cloned, stack) =
                    (start.elapsed().as_secs_f64(), structure.instructions_cloned, structure.stack_depth);
                println!("{name:<8} {blocks:>6} {strategy:<8} {took:>7.2} {cloned:>6} {stack:>5}");
            }
        }
    }
}
