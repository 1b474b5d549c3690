//! Assembly text: reading it, asking what it does, and printing it back.

mod descriptor;
mod effects;
mod encoding;
mod expr;
mod inst;
mod line;
mod metadata;
mod module;
mod operand;
mod reg;
mod resolve;
mod target;
mod wait;

pub(crate) use descriptor::Descriptor;
pub use descriptor::Resources;
pub(crate) use expr::Symbols;
pub use inst::{Condition, Flow, Inst, Modifier};
pub use line::{Line, Statement};
pub(crate) use metadata::KernelMetadata;
pub use module::Module;
pub use operand::{Operand, Value};
pub use reg::{Bank, Reg};
pub use wait::Wait;
