//! What a skip branch is.

use wavetune_sim::gcn::{Inst, Reg};

use crate::gcn::ir::{BlockId, Branch, Function, InstExt};

/// A branch on EXEC, seen as a way past a region when no lane is active.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SkipSite {
    pub block: BlockId,
    /// Where it goes with lanes.
    pub region: BlockId,
    /// Where it goes with none.
    pub join: BlockId,
    /// Whether the region is entered by `s_cbranch_execnz`.
    pub is_out_of_line: bool,
}

impl SkipSite {
    pub fn at(function: &Function<'_>, block: BlockId) -> Option<SkipSite> {
        let is_out_of_line =
            !function[block].branch().filter(|branch| branch.tests_exec())?.is_taken_on_zero();
        let (region, join) =
            (function[block].successor(is_out_of_line)?, function[block].successor(!is_out_of_line)?);
        Some(SkipSite { block, region, join, is_out_of_line })
    }

    pub fn branch<'f, 'm>(self, function: &'f Function<'m>) -> &'f Branch<'m> {
        function[self.block].branch().expect("a skip site ends in a branch")
    }

    pub fn is_inline_asm(self, function: &Function<'_>) -> bool {
        function.is_inline_asm(self.branch(function).item.number())
    }

    /// The sampled visits that entered the region, and all of them.
    pub fn samples(self, function: &Function<'_>) -> (u64, u64) {
        let counts = self.branch(function).counts;
        (counts.of(self.is_out_of_line), counts.visits())
    }

    /// Whether its block saves EXEC and then masks it, as a compiler does for a divergent if or else.
    pub fn follows_mask(self, function: &Function<'_>) -> bool {
        let exec = Reg::exec(function.target.wave());
        let mut earlier = function[self.block].insts().rev();
        let Some(mask) = earlier.find(|inst| inst.writes_exec()) else { return false };
        let starts =
            |inst: &Inst, prefixes: &[&str]| prefixes.iter().any(|prefix| inst.opcode().starts_with(prefix));
        let names_exec =
            |inst: &Inst| inst.operands().iter().skip(1).any(|source| source.reg() == Some(exec));
        let mut is_saved = || {
            let save =
                earlier.find(|inst| inst.writes_exec() || starts(inst, &["s_mov_b"]) && names_exec(inst));
            save.is_some_and(|save| !save.writes_exec() || starts(save, &["s_or_saveexec"]))
        };
        !self.branch(function).is_folded
            && (starts(mask, &["s_and_saveexec", "s_andn2_saveexec", "s_and_not1_saveexec"])
                || starts(mask, &["v_cmpx", "s_xor_b", "s_and_b", "s_mov_b"]) && is_saved())
    }
}
