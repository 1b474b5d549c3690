//! `thread-jumps`: sends a block past a branch that it already decides.
//!
//! ```text
//! a:  MOV f, 1;  GOTO b              a:  MOV f, 1;  GOTO b'
//! b:  work;  BRANCH f, yes, no       b': work;  GOTO yes
//! ```
//!
//! Each lane runs the same instructions as before, so this is safe whatever the other lanes do, except at
//! a barrier. It need not pay: a wave that used to meet again at `b` now runs both `b` and `b'`.

use hashbrown::HashMap;
use wavetune_sim::r600::ir::{Block, BlockId, Exit, Graph, Inst, Op, Reg, Source, Value};

use super::Context;
use super::analysis::{Effects, Shape, divergent_branches, pure};
use crate::{Decision, Param, Pass, ThreadJumps, Verdict};

/// How many blocks back a value is looked for.
const LOOK_BACK: usize = 4;
/// A block over the budget is still examined, to report what a larger one would allow, up to this size.
const MAX_EXPLAINED: u64 = 100;

pub(super) fn run(graph: &mut Graph, context: &mut Context<'_>) {
    let mode = context.options.thread_jumps;
    if mode == ThreadJumps::Never {
        return;
    }
    let (shape, budget) = (Shape::of(graph), context.param(Param::ThreadBudget));
    let mut predecessors = shape.predecessors.clone();
    let mut divergent = None;
    for &id in &shape.order[1..] {
        let Exit::Branch { to, .. } = graph.blocks[id].exit else { continue };
        if graph.blocks[id].insts.len() as u64 > budget.max(MAX_EXPLAINED) {
            continue;
        }
        let mut deciders = [Vec::new(), Vec::new()];
        for &from in &predecessors[id] {
            if let Some(side) = decided(graph, &predecessors, from, id) {
                deciders[side].push(from);
            }
        }
        if deciders.iter().all(Vec::is_empty) {
            continue;
        }
        let Block { insts, line, .. } = graph.blocks[id].clone();
        let (verdict, reason) = if insts.iter().any(Inst::is_barrier) {
            (Verdict::Blocked, "a barrier cannot be copied".into())
        } else if shape.is_header(id) {
            (Verdict::Blocked, "passing a loop's header would give the loop a second entry".into())
        } else if insts.len() as u64 > budget {
            (Verdict::Kept, format!("a copy of {} instructions is over the budget of {budget}", insts.len()))
        // The first block to get here finds the graph still unchanged.
        } else if mode == ThreadJumps::Uniform
            && divergent.get_or_insert_with(|| divergent_branches(graph))[id]
        {
            (Verdict::Kept, "the branch may divide a wave, which would then run both copies".into())
        } else {
            (Verdict::Rewritten, "the branch is decided by the way in".into())
        };
        context.decisions.push(Decision::new(Pass::ThreadJumps, line, verdict, reason as String));
        if verdict != Verdict::Rewritten {
            continue;
        }
        for (sources, target) in deciders.into_iter().zip(to).filter(|(sources, _)| !sources.is_empty()) {
            let copy = graph.blocks.len();
            graph.blocks.push(Block { insts: insts.clone(), exit: Exit::Goto(target), line });
            for &from in &sources {
                graph.blocks[from]
                    .exit
                    .targets_mut()
                    .iter_mut()
                    .filter(|to| **to == id)
                    .for_each(|to| *to = copy);
            }
            predecessors[target].push(copy);
            predecessors.push(sources);
        }
        predecessors[id].retain(|&from| graph.blocks[from].exit.targets().contains(&id));
        if predecessors[id].is_empty() {
            to.iter().for_each(|&target| predecessors[target].retain(|&from| from != id));
        }
    }
    drop_unreachable(graph);
}

fn drop_unreachable(graph: &mut Graph) {
    let mut kept = graph.order();
    kept.sort_unstable();
    graph.blocks = kept.iter().map(|&id| graph.blocks[id].clone()).collect();
    for to in graph.blocks.iter_mut().flat_map(|block| block.exit.targets_mut()) {
        *to = kept.partition_point(|id| id < to);
    }
}

