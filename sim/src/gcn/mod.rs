//! GCN, CDNA and RDNA: assembly text, the instruction tables, execution and timing.

mod asm;
mod exec;
mod isa;
mod timing;

pub use asm::{
    Bank, Condition, Flow, Inst, Line, Modifier, Module, Operand, Reg, Resources, Statement, Value, Wait,
};
pub(crate) use exec::perform;
pub use isa::{Access, Class, Fidelity, Rate, opcodes};
pub use timing::Costs;
