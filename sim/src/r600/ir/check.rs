//! Checks code against the hardware's limits, so that the engine and the passes can rely on them.

use super::clause::clause_words;
use super::*;
use crate::{Error, Generation, LineNumber};

/// The deepest that a program's stack gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StackUse {
    /// Open ifs and loops.
    pub depth: u32,
    /// Hardware entries: one for a loop and a quarter for a push, with a spare quarter.
    pub entries: u32,
}

/// An open if or loop. It is known by the address that opened it.
#[derive(Clone, Copy, Default)]
struct Frame {
    parent: Option<usize>,
    innermost_loop: Option<usize>,
    depth: u32,
    quarters: u32,
}

struct Nesting(Vec<Frame>);

impl Nesting {
    fn open(&mut self, at: usize, parent: Option<usize>, is_loop: bool) -> Option<usize> {
        let outer = parent.map(|frame| self.0[frame]).unwrap_or_default();
        let innermost_loop = if is_loop { Some(at) } else { outer.innermost_loop };
        let quarters = outer.quarters + if is_loop { 4 } else { 1 };
        self.0[at] = Frame { parent, innermost_loop, depth: outer.depth + 1, quarters };
        Some(at)
    }

    fn pop(&self, mut top: Option<usize>, count: u8) -> Result<Option<usize>, &'static str> {
        for _ in 0..count {
            let frame = top.filter(|&frame| self.0[frame].innermost_loop != top);
            top = self.0[frame.ok_or("there is no push for this to match")?].parent;
        }
        Ok(top)
    }

    /// The top of the stack after falling through an instruction.
    fn step(&mut self, at: usize, cf: &Cf, top: Option<usize>) -> Result<Option<usize>, &'static str> {
        match *cf {
            Cf::Alu { stack: StackOp::PushBefore, .. } | Cf::Flow { flow: Flow::Push, .. } => {
                Ok(self.open(at, top, false))
            }
            Cf::Alu { stack: StackOp::PopAfter(pops), .. } | Cf::Flow { flow: Flow::Pop, pops, .. } => {
                self.pop(top, pops)
            }
            Cf::Flow { flow: Flow::Else, .. } => self.pop(top, 1).map(|_| top),
            Cf::Flow { flow: Flow::LoopStart, .. } => Ok(self.open(at, top, true)),
            Cf::Flow { flow: Flow::LoopEnd, to, .. } => {
                let start = top.filter(|&start| self.0[start].innermost_loop == top && start + 1 == to);
                Ok(self.0[start.ok_or("this does not go back to the start of an open loop")?].parent)
            }
            _ => Ok(top),
        }
    }
}

impl Program {
    /// Checks that pushes, pops and loops nest, and that every jump lands with the right stack.
    pub fn stack_use(&self) -> Result<StackUse, Error> {
        let refuse =
            |at: usize, why: &str| Error::syntax(self.lines.get(at).copied().unwrap_or_default(), why);
        let mut nesting = Nesting(vec![Frame::default(); self.code.len()]);
        let mut tops = vec![None];
        for (at, cf) in self.code.iter().enumerate() {
            tops.push(nesting.step(at, cf, tops[at]).map_err(|why| refuse(at, why))?);
        }
        let ends = |at: usize, start: Option<usize>| {
            matches!(self.code[at], Cf::Flow { flow: Flow::LoopEnd, .. }) && tops[at] == start
        };
        for (at, cf) in self.code.iter().enumerate() {
            let Cf::Flow { flow, to, pops } = *cf else { continue };
            let is_ahead = (at + 1..self.code.len()).contains(&to);
            let lands = match flow {
                Flow::Push | Flow::Pop | Flow::LoopEnd => true,
                Flow::Jump | Flow::Else => is_ahead && nesting.pop(tops[at], pops) == Ok(tops[to]),
                Flow::LoopStart => is_ahead && ends(to - 1, Some(at)),
                Flow::Break | Flow::Continue => {
                    is_ahead && ends(to, tops[at].and_then(|top| nesting.0[top].innermost_loop))
                }
            };
            if !lands {
                return Err(refuse(at, "the target does not close the if or loop that this is in"));
            }
        }
        if self.code.last() != Some(&Cf::End) {
            return Err(refuse(self.code.len().saturating_sub(1), "the program does not end with CF_END"));
        }
        let most = |field: fn(&Frame) -> u32| nesting.0.iter().map(field).max().unwrap_or(0);
        let quarters = most(|frame| frame.quarters);
        Ok(StackUse { depth: most(|frame| frame.depth), entries: (quarters + quarters.min(1)).div_ceil(4) })
    }
}

impl Function {
    /// Refuses what text cannot express, and so would read back as other code.
    pub(crate) fn check_printable(&self) -> Result<(), Error> {
        let is_over = |cf: &Cf| matches!(cf, Cf::Alu { groups, .. } if groups.iter().any(|group| literals(group).len() > MAX_LITERALS));
        if matches!(&self.body, Body::Clauses(program) if program.code.iter().any(is_over)) {
            return Err(Error::Invalid(format!(
                "kernel `{}` has a group with over four literals",
                self.kernel.name
            )));
        }
        self.resources.check(&self.kernel.name)
    }

