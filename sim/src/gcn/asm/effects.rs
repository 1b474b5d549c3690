//! The registers that an instruction reads and writes.

use smallvec::SmallVec;

use super::{Inst, Operand, Reg};
use crate::Generation;
use crate::gcn::isa::{Access, Class, Implicit, Semantics};
use crate::row::Ty;

#[derive(Clone, Debug, Default)]
pub(super) struct Effects {
    /// Those read, and then those written.
    regs: SmallVec<[Reg; 6]>,
    read: u32,
}

impl Effects {
    pub fn of(inst: &Inst) -> Effects {
        let (dests, sources) = inst.operands().split_at(inst.dest_count().min(inst.operands().len()));
        let mut reads: SmallVec<[Reg; 6]> = sources.iter().filter_map(Operand::reg).collect();
        let mut writes: SmallVec<[Reg; 4]> = dests.iter().filter_map(Operand::reg).collect();
        let implicit = implicit(inst);
        let wave = inst.target.wave();
        let sgprs = Reg::scalar(0, 106);
        let implied_reads = [
            (Implicit::READS_SCC, Reg::SCC),
            (Implicit::READS_VCC, Reg::vcc(wave)),
            (Implicit::READS_EXEC, Reg::exec(wave)),
            (Implicit::READS_M0, Reg::M0),
            (Implicit::READS_MODE, Reg::MODE),
            (Implicit::READS_ANY_SGPR, sgprs),
        ];
        let implied_writes = [
            (Implicit::WRITES_SCC, Reg::SCC),
            (Implicit::WRITES_EXEC, Reg::exec(wave)),
            (Implicit::WRITES_M0, Reg::M0),
            (Implicit::WRITES_MODE, Reg::MODE),
            (Implicit::WRITES_ANY_SGPR, sgprs),
        ];
        if implicit.has(Implicit::READS_DEST) {
            let is_vector = matches!(inst.class(), Class::Vector(_));
            reads.extend(writes.iter().copied().filter(|reg| !is_vector || reg.bank != super::Bank::Scalar));
        }
        let implied = |(flag, reg): (Implicit, Reg)| implicit.has(flag).then_some(reg);
        reads.extend(implied_reads.into_iter().filter_map(implied));
        writes.extend(implied_writes.into_iter().filter_map(implied));
        Effects::new(reads, writes)
    }

    pub fn with(&self, other: &Effects) -> Effects {
        let more = other.reads().iter().filter(|reg| !self.reads().contains(reg));
        let reads = self.reads().iter().chain(more).copied().collect();
        Effects::new(reads, self.writes().iter().chain(other.writes()).copied())
    }

    fn new(mut regs: SmallVec<[Reg; 6]>, writes: impl IntoIterator<Item = Reg>) -> Effects {
        let read = regs.len() as u32;
        regs.extend(writes);
        Effects { regs, read }
    }

    fn reads(&self) -> &[Reg] {
        &self.regs[..self.read as usize]
    }

    fn writes(&self) -> &[Reg] {
        &self.regs[self.read as usize..]
    }
}

/// The table's implicit registers, and those that depend on the operands or the generation.
fn implicit(inst: &Inst) -> Implicit {
    let Some(op) = inst.op else {
        let is_image = inst.class() == Class::Image;
        return Implicit::READS_EXEC
            | Implicit::READS_DEST.when(is_image)
            | Implicit::READS_M0.when(!is_image);
    };
    let has = |name: &str| inst.modifiers().iter().any(|m| &*m.name == name);
    let names = |name: &str| inst.operands().iter().filter_map(Operand::symbol).any(|s| s.ends_with(name));
    let by_form = match (op.semantics, inst.class()) {
        (Semantics::Vector(row, _), _) => {
            let has_mask_operand = inst.operands().len() == inst.dest_count() + row.inputs.len();
            let keeps_some = row.output.is_some_and(Ty::is_16_bit) && inst.keeps_other_half()
                || inst.mnemonic().ends_with("_dpp")
                || inst.modifiers().iter().any(|m| m.value.eq_ignore_ascii_case("UNUSED_PRESERVE"));
            Implicit::READS_VCC.when(row.inputs.last() == Some(&Ty::Flag) && !has_mask_operand)
                | Implicit::READS_DEST.when(keeps_some)
        }
        (_, Class::Lds(_) | Class::Flat(_)) => {
            Implicit::READS_M0.when(inst.target.generation() == Generation::Gfx8)
        }
        (_, Class::VectorMemory(Access::Atomic)) => Implicit::READS_DEST.when(op.name.starts_with("buffer_")),
        _ => Implicit::NONE,
    };
    op.implicit
        | by_form
        | Implicit::READS_M0.when(has("lds") || has("gds"))
        | Implicit::READS_VCC.when(names("vccz"))
        | Implicit::READS_EXEC.when(names("execz"))
}

impl Inst {
    /// The registers that it reads, named or implied: EXEC for a vector instruction, SCC, VCC, M0, and an
    /// ALU destination that it also reads or may leave unchanged. Both halves of a VOPD pair count. Inactive
    /// lanes of a vector destination, and MODE for arithmetic, do not. Calls, returns and unknown
    /// instructions may read more.
    pub fn reads(&self) -> &[Reg] {
        self.effects.reads()
    }

    /// The registers that it writes, named or implied. Calls and unknown instructions may write more.
    pub fn writes(&self) -> &[Reg] {
        self.effects.writes()
    }

    /// Whether a 16-bit vector result leaves the register's other half alone, rather than zeroing it.
    pub(crate) fn keeps_other_half(&self) -> bool {
        match self.target.generation() {
            Generation::Gfx8 => false,
            // Only the multiply-adds, and the opcodes that gfx9 added, which take `op_sel`.
            Generation::Gfx9 => {
                self.operands().len() > 3 && !self.mnemonic().contains("_legacy_")
                    || matches!(self.opcode(), "v_add_i16" | "v_sub_i16" | "v_mac_f16")
            }
            _ => true,
        }
    }
}
