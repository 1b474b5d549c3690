//! Replaces an if of ALU operations by selects or predicated operations, which need no clause of their own.
//!
//! There is one predicate, so a nest of ifs is first made a row of them. A spare register holds the number
//! of each lane's arm:
//!
//! ```text
//! if p { a; if q { b } } else { c }      arm = p ? 1 : 2
//!                                        if arm == 1 { a; arm = q ? 3 : 0 }
//!                                        if arm == 3 { b }
//!                                        if arm == 2 { c }
//! ```

use wavetune_sim::LineNumber;
use wavetune_sim::r600::ir::{Alu, Inst, MAX_CLAUSE_WORDS, Op, Opcode, Reg, Value};

use super::clauses::Footprint;
use crate::r600::Context;
use crate::r600::analysis::copied;
use crate::r600::tree::{If, Relation, Stmt, Test};

/// The most moves that become selects.
const MAX_SELECTS: usize = 4;
/// The most that a `PRED_SET` takes of a clause.
const TEST_WORDS: usize = 2;
/// The arm of the lanes that are done.
const NO_ARM: u32 = 0;

pub fn run(tree: &mut Vec<Stmt>, spare: Option<Reg>, context: &mut Context<'_>) {
    make_selects(tree, context);
    convert(tree, spare, context);
}

fn make_selects(tree: &mut [Stmt], context: &mut Context<'_>) {
    for stmt in tree {
        match stmt {
            Stmt::If(branch) => {
                branch.arms.iter_mut().for_each(|arm| make_selects(arm, context));
                if let Some(selects) = selects(branch) {
                    context.matched("predicated");
                    *stmt = Stmt::Code(selects);
                }
            }
            Stmt::Loop { body, .. } => make_selects(body, context),
            _ => {}
        }
    }
}

fn select(to: Reg, condition: Reg, [if_set, if_clear]: [Value; 2], line: LineNumber) -> Inst {
    let sources = [Value::Reg(condition), if_clear, if_set].map(Into::into);
    Inst::Alu(Alu::new(Opcode::Compute(Op::CndEInt), Some(to), &sources, line))
}

/// The selects that do the work of an if of a few moves.
fn selects(If { test, arms, .. }: &If) -> Option<Vec<Inst>> {
    let moves = |arm: &[Stmt]| straight(arm)?.iter().map(copied).collect::<Option<Vec<_>>>();
    let side = usize::from(test.holds_if_set()?);
    let (set, clear) = (moves(&arms[1 - side])?, moves(&arms[side])?);
    let rows: Vec<(Reg, [Value; 2])> = match (&set[..], &clear[..]) {
        (&[(to, if_set)], &[(same, if_clear)]) if to == same => vec![(to, [if_set, if_clear])],
        _ => {
            let set = set.iter().map(|&(to, from)| (to, [from, Value::Reg(to)]));
            set.chain(clear.iter().map(|&(to, from)| (to, [Value::Reg(to), from]))).collect()
        }
    };
    let keeps_condition = rows.iter().rev().skip(1).all(|row| row.0 != test.reg);
    let selects = rows.iter().map(|&(to, values)| select(to, test.reg, values, test.line));
    (keeps_condition && rows.len() <= MAX_SELECTS).then(|| selects.collect())
}

/// The instructions of an arm with no control flow.
fn straight(arm: &[Stmt]) -> Option<Vec<Inst>> {
    let code = arm.iter().map(|stmt| if let Stmt::Code(insts) = stmt { Some(&insts[..]) } else { None });
    Some(code.collect::<Option<Vec<_>>>()?.concat())
}

fn is_arithmetic(arm: &[Stmt]) -> bool {
    arm.iter().all(|stmt| match stmt {
        Stmt::Code(insts) => insts.iter().all(|inst| inst.alu().is_some() && !inst.is_barrier()),
        Stmt::If(branch) => branch.arms.iter().all(|arm| is_arithmetic(arm)),
        _ => false,
    })
}

/// Converts what pays, and returns the cycles that a wave is then expected to spend.
fn convert(tree: &mut Vec<Stmt>, spare: Option<Reg>, context: &mut Context<'_>) -> f64 {
    let mut cycles = 0.0;
    let count = tree.len();
    for (index, stmt) in std::mem::take(tree).into_iter().enumerate() {
        match stmt {
            Stmt::If(mut branch) => {
                let whole = predicated(&branch, spare, context);
                let before = context.structure.patterns.get("predicated").copied().unwrap_or(0);
                // Each arm costs a jump, and a clause if a wave enters it. Code after it needs a new clause.
                let resume = if index + 1 < count { context.costs.flow } else { 0.0 };
                let mut kept = context.costs.group + resume;
                for (arm, skip) in branch.arms.iter_mut().zip(branch.skips).filter(|(arm, _)| !arm.is_empty())
                {
                    kept += (2.0 - skip) * context.costs.flow + (1.0 - skip) * convert(arm, spare, context);
                }
                match whole.map(|row| (cost(&row, context), row)).filter(|(cost, _)| *cost < kept) {
                    Some((cost, row)) => {
                        context.structure.patterns.insert("predicated".into(), before + 1);
                        tree.extend(row);
                        cycles += cost;
                    }
                    None => {
                        tree.push(Stmt::If(branch));
                        cycles += kept;
                    }
                }
            }
            mut other => {
                if let Stmt::Loop { body, .. } = &mut other {
                    convert(body, spare, context);
                }
                cycles += cost(std::slice::from_ref(&other), context);
                tree.push(other);
            }
        }
    }
    cycles
}

