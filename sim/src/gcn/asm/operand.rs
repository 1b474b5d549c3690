//! Operands.

use super::Reg;

/// What an operand names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Registers.
    Reg(Reg),
    /// An integer, as written: `-1` and `0xffffffff` differ here.
    Int(i64),
    /// A floating-point constant.
    Float(f64),
    /// `null` or `off`: no register.
    Null,
    /// A label, a relocation, a special source or other text, such as `vmcnt(0)` or `hwreg(...)`.
    Symbol(Box<str>),
}

/// An operand with its source modifiers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Operand {
    /// What it names.
    pub value: Value,
    pub(crate) neg: bool,
    pub(crate) abs: bool,
    pub(crate) sext: bool,
    /// For a true16 operand, whether it is the high half.
    pub(crate) high: Option<bool>,
}

impl Operand {
    /// The registers that it names, if any.
    pub fn reg(&self) -> Option<Reg> {
        match self.value {
            Value::Reg(reg) => Some(reg),
            _ => None,
        }
    }

    /// The integer that it is, if any.
    pub fn int(&self) -> Option<i64> {
        match self.value {
            Value::Int(n) => Some(n),
            _ => None,
        }
    }
}
