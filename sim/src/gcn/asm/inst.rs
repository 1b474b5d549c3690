//! One instruction.

use std::fmt;

use super::Operand;
use crate::gcn::Class;
use crate::{Error, Target};

/// A word after the operands, such as `glc` or `offset:16`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier {
    /// The part before the colon, in lower case.
    pub name: Box<str>,
    /// The part after it, or nothing.
    pub value: Box<str>,
}

/// What a conditional branch tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named as the instructions are")]
pub enum Condition {
    Scc0,
    Scc1,
    Vccz,
    Vccnz,
    Execz,
    Execnz,
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow<'a> {
    /// To the next instruction.
    Next,
    /// To a label.
    Jump(&'a str),
    /// To a label or the next instruction.
    Branch(Condition, &'a str),
    /// To a function, and then to the next instruction.
    Call,
    /// To an address in a register (a return, a tail call or a long branch), or to a numeric offset.
    Indirect,
    /// Nowhere: the wave ends.
    End,
}

/// A parsed instruction. It prints as it was written, without its comment.
#[derive(Clone, Debug)]
pub struct Inst {}

impl Inst {
    /// Reads one instruction. A well-formed one that the tables lack has [`Class::Unknown`].
    pub fn parse(_text: &str, _target: Target) -> Result<Inst, Error> {
        todo!()
    }

    /// The name as written, in lower case, with any `_e32`, `_e64`, `_sdwa` or `_dpp`.
    pub fn mnemonic(&self) -> &str {
        todo!()
    }

    /// The name without that suffix, in its gfx9 spelling where gfx9 has it: `s_andn2_b32` for
    /// `s_and_not1_b32`. For a VOPD pair it is the first half's ordinary name.
    pub fn opcode(&self) -> &str {
        todo!()
    }

    /// The kind of work that it does.
    pub fn class(&self) -> Class {
        todo!()
    }

    /// The operands, as written.
    pub fn operands(&self) -> &[Operand] {
        todo!()
    }

    /// The modifiers, as written.
    pub fn modifiers(&self) -> &[Modifier] {
        todo!()
    }

    /// The second half of a VOPD pair.
    pub fn dual(&self) -> Option<&Inst> {
        todo!()
    }

    /// Its encoded size in bytes.
    pub fn size(&self) -> u32 {
        todo!()
    }

    /// Where control goes next.
    pub fn flow(&self) -> Flow<'_> {
        todo!()
    }
}

impl fmt::Display for Inst {
    fn fmt(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        todo!()
    }
}