    /// Refuses what the hardware could not run, and raises the resources to what the code uses.
    pub(crate) fn check(&mut self, generation: Generation) -> Result<(), Error> {
        match &self.body {
            Body::Clauses(program) => {
                self.resources.stack = self.resources.stack.max(program.stack_use()?.entries);
                program
                    .code
                    .iter()
                    .zip(&program.lines)
                    .try_for_each(|(cf, &line)| clause(cf, line, generation))?;
            }
            Body::Graph(graph) => {
                graph.blocks.iter().try_for_each(block)?;
                let tested = graph.blocks.iter().filter_map(|block| match block.exit {
                    Exit::Branch { condition, .. } => Some(u32::from(condition.number()) + 1),
                    _ => None,
                });
                self.resources.registers = tested.fold(self.resources.registers, u32::max);
            }
        }
        let named = self.insts().map(|inst| inst.registers()).max().unwrap_or(0);
        // T0 and T1 hold the ids.
        self.resources.registers = self.resources.registers.max(named).max(2);
        self.resources.check(&self.kernel.name)
    }
}

impl Resources {
    pub fn check(&self, kernel: &str) -> Result<(), Error> {
        let needs = [(self.registers, MAX_REGISTERS, "registers"), (self.stack, MAX_STACK, "stack entries")];
        needs.iter().find(|(count, limit, _)| count > limit).map_or(Ok(()), |(count, limit, what)| {
            Err(Error::Invalid(format!("kernel `{kernel}` needs {count} {what}, over the limit of {limit}")))
        })
    }
}

fn require(holds: bool, line: LineNumber, why: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::syntax(line, why)) }
}

fn clause(cf: &Cf, line: LineNumber, generation: Generation) -> Result<(), Error> {
    match cf {
        Cf::Fetch(fetches) => {
            require(fetches.len() <= MAX_FETCHES, line, "a clause holds at most 16 fetches")
        }
        Cf::Alu { groups, .. } => {
            require(clause_words(groups) <= MAX_CLAUSE_WORDS, line, "a clause holds at most 128 words")?;
            let locked = windows(groups.iter().flatten()).len();
            require(locked <= MAX_WINDOWS, line, "a clause reads at most two windows of 32 constants")?;
            let mut before = smallvec::SmallVec::new();
            let mut has_predicate = false;
            for group in groups {
                let line = group.first().map_or(line, |alu| alu.line);
                for alu in group {
                    let is_ready = |v| !matches!(v, Value::Previous(slot) if !before.contains(&slot));
                    require(alu.values().all(is_ready), alu.line, "the previous group has no such result")?;
                    require(
                        alu.when.is_none() || has_predicate,
                        alu.line,
                        "the clause has set no predicate",
                    )?;
                    let may_share = !matches!(alu.opcode, Opcode::Barrier) || group.len() == 1;
                    require(may_share, alu.line, "a barrier needs a group of its own")?;
                    flags(alu)?;
                }
                has_predicate |= group.iter().any(|alu| alu.sets_predicate);
                before = slots(group, generation)
                    .ok_or_else(|| Error::syntax(line, "two operations of the group need the same slot"))?;
                if group.iter().any(|alu| !matches!(alu.opcode, Opcode::Compute(_))) {
                    let computes = |i: &usize| matches!(group[*i].opcode, Opcode::Compute(_));
                    before = (0..group.len()).filter(computes).map(|i| before[i]).collect();
                }
            }
            queue(groups.iter().map(|group| &group[..]), line)
        }
        _ => Ok(()),
    }
}

fn flags(alu: &Alu) -> Result<(), Error> {
    let sets = alu.sets_exec || alu.sets_predicate;
    require(
        !sets || alu.opcode.is_predicate(),
        alu.line,
        "only PRED_SET operations set the mask or predicate",
    )
}

/// Checks that each value that LDS returns is read, once, by a later group.
fn queue<'a>(groups: impl Iterator<Item = &'a [Alu]>, end: LineNumber) -> Result<(), Error> {
    let mut queued = 0;
    for group in groups {
        if let Some(alu) = group.iter().find(|alu| alu.values().any(|value| value == Value::Queue)) {
            require(queued > 0, alu.line, "OQAP is read, but LDS has returned nothing")?;
            queued -= 1;
        }
        queued += group.iter().filter(|alu| matches!(alu.opcode, Opcode::Lds(lds) if lds.returns())).count();
    }
    require(queued == 0, end, "a value that LDS returned is never read from OQAP")
}

fn block(block: &Block) -> Result<(), Error> {
    let mut last: Option<&Alu> = None;
    for inst in &block.insts {
        let returned = last.is_some_and(|alu| matches!(alu.opcode, Opcode::Lds(lds) if lds.returns()));
        let pops = inst.alu().is_some_and(|alu| alu.values().any(|value| value == Value::Queue));
        require(returned == pops, inst.line(), "in a graph, OQAP is read right after LDS returns a value")?;
        if let Some(alu) = inst.alu() {
            let is_plain = alu.when.is_none() && !alu.sets_exec && !alu.sets_predicate;
            let is_plain = is_plain && !alu.values().any(|value| matches!(value, Value::Previous(_)));
            require(is_plain, alu.line, "a graph has no predicates, PV or PS")?;
            let has_address = last.is_some_and(|last| last.opcode == Opcode::Compute(Op::Mova));
            let is_indexed = alu.indexed_bases().next().is_some();
            require(has_address || !is_indexed, alu.line, "in a graph, indexing comes right after MOVA_INT")?;
        }
        last = inst.alu();
    }
    queue(block.insts.iter().filter_map(Inst::alu).map(std::slice::from_ref), block.line)
}
