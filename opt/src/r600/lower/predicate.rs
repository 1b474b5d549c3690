//! Replaces a small if by selects or by predicated operations, which need no clause of their own.

use wavetune_sim::r600::ir::{Alu, Inst, MAX_CLAUSE_WORDS, Op, Opcode, Reg, Value};

use super::clauses::Footprint;
use crate::r600::Context;
use crate::r600::analysis::{copied, pure};
use crate::r600::tree::{If, Stmt};

/// The most moves that become selects.
const MAX_SELECTS: usize = 4;

pub fn run(tree: &mut [Stmt], context: &mut Context<'_>) {
    for stmt in tree {
        match stmt {
            Stmt::If(branch) => {
                branch.arms.iter_mut().for_each(|arm| run(arm, context));
                if let [Some(yes), Some(no)] = branch.arms.each_ref().map(|arm| arithmetic(arm))
                    && let Some(plain) =
                        selects(branch, [&yes, &no]).or_else(|| predicated(branch, [&yes, &no], context))
                {
                    context.matched("predicated");
                    *stmt = plain;
                }
            }
            Stmt::Loop { body, .. } => run(body, context),
            _ => {}
        }
    }
}

/// The instructions of an arm that does nothing but compute registers.
fn arithmetic(arm: &[Stmt]) -> Option<Vec<Inst>> {
    let mut all = Vec::new();
    for stmt in arm {
        match stmt {
            Stmt::Code(insts) if insts.iter().all(|inst| pure(inst).is_some()) => all.extend(insts),
            _ => return None,
        }
    }
    Some(all)
}

/// Unlike predicated operations, selects can stand inside another predicated if.
fn selects(branch: &If, mut arms: [&[Inst]; 2]) -> Option<Stmt> {
    let condition = branch.test.reg;
    if !branch.test.holds_if_set()? {
        arms.reverse();
    }
    let [set, clear] = arms.map(|arm| arm.iter().map(copied).collect::<Option<Vec<_>>>());
    let (set, clear) = (set?, clear?);
    let rows: Vec<(Reg, Value, Value)> = match (&set[..], &clear[..]) {
        (&[(to, if_set)], &[(same, if_clear)]) if to == same => vec![(to, if_clear, if_set)],
        _ => {
            let set = set.iter().map(|&(to, from)| (to, Value::Reg(to), from));
            set.chain(clear.iter().map(|&(to, from)| (to, from, Value::Reg(to)))).collect()
        }
    };
    let keeps_condition = rows.iter().rev().skip(1).all(|row| row.0 != condition);
    let select = |&(to, if_clear, if_set): &(Reg, Value, Value)| {
        let sources = [Value::Reg(condition), if_clear, if_set].map(Into::into);
        Inst::Alu(Alu::new(Opcode::Compute(Op::CndEInt), Some(to), &sources, branch.test.line))
    };
    (keeps_condition && rows.len() <= MAX_SELECTS).then(|| Stmt::Code(rows.iter().map(select).collect()))
}

fn predicated(branch: &If, arms: [&[Inst]; 2], context: &Context<'_>) -> Option<Stmt> {
    // The predicate does not outlive its clause, which must also hold the comparison and its constants.
    let footprint = Footprint::of(&arms.concat(), context.target.generation());
    if footprint.words + 4 > MAX_CLAUSE_WORDS || footprint.windows.iter().any(|&window| window != 0) {
        return None;
    }
    // A branch costs a jump and a new clause after it, and a clause for each arm that a wave enters.
    let (mut flows, mut wasted) = (1.0, 0.0);
    for (arm, skip) in arms.iter().zip(branch.skips).filter(|(arm, _)| !arm.is_empty()) {
        flows += 2.0 - skip;
        wasted += skip * arm.len() as f64;
    }
    let ops = arms.into_iter().zip([true, false]).flat_map(|(arm, when)| {
        arm.iter().filter_map(Inst::alu).map(move |&alu| Alu { when: Some(when), ..alu })
    });
    let pays = wasted * context.costs.op < flows * context.costs.flow;
    pays.then(|| Stmt::Predicated { test: branch.test, ops: ops.collect() })
}
