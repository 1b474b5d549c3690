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

mod barriers;
mod choice;
mod finish;
mod heat;
mod loops;
mod moves;
mod piece;
mod reduce;
mod simplify;

use wavetune_sim::Error;
use wavetune_sim::r600::ir::{Graph, Reg};

use super::Context;
use super::tree::Stmt;

/// Returns the tree, and whether it uses the flag.
pub(super) fn run(
    mut graph: Graph,
    kernel: &str,
    flag: Reg,
    context: &mut Context<'_>,
) -> Result<(Vec<Stmt>, bool), Error> {
    simplify::run(&mut graph);
    moves::run(&mut graph);
    simplify::run(&mut graph);
    barriers::separate_loops(&mut graph);
    let (graph, whole) = loops::lay_out(&graph, kernel)?;
    let (tree, copies) = reduce::run(&graph, &whole, flag, context);
    Ok(finish::run(&tree, &copies, flag, context))
}