/// Which way the branch of `block` goes for a lane that comes from `from`, if that is known.
fn decided(graph: &Graph, predecessors: &[Vec<BlockId>], from: BlockId, block: BlockId) -> Option<usize> {
    let only_way_in = |&block: &BlockId| match predecessors[block][..] {
        [only] if block != 0 => Some(only),
        _ => None,
    };
    let mut path: Vec<_> = std::iter::successors(Some(from), only_way_in).take(LOOK_BACK).collect();
    path.reverse();
    path.push(block);
    let mut facts = Facts::default();
    for step in path.windows(2) {
        facts.run(&graph.blocks[step[0]].insts);
        facts.leave(&graph.blocks[step[0]], step[1]);
    }
    facts.run(&graph.blocks[block].insts);
    let Exit::Branch { condition, .. } = graph.blocks[block].exit else { return None };
    facts.0.get(&condition).map(|&fact| usize::from(fact == Fact::Is(0)))
}

#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Is(u32),
    NotZero,
}

/// What is known of one lane's registers.
#[derive(Default)]
struct Facts(HashMap<Reg, Fact>);

impl Facts {
    fn of(&self, source: Source) -> Option<Fact> {
        let fact = match source.value {
            Value::Inline(bits) | Value::Literal(bits) => Fact::Is(bits),
            Value::Reg(reg) => *self.0.get(&reg)?,
            _ => return None,
        };
        match fact {
            Fact::Is(bits) => Some(Fact::Is(source.modify(bits))),
            Fact::NotZero => (!source.neg && !source.abs).then_some(fact),
        }
    }

    fn result(&self, inst: &Inst) -> Option<(Reg, Fact)> {
        let (op, alu) = pure(inst).filter(|(_, alu)| !alu.clamp && alu.omod == 0)?;
        let sources: Vec<Fact> =
            alu.sources().iter().map(|&source| self.of(source)).collect::<Option<_>>()?;
        let fact = match (op, &sources[..]) {
            (Op::Mov, &[fact]) => fact,
            (Op::SetEInt | Op::SetNeInt, [Fact::NotZero, Fact::Is(0)]) => Fact::Is(op.evaluate(&[1, 0])),
            _ => {
                let number = |fact: &Fact| if let Fact::Is(bits) = fact { Some(*bits) } else { None };
                Fact::Is(op.evaluate(&sources.iter().map(number).collect::<Option<Vec<_>>>()?))
            }
        };
        Some((alu.dst, fact))
    }

    fn run(&mut self, insts: &[Inst]) {
        for inst in insts {
            let (result, writes) = (self.result(inst), Effects::of(inst).writes);
            self.0.retain(|&reg, _| !writes.contains(reg));
            self.0.extend(result);
        }
    }

    /// Learns from the side on which the lane left a block.
    fn leave(&mut self, block: &Block, next: BlockId) {
        let Exit::Branch { condition, to, .. } = block.exit else { return };
        if to[0] == to[1] {
            return;
        }
        let holds = next == to[0];
        self.0.entry(condition).or_insert(if holds { Fact::NotZero } else { Fact::Is(0) });
        let writer = block.insts.iter().rposition(|inst| Effects::of(inst).writes.contains(condition));
        if let Some(at) = writer
            && let Some((op @ (Op::SetEInt | Op::SetNeInt), alu)) = pure(&block.insts[at])
            && let [Source { value: Value::Reg(reg), neg: false, abs: false }, other] = *alu.sources()
            && let Value::Inline(bits) | Value::Literal(bits) = other.value
            && !alu.clamp
            && alu.omod == 0
            && !Effects::of_all(&block.insts[at..]).writes.contains(reg)
        {
            match other.modify(bits) {
                bits if holds == (op == Op::SetEInt) => _ = self.0.insert(reg, Fact::Is(bits)),
                0 => _ = self.0.entry(reg).or_insert(Fact::NotZero),
                _ => {}
            }
        }
    }
}
