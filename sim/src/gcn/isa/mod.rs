//! The instruction tables.

mod class;

pub use class::{Access, Class, Fidelity, Rate};

/// Every opcode in the tables, in alphabetical order.
pub fn opcodes() -> Vec<(&'static str, Class, Fidelity)> {
    todo!()
}
