//! Assembly text: reading it, asking what it does, and printing it back.

mod effects;
mod inst;
mod module;
mod operand;
mod reg;
mod wait;

pub use inst::{Condition, Flow, Inst, Modifier};
pub use module::{Line, Module, Resources, Statement};
pub use operand::{Operand, Value};
pub use reg::{Bank, Reg};
pub use wait::Wait;
