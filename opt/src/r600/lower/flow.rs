//! Writes the control-flow program.
//!
//! ```text
//! ALU_PUSH_BEFORE ... PRED_SET      LOOP_START_DX10 @after
//! JUMP @else                        ...
//! ...                               LOOP_BREAK @end
//! ELSE @after POP:1                 ...
//! ALU_POP_AFTER ...                 END_LOOP @body
//! ```
//!
//! An if that ends another, or the kernel, pushes nothing: its lanes have nothing left to do before the
//! outer pop brings them back.

use wavetune_sim::r600::ir::{Alu, Cf, Flow, Inst, Program, StackOp};
use wavetune_sim::{Generation, Target};

use super::clauses::{self, Unit};
use super::compare;
use crate::r600::Context;
use crate::r600::costs::Costs;
use crate::r600::tree::{If, Stmt};

/// The most that one instruction pops, and that an ALU clause does.
const MAX_POPS: u8 = 7;
const MAX_CLAUSE_POPS: u8 = 2;

/// The end of an if, shared with the ifs that end it.
#[derive(Default)]
struct Ending {
    pushes: u8,
    /// The instructions that jump past it.
    jumps: Vec<usize>,
}

struct Emitter<'a> {
    target: Target,
    costs: &'a Costs,
    code: Vec<Cf>,
    /// Straight-line code that is not yet in clauses.
    straight: Vec<Unit>,
    /// The breaks and continues of each open loop.
    loops: Vec<Vec<usize>>,
    pushes: u32,
}

pub fn emit(tree: Vec<Stmt>, context: &Context<'_>) -> Program {
    let (target, costs) = (context.target, &context.costs);
    let mut emitter =
        Emitter { target, costs, code: Vec::new(), straight: Vec::new(), loops: Vec::new(), pushes: 0 };
    let mut ending = Ending::default();
    emitter.statements(tree, Some(&mut ending));
    emitter.close(ending);
    emitter.code.push(Cf::End);
    Program { code: emitter.code, lines: Vec::new() }
}

impl Emitter<'_> {
    fn statements(&mut self, tree: Vec<Stmt>, mut ending: Option<&mut Ending>) {
        let mut rest = tree.into_iter().peekable();
        while let Some(stmt) = rest.next() {
            match stmt {
                Stmt::Code(insts) => self.straight.extend(clauses::units(&insts)),
                Stmt::Predicated { test, ops } => {
                    let set = Alu { sets_predicate: true, ..compare::operation(test, &mut self.straight) };
                    self.straight.push(Unit::new([Inst::Alu(set)].into_iter().chain(ops).collect()));
                }
                Stmt::If(branch) => match ending.as_deref_mut() {
                    Some(ending) if rest.peek().is_none() && ending.pushes < MAX_POPS => {
                        self.branch(*branch, ending, false)
                    }
                    _ => {
                        let mut own = Ending::default();
                        self.branch(*branch, &mut own, true);
                        self.close(own);
                    }
                },
                Stmt::Loop { body, .. } => self.repeat(body),
                Stmt::Break | Stmt::Continue => {
                    let at =
                        self.flow(if matches!(stmt, Stmt::Break) { Flow::Break } else { Flow::Continue }, 0);
                    self.loops.last_mut().expect("breaks and continues stand in loops").push(at);
                }
                Stmt::Goto { .. } => unreachable!("structurize resolves every jump"),
            }
        }
    }

    fn branch(&mut self, branch: If, ending: &mut Ending, needs_push: bool) {
        let If { test, arms: [first, second], skips } = branch;
        let set = Alu { sets_exec: true, ..compare::operation(test, &mut self.straight) };
        self.straight.push(Unit::new(vec![Inst::Alu(set)]));
        self.flush();
        if needs_push || !second.is_empty() {
            self.push_before_last();
            ending.pushes += 1;
        }
        let skips_pop = second.is_empty() && ending.pushes > 0;
        let jumps = self.jump_pays(&first, skips[0], skips_pop);
        if second.is_empty() {
            ending.jumps.extend(jumps.then(|| self.flow(Flow::Jump, ending.pushes)));
            return self.statements(first, Some(ending));
        }
        let jump = jumps.then(|| self.flow(Flow::Jump, 0));
        self.statements(first, None);
        let other = self.flow(Flow::Else, ending.pushes);
        self.aim(jump, other);
        ending.jumps.push(other);
        self.statements(second, Some(ending));
    }

    /// Code does nothing when no lane is active, so the jump over it is there only to save time.
    fn jump_pays(&self, arm: &[Stmt], skip: f64, skips_pop: bool) -> bool {
        let ends_in_alu =
            matches!(arm.last(), Some(Stmt::Code(insts)) if matches!(insts.last(), Some(Inst::Alu(_))));
        let mut cycles = if skips_pop && !ends_in_alu { self.costs.flow } else { 0.0 };
        for stmt in arm {
            cycles += match stmt {
                Stmt::Code(insts) if !insts.iter().any(Inst::is_barrier) => self.costs.straight(insts),
                Stmt::Predicated { ops, .. } => self.costs.operations(ops),
                Stmt::Break | Stmt::Continue => self.costs.flow,
                _ => return true,
            }
        }
        skip * cycles >= self.costs.flow
    }

    fn push_before_last(&mut self) {
        // LLVM's workarounds: ALU_PUSH_BEFORE can corrupt the stack of these chips, when it is this deep.
        let is_faulty = match self.target.processor() {
            "redwood" | "sumo" | "barts" | "turks" => self.pushes >= 3,
            _ => self.target.generation() == Generation::Cayman && self.loops.len() > 1,
        };
        let last = self.code.len() - 1;
        if is_faulty {
            self.code.insert(last, Cf::Flow { flow: Flow::Push, to: last + 1, pops: 1 });
        } else if let Cf::Alu { stack, .. } = &mut self.code[last] {
            *stack = StackOp::PushBefore;
        }
        self.pushes += 1;
    }

    fn close(&mut self, Ending { pushes, jumps }: Ending) {
        self.flush();
        let after = self.code.len() + 1;
        match self.code.last_mut() {
            _ if pushes == 0 => {}
            Some(Cf::Alu { stack: stack @ StackOp::None, .. }) if pushes <= MAX_CLAUSE_POPS => {
                *stack = StackOp::PopAfter(pushes);
            }
            _ => self.code.push(Cf::Flow { flow: Flow::Pop, to: after, pops: pushes }),
        }
        self.pushes -= u32::from(pushes);
        self.aim(jumps, self.code.len());
    }

    fn repeat(&mut self, body: Vec<Stmt>) {
        let start = self.flow(Flow::LoopStart, 0);
        self.loops.push(Vec::new());
        self.statements(body, None);
        let (end, exits) = (self.flow(Flow::LoopEnd, 0), self.loops.pop().unwrap_or_default());
        self.aim(exits, end);
        self.aim([start], end + 1);
        self.aim([end], start + 1);
    }

    /// Adds an instruction whose target is yet to be set, and returns its address.
    fn flow(&mut self, flow: Flow, pops: u8) -> usize {
        self.flush();
        self.code.push(Cf::Flow { flow, to: 0, pops });
        self.code.len() - 1
    }

    fn aim(&mut self, jumps: impl IntoIterator<Item = usize>, target: usize) {
        for at in jumps {
            if let Cf::Flow { to, .. } = &mut self.code[at] {
                *to = target;
            }
        }
    }

    fn flush(&mut self) {
        clauses::form(&std::mem::take(&mut self.straight), self.target.generation(), &mut self.code);
    }
}
