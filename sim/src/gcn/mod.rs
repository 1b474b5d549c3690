//! GCN, CDNA and RDNA: assembly text, the instruction tables, execution and timing.

mod asm;
mod exec;
mod isa;
pub(crate) mod lift;
mod timing;

pub use asm::{
    Bank, Condition, Flow, Inst, Line, Modifier, Module, Operand, Reg, Resources, Statement, Value, Wait,
};
pub(crate) use exec::perform;
pub use isa::{Access, Class, Fidelity, Rate, opcodes};
pub use lift::Object;
pub use timing::{Costs, issue_times};
