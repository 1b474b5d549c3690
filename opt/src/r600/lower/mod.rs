//! Lowers a tree to a control-flow program and its clauses.

mod clauses;
mod compare;
mod flow;
mod group;
mod pack;
mod ports;
mod predicate;

use wavetune_sim::r600::ir::{Program, Reg};

use super::Context;
use super::tree::Stmt;

pub(super) fn run(mut tree: Vec<Stmt>, spare: Option<Reg>, context: &mut Context<'_>) -> Program {
    predicate::run(&mut tree, spare, context);
    flow::emit(tree, context)
}
