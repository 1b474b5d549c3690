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
pub(crate) use expr::{Symbols, integer};
pub use inst::{Condition, Flow, Inst, Modifier};
pub use line::{Line, Statement};
pub(crate) use metadata::KernelMetadata;
pub use module::Module;
pub use operand::{Operand, Value};
pub use reg::{Bank, Reg};
pub use wait::Wait;

/// Splits at each separator that is outside brackets and quotes, and drops empty parts.
pub(crate) fn split_outside(text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let parts = std::iter::from_fn(move || {
        let (mut depth, mut quoted, mut escaped) = (0u32, false, false);
        let end = rest.bytes().position(|byte| {
            match byte {
                b'"' if !escaped => quoted = !quoted,
                b'(' | b'[' if !quoted => depth += 1,
                b')' | b']' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
            depth == 0 && !quoted && is_separator(byte)
        });
        let (part, after) = end.map_or((rest, ""), |end| (&rest[..end], &rest[end + 1..]));
        (!std::mem::replace(&mut rest, after).is_empty()).then(|| part.trim())
    });
    parts.filter(|part| !part.is_empty())
}
