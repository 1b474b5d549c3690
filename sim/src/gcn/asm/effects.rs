//! The registers that an instruction reads and writes.

use super::{Inst, Reg};

impl Inst {
    /// The registers that it reads, named or implied: EXEC for a vector instruction, SCC, VCC, M0, and a
    /// destination that it also reads or may leave unchanged. Both halves of a VOPD pair count. Inactive
    /// lanes of a vector destination, and MODE for arithmetic, do not. For calls, returns and unknown
    /// instructions this holds only the registers named.
    pub fn reads(&self) -> &[Reg] {
        todo!()
    }

    /// The registers that it writes, named or implied.
    pub fn writes(&self) -> &[Reg] {
        todo!()
    }
}
