//! Wait instructions.

use super::Inst;

/// The most operations of each kind that may be outstanding after a wait. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wait {
    /// `vmcnt`, which before gfx10 counts stores too; `loadcnt` on gfx12.
    pub load: Option<u8>,
    /// `vscnt`; `storecnt` on gfx12.
    pub store: Option<u8>,
    /// `lgkmcnt`; `dscnt` on gfx12.
    pub lds: Option<u8>,
    /// `kmcnt`, on gfx12.
    pub scalar: Option<u8>,
    /// `expcnt`.
    pub export: Option<u8>,
}

impl Inst {
    /// The limits of an instruction of [`Class::Wait`](crate::gcn::Class::Wait).
    pub fn wait(&self) -> Option<Wait> {
        todo!()
    }

    /// The 16-bit immediate of `s_nop`, `s_sleep`, `s_clause`, `s_delay_alu`, `s_wait_alu` and the like,
    /// encoded as the assembler would from symbolic fields.
    pub fn immediate(&self) -> Option<u16> {
        todo!()
    }
}
