//! Structured code, before it is packed into clauses.

use wavetune_sim::LineNumber;
use wavetune_sim::r600::ir::{BlockId, Inst, Reg};

/// The block that a lane goes to next. Blocks are numbered in the order in which they are laid out.
pub(super) type Label = BlockId;

/// Where a lane goes when it returns: past every block.
pub(super) const END: Label = u32::MAX as Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    Differs,
    Below,
    AtLeast,
}

/// An unsigned comparison of a register with a number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub reg: Reg,
    pub relation: Relation,
    pub value: u32,
    /// Whether nothing reads the register's value after this.
    pub is_last_use: bool,
    pub line: LineNumber,
}

impl Test {
    /// For a test against zero, whether it holds where the register is not zero.
    pub fn holds_if_set(&self) -> Option<bool> {
        match (self.relation, self.value) {
            (Relation::Differs, 0) => Some(true),
            (Relation::Equal, 0) => Some(false),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct If {
    pub test: Test,
    /// For the lanes where the test holds, and for the others.
    pub arms: [Vec<Stmt>; 2],
    /// For each arm, the chance that no lane of a wave enters it.
    pub skips: [f64; 2],
}

impl If {
    pub fn reverse(&mut self) {
        self.test.relation = match self.test.relation {
            Relation::Equal => Relation::Differs,
            Relation::Differs => Relation::Equal,
            Relation::Below => Relation::AtLeast,
            Relation::AtLeast => Relation::Below,
        };
        self.arms.reverse();
        self.skips.reverse();
    }
}

#[derive(Clone, Debug)]
pub(super) enum Stmt {
    Code(Vec<Inst>),
    If(Box<If>),
    /// Repeats until every lane has broken out. With several entries, it starts by reading the flag.
    Loop {
        body: Vec<Stmt>,
        has_several_entries: bool,
    },
    Break,
    Continue,
    /// A jump, after which the lane does nothing until it reaches the label. Only a forward jump may be
    /// replaced by a copy of its target. None is left once `structurize` is done.
    Goto {
        to: Label,
        is_forward: bool,
        line: LineNumber,
    },
    /// An if without a branch: a comparison that sets the predicate, and operations that depend on it.
    Predicated {
        test: Test,
        ops: Vec<Inst>,
    },
}
