//! `structurize`: turns any control-flow graph into a tree of ifs and loops.
//!
//! ```text
//! a: BRANCH p, c, b        a; flag = c                  a
//! b: BRANCH q, c, d        if !p { b; if !q flag = d }  if p { c } else { b; if q { c } }
//! c: GOTO d                if flag == c { c }           d
//! d:                       d
//! ```
//!
//! Blocks are laid out so that every jump goes forward, or back to an entry of a loop that it is in. A lane
//! that jumps then only has to sit out the code up to its target. Where ifs alone do not arrange that, the
//! jump leaves its target's number in a spare register, the *flag*, and the code in between is guarded by
//! a test of it; or the target is copied to the jump. Either way each lane runs the instructions that it
//! ran in the graph, in the same order.

mod choice;
mod cleanup;
mod heat;
mod loops;
mod piece;
mod prepare;
mod reduce;
mod tidy;

use wavetune_sim::Error;
use wavetune_sim::r600::ir::{Exit, Graph, Reg, Resources};

use super::Context;
use super::analysis::Effects;
use super::tree::Stmt;

pub(super) fn run(
    mut graph: Graph,
    kernel: &str,
    resources: &mut Resources,
    context: &mut Context<'_>,
) -> Result<Vec<Stmt>, Error> {
    prepare::run(&mut graph);
    cleanup::run(&mut graph);
    prepare::run(&mut graph);
    prepare::separate_barrier_loops(&mut graph);
    let (graph, whole) = loops::lay_out(&graph, kernel)?;
    let flag = spare_register(&graph, resources.registers);
    let (tree, copies) = reduce::run(&graph, &whole, flag, context);
    let (tree, uses_flag) = tidy::run(&tree, &copies, flag, context);
    if uses_flag {
        resources.registers = resources.registers.max(u32::from(flag.number()) + 1);
        resources.check(kernel)?;
    }
    Ok(tree)
}

/// A channel that no instruction touches. Only if there is none does the kernel need another register.
fn spare_register(graph: &Graph, registers: u32) -> Reg {
    let Effects { reads: mut used, writes, .. } = Effects::of_all(&graph.insts().collect::<Vec<_>>());
    used.add(&writes);
    for block in &graph.blocks {
        if let Exit::Branch { condition, .. } = block.exit {
            used.set(condition, true);
        }
    }
    // LLVM fills W and X first, so the slots of Y and Z are the most often free.
    let mut channels =
        [1, 2, 3, 0].into_iter().flat_map(|channel| (0..registers as u8).map(move |n| Reg::new(n, channel)));
    channels.find(|&reg| !used.contains(reg)).unwrap_or(Reg::new(registers as u8, 1))
}
