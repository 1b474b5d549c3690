//! The features that only some generations have. The tables are shared, so code for another target would
//! otherwise run, and give cycles for a program that cannot exist.

use crate::Generation::{Gfx9, Gfx10, Gfx11, Gfx12};
use crate::{Target, WaveSize};

/// Whether a target has a feature.
type Has = fn(Target) -> bool;

/// Parts of mnemonics.
const MNEMONICS: &[(&[&str], Has)] = &[
    (&["global_", "scratch_", "v_pk_"], |t| t.generation() >= Gfx9),
    (&["s_set_gpr_idx_"], |t| t.generation() <= Gfx9),
    (&["v_mfma_", "v_accvgpr_"], |t| t.cdna() > 0),
    (&["_nc_", "_co_ci_", "saveexec_b32", "s_clause", "s_waitcnt_vscnt"], |t| t.generation() >= Gfx10),
    (&["_sdwa"], |t| t.generation() <= Gfx10),
    (&["v_dual_"], |t| t.generation() >= Gfx11 && t.wave() == WaveSize::Wave32),
    (&["s_delay_alu", "v_wmma_", "_not1_"], |t| t.generation() >= Gfx11),
    (&["cnt_dscnt", "s_wait_loadcnt", "s_wait_kmcnt", "s_barrier_"], |t| t.generation() >= Gfx12),
];

const MODIFIERS: &[(&[&str], Has)] = &[
    (&["row_bcast", "wave_shl", "wave_shr", "wave_rol", "wave_ror"], |t| t.generation() <= Gfx9),
    (&["row_share", "row_xmask", "dpp8", "dlc"], |t| t.generation() >= Gfx10),
    (&["glc", "slc", "dlc"], |t| t.generation() <= Gfx11),
    (&["th", "scope"], |t| t.generation() >= Gfx12),
];

pub(crate) fn lacks_mnemonic(target: Target, mnemonic: &str) -> bool {
    MNEMONICS.iter().any(|(parts, has)| !has(target) && parts.iter().any(|part| mnemonic.contains(part)))
}

pub(crate) fn lacks_modifier(target: Target, name: &str) -> bool {
    MODIFIERS.iter().any(|(names, has)| names.contains(&name) && !has(target))
}
