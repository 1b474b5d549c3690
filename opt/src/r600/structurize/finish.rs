//! Finishes the tree: makes the copies, drops needless continues, and sets the flag where it is read.

use wavetune_sim::r600::ir::{Alu, Inst, Reg, Value};

use super::reduce::Copies;
use crate::r600::Context;
use crate::r600::tree::{If, Stmt};

/// Returns the tree, and whether it uses the flag.
pub fn run(tree: &[Stmt], copies: &Copies, flag: Reg, context: &mut Context<'_>) -> (Vec<Stmt>, bool) {
    let mut whole = Vec::new();
    expand(tree, copies, &mut whole);
    let mut liveness = FlagLiveness { flag, is_used: false, after_break: false, after_continue: false };
    let (tree, _) = liveness.resolve(whole, false);
    let mut flat = Vec::new();
    flatten(tree, &mut flat, context);
    (flat, liveness.is_used)
}

fn expand(tree: &[Stmt], copies: &Copies, into: &mut Vec<Stmt>) {
    let nested = |tree: &Vec<Stmt>| {
        let mut nested = Vec::new();
        expand(tree, copies, &mut nested);
        nested
    };
    for stmt in tree {
        match stmt {
            Stmt::Goto { to, is_forward: true, .. } if copies.contains_key(to) => {
                expand(&copies[to], copies, into)
            }
            Stmt::Code(insts) if insts.is_empty() => {}
            Stmt::If(branch) => {
                into.push(Stmt::If(Box::new(If { arms: branch.arms.each_ref().map(nested), ..**branch })))
            }
            &Stmt::Loop { ref body, has_several_entries } => {
                let mut body = nested(body);
                drop_last_continue(&mut body);
                into.push(Stmt::Loop { body, has_several_entries });
            }
            other => into.push(other.clone()),
        }
    }
}

fn drop_last_continue(body: &mut Vec<Stmt>) {
    match body.last_mut() {
        Some(Stmt::Continue) => _ = body.pop(),
        Some(Stmt::If(branch)) => branch.arms.iter_mut().for_each(drop_last_continue),
        _ => {}
    }
}

/// The liveness of the flag, found backwards.
struct FlagLiveness {
    flag: Reg,
    is_used: bool,
    after_break: bool,
    after_continue: bool,
}

impl FlagLiveness {
    /// Turns each jump into a write of the flag, or into nothing if no test will read it. Also tells whether
    /// the flag is live at the start.
    fn resolve(&mut self, tree: Vec<Stmt>, mut is_live: bool) -> (Vec<Stmt>, bool) {
        let mut reversed = Vec::new();
        for stmt in tree.into_iter().rev() {
            match stmt {
                Stmt::Goto { to, line, .. } => {
                    if std::mem::take(&mut is_live) {
                        reversed.push(Stmt::Code(vec![Inst::Alu(Alu::mov(
                            self.flag,
                            Value::number(to as u32),
                            line,
                        ))]));
                    }
                }
                Stmt::If(branch) => is_live = self.branch(branch, is_live, &mut reversed),
                Stmt::Loop { body, has_several_entries } => {
                    let outer = (self.after_break, self.after_continue);
                    (self.after_break, self.after_continue) = (is_live, has_several_entries);
                    let (body, _) = self.resolve(body, has_several_entries);
                    reversed.push(Stmt::Loop { body, has_several_entries });
                    (self.after_break, self.after_continue) = outer;
                    is_live = has_several_entries;
                }
                other => {
                    is_live = match other {
                        Stmt::Break => self.after_break,
                        Stmt::Continue => self.after_continue,
                        _ => is_live,
                    };
                    reversed.push(other);
                }
            }
            self.is_used |= is_live;
        }
        reversed.reverse();
        (reversed, is_live)
    }

    /// An arm that only sets the flag does so before the if instead, where it needs no clause of its own.
    /// The other arm's lanes set it again before they read it.
    fn branch(&mut self, mut branch: Box<If>, is_live: bool, reversed: &mut Vec<Stmt>) -> bool {
        let only_jumps = |arm: &Vec<Stmt>| {
            matches!(arm[..], [Stmt::Goto { .. }] | [Stmt::Goto { .. }, Stmt::Break | Stmt::Continue])
        };
        let only_jumps = branch.arms.each_ref().map(only_jumps);
        let mut is_read = branch.test.reg == self.flag;
        for arm in &mut branch.arms {
            let (resolved, is_live) = self.resolve(std::mem::take(arm), is_live);
            *arm = resolved;
            is_read |= is_live;
        }
        // Two lone writes make one select.
        let is_select = branch
            .arms
            .iter()
            .zip(only_jumps)
            .all(|(arm, jumps)| jumps && matches!(arm[..], [Stmt::Code(_)]));
        let only_sets =
            |&side: &usize| only_jumps[side] && matches!(branch.arms[side].first(), Some(Stmt::Code(_)));
        let side = (0..2).filter(only_sets).max_by_key(|&side| branch.arms[side].len());
        let hoisted = side.filter(|_| !is_read && !is_select).map(|side| branch.arms[side].remove(0));
        reversed.push(Stmt::If(branch));
        reversed.extend(hoisted);
        is_read
    }
}

/// Drops empty ifs, puts an only arm first, and takes the else from an if whose other arm jumps away.
fn flatten(tree: Vec<Stmt>, into: &mut Vec<Stmt>, context: &mut Context<'_>) {
    let nested = |tree: Vec<Stmt>, context: &mut Context<'_>| {
        let mut nested = Vec::new();
        flatten(tree, &mut nested, context);
        nested
    };
    for stmt in tree {
        match stmt {
            Stmt::If(mut branch) => {
                branch.arms = std::mem::take(&mut branch.arms).map(|arm| nested(arm, context));
                let leaves = |arm: &Vec<Stmt>| matches!(arm.last(), Some(Stmt::Break | Stmt::Continue));
                let rank = |arm: &Vec<Stmt>| (!leaves(arm), arm.is_empty(), leaves(arm).then_some(arm.len()));
                if rank(&branch.arms[1]) < rank(&branch.arms[0]) {
                    branch.reverse();
                }
                let rest =
                    if leaves(&branch.arms[0]) { std::mem::take(&mut branch.arms[1]) } else { Vec::new() };
                if !branch.arms[0].is_empty() {
                    context.matched(if branch.arms[1].is_empty() { "triangle" } else { "diamond" });
                    into.push(Stmt::If(branch));
                }
                into.extend(rest);
            }
            Stmt::Loop { body, has_several_entries } => {
                context.matched("loop");
                into.push(Stmt::Loop { body: nested(body, context), has_several_entries });
            }
            Stmt::Break | Stmt::Continue => {
                context.matched(if matches!(stmt, Stmt::Break) { "break" } else { "continue" });
                return into.push(stmt);
            }
            other => into.push(other),
        }
    }
}
