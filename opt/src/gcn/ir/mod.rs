//! A function as a control-flow graph over the lines of its file.

mod build;
mod edit;
mod function;
mod item;
mod paths;
mod source;
mod verify;

pub(crate) use function::{Block, BlockId, Branch, Counts, Exit, Function, Mix, Point};
pub(crate) use item::{InstExt, Item, inverse, mnemonic};
pub(crate) use paths::{Direction, Scan};
pub(crate) use source::{Source, Span};
use wavetune_sim::LineNumber;

/// Why a function cannot be analysed, or a rewrite of it cannot stand.
#[derive(Clone, Debug)]
pub(crate) struct Flaw {
    pub line: LineNumber,
    pub reason: String,
}

impl Flaw {
    fn new(line: LineNumber, reason: impl Into<String>) -> Flaw {
        Flaw { line, reason: reason.into() }
    }
}
