//! Structured code: a control-flow program and its clauses.

use smallvec::SmallVec;

use super::{Alu, Fetch, Inst, Slots, Store, T_SLOT, Value};
use crate::{Generation, LineNumber};

pub const MAX_CLAUSE_WORDS: usize = 128;
pub const MAX_FETCHES: usize = 16;
pub const MAX_LITERALS: usize = 4;
/// The windows of the constant buffer that one clause can lock, and the words in each.
pub const MAX_WINDOWS: usize = 2;
pub const WINDOW_WORDS: u16 = 128;

/// Operations that issue together. All read their sources before any writes.
pub type Group = SmallVec<[Alu; 2]>;

/// The distinct literals of some operations, in order of first use.
pub fn literals<'a>(ops: impl IntoIterator<Item = &'a Alu>) -> SmallVec<[u32; 4]> {
    distinct(ops, |value| if let Value::Literal(bits) = value { Some(bits) } else { None })
}

/// The distinct constant windows that some operations read, in order of first use.
pub fn windows<'a>(ops: impl IntoIterator<Item = &'a Alu>) -> SmallVec<[u32; 4]> {
    distinct(
        ops,
        |value| if let Value::Constant(word) = value { Some((word / WINDOW_WORDS).into()) } else { None },
    )
}

fn distinct<'a>(
    ops: impl IntoIterator<Item = &'a Alu>,
    pick: impl Fn(Value) -> Option<u32>,
) -> SmallVec<[u32; 4]> {
    let mut found = SmallVec::new();
    for item in ops.into_iter().flat_map(Alu::values).filter_map(pick) {
        if !found.contains(&item) {
            found.push(item);
        }
    }
    found
}

/// The 8-byte words of an ALU clause.
pub(crate) fn clause_words(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.len() + literals(group).len().div_ceil(2)).sum()
}

/// The slot of each operation, which no encoding holds, or `None` if two need the same one.
pub fn slots(group: &[Alu], generation: Generation) -> Option<SmallVec<[u8; 5]>> {
    let has_t = generation == Generation::Evergreen;
    let mut taken = SmallVec::new();
    for alu in group {
        let needs_t = matches!(alu.opcode.slots(), Slots::Trans | Slots::Convert);
        let channel = alu.dst.channel();
        let slot = if has_t && (needs_t || taken.contains(&channel)) { T_SLOT } else { channel };
        if taken.contains(&slot) {
            return None;
        }
        taken.push(slot);
    }
    Some(taken)
}

/// What an ALU clause does to the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackOp {
    None,
    PushBefore,
    /// Pops once or twice.
    PopAfter(u8),
}

/// A control-flow instruction that starts no clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Push,
    Jump,
    Else,
    Pop,
    LoopStart,
    LoopEnd,
    Break,
    Continue,
}

/// Each with LLVM's name, its code, and whether it has a pop count.
pub(crate) const FLOWS: [(Flow, &str, u32, bool); 8] = [
    (Flow::Push, "PUSH", 11, true),
    (Flow::Jump, "JUMP", 10, true),
    (Flow::Else, "ELSE", 13, true),
    (Flow::Pop, "POP", 14, true),
    (Flow::LoopStart, "LOOP_START_DX10", 6, false),
    (Flow::LoopEnd, "END_LOOP", 5, false),
    (Flow::Break, "LOOP_BREAK", 9, false),
    (Flow::Continue, "CONTINUE", 8, false),
];

pub(crate) const ALU_CLAUSES: [(StackOp, &str, u32); 4] = [
    (StackOp::None, "ALU", 8),
    (StackOp::PushBefore, "ALU_PUSH_BEFORE", 9),
    (StackOp::PopAfter(1), "ALU_POP_AFTER", 10),
    (StackOp::PopAfter(2), "ALU_POP2_AFTER", 11),
];

/// An instruction of the control-flow program. Addresses count these instructions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cf {
    Alu { groups: Vec<Group>, stack: StackOp },
    Fetch(Vec<Fetch>),
    Store(Store),
    Flow { flow: Flow, to: usize, pops: u8 },
    End,
}

/// A control-flow program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub code: Vec<Cf>,
    /// The line of each instruction, once it has been read from text.
    pub lines: Vec<LineNumber>,
}

impl Program {
    pub fn insts(&self) -> impl Iterator<Item = Inst> + '_ {
        self.code.iter().flat_map(|cf| {
            let groups = if let Cf::Alu { groups, .. } = cf { &groups[..] } else { &[] };
            let fetches = if let Cf::Fetch(fetches) = cf { &fetches[..] } else { &[] };
            let store = if let Cf::Store(store) = cf { Some(Inst::Store(*store)) } else { None };
            let alus = groups.iter().flatten().copied().map(Inst::Alu);
            alus.chain(fetches.iter().copied().map(Inst::Fetch)).chain(store)
        })
    }

    /// The word address of each instruction's clause, and the size in words. As in LLVM's output, the
    /// fetch clauses come first, because they must start at even words.
    pub(crate) fn layout(&self) -> (Vec<usize>, usize) {
        let mut addresses = vec![0; self.code.len()];
        let mut next = self.code.len().next_multiple_of(2);
        for fetches_now in [true, false] {
            for (cf, address) in self.code.iter().zip(&mut addresses) {
                let words = match cf {
                    Cf::Fetch(fetches) if fetches_now => 2 * fetches.len(),
                    Cf::Alu { groups, .. } if !fetches_now => clause_words(groups),
                    _ => continue,
                };
                *address = next;
                next += words;
            }
        }
        (addresses, next)
    }
}