fn cost(row: &[Stmt], Context { costs, .. }: &Context<'_>) -> f64 {
    let cost = |stmt: &Stmt| match stmt {
        Stmt::Code(insts) => costs.operations(insts),
        Stmt::Predicated { ops, .. } => costs.group + costs.operations(ops),
        _ => 0.0,
    };
    row.iter().map(cost).sum()
}

/// An if with no branches, if it can be had.
fn predicated(branch: &If, spare: Option<Reg>, context: &Context<'_>) -> Option<Vec<Stmt>> {
    if !branch.arms.iter().all(|arm| is_arithmetic(arm)) {
        return None;
    }
    let row = if let [Some(yes), Some(no)] = branch.arms.each_ref().map(|arm| straight(arm)) {
        vec![Stmt::Predicated { test: branch.test, ops: [under(true, yes), under(false, no)].concat() }]
    } else {
        let mut row = Row { reg: spare?, arms: NO_ARM, stmts: Vec::new(), line: branch.test.line };
        row.branch(branch, None, Vec::new(), NO_ARM);
        row.stmts
    };
    // The predicate does not outlive its clause, which must also reach the constants of the comparison.
    let fits = |stmt: &Stmt| {
        let Stmt::Predicated { ops, .. } = stmt else { return true };
        let Footprint { words, windows } = Footprint::of(ops, context.target.generation());
        words + TEST_WORDS <= MAX_CLAUSE_WORDS && windows.iter().all(|&window| window == 0)
    };
    row.iter().all(fits).then_some(row)
}

fn under(when: bool, insts: Vec<Inst>) -> Vec<Inst> {
    insts.iter().filter_map(Inst::alu).map(|&alu| Inst::Alu(Alu { when: Some(when), ..alu })).collect()
}

/// A nest of ifs, as it is made a row.
struct Row {
    reg: Reg,
    /// The last number given to an arm.
    arms: u32,
    stmts: Vec<Stmt>,
    line: LineNumber,
}

impl Row {
    /// Adds `code` and then an if for the lanes in `arm`, or for all. They go on to the arm `after`.
    fn branch(&mut self, If { test, arms, .. }: &If, arm: Option<u32>, mut code: Vec<Inst>, after: u32) {
        let numbers = arms.each_ref().map(|arm| if arm.is_empty() { after } else { self.new_arm() });
        let (reg, value) = (Value::Reg(test.reg).into(), Value::number(test.value).into());
        let (condition, holds_if_set) =
            test.holds_if_set().map(|holds| (test.reg, holds)).unwrap_or_else(|| {
                let is_equality = matches!(test.relation, Relation::Equal | Relation::Differs);
                let op = Opcode::Compute(if is_equality { Op::SetEInt } else { Op::SetGeUint });
                code.push(Inst::Alu(Alu::new(op, Some(self.reg), &[reg, value], test.line)));
                (self.reg, matches!(test.relation, Relation::Equal | Relation::AtLeast))
            });
        let [yes, no] = numbers.map(Value::number);
        code.push(select(self.reg, condition, if holds_if_set { [yes, no] } else { [no, yes] }, test.line));
        self.push(arm, code);
        for (stmts, number) in arms.iter().zip(numbers).filter(|(stmts, _)| !stmts.is_empty()) {
            self.arm(stmts, number, after);
        }
    }

    fn arm(&mut self, stmts: &[Stmt], mut arm: u32, after: u32) {
        let mut code = Vec::new();
        for (index, stmt) in stmts.iter().enumerate() {
            match stmt {
                Stmt::If(branch) if index + 1 == stmts.len() => {
                    return self.branch(branch, Some(arm), code, after);
                }
                Stmt::If(branch) => {
                    let rest = self.new_arm();
                    self.branch(branch, Some(arm), std::mem::take(&mut code), rest);
                    arm = rest;
                }
                Stmt::Code(insts) => code.extend(insts),
                _ => unreachable!("the nest is all arithmetic"),
            }
        }
        // No number is tested twice, so a lane that is done may keep its own.
        code.extend(
            (after != NO_ARM).then(|| Inst::Alu(Alu::mov(self.reg, Value::number(after), self.line))),
        );
        self.push(Some(arm), code);
    }

    fn new_arm(&mut self) -> u32 {
        self.arms += 1;
        self.arms
    }

    fn push(&mut self, arm: Option<u32>, code: Vec<Inst>) {
        let (reg, line) = (self.reg, self.line);
        let test = |value| Test { reg, relation: Relation::Equal, value, is_last_use: false, line };
        self.stmts.push(match arm {
            Some(arm) => Stmt::Predicated { test: test(arm), ops: under(true, code) },
            None => Stmt::Code(code),
        });
    }
}
