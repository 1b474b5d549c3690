//! GCN, CDNA and RDNA: assembly text, the instruction tables, execution and timing.

mod asm;
mod exec;
mod isa;
pub(crate) mod lift;
mod timing;

pub use asm::Module;
// Hidden items are for wavetune's own crates, and may change in any release.
#[doc(hidden)]
pub use asm::{Bank, Condition, Flow, Inst, Line, Modifier, Operand, Reg, Resources, Statement, Value, Wait};
pub(crate) use exec::perform;
#[doc(hidden)]
pub use isa::{Access, Class, Rate};
pub use isa::{Fidelity, opcodes};
#[doc(hidden)]
pub use lift::Object;
#[doc(hidden)]
pub use timing::{Costs, issue_times};
