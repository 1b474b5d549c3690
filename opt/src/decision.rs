//! What the optimizer did, and why.

use serde::{Deserialize, Serialize};
use wavetune_sim::{Code, LineNumber};

use crate::names::named;
use crate::{Pass, Safety};

/// Rewritten code, with the record of how it came about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Optimized {
    /// The code.
    pub code: Code,
    /// Every decision, refusals included, function by function in the order made.
    pub decisions: Vec<Decision>,
    /// The safety level that applied. R600 has none.
    pub safety: Option<Safety>,
    /// Assumptions that the user should hear of, such as a missing profile.
    pub notes: Vec<String>,
    /// What `structurize` did, if it ran.
    pub structure: Option<Structure>,
}

impl Optimized {
    pub(crate) fn new(code: Code, decisions: Vec<Decision>) -> Optimized {
        Optimized { code, decisions, safety: None, notes: Vec::new(), structure: None }
    }
}

/// The work of `structurize`, over all functions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Structure {
    /// How often each pattern matched, by name.
    pub patterns: std::collections::BTreeMap<String, u32>,
    /// Blocks copied.
    pub blocks_cloned: u32,
    /// Instructions in those copies.
    pub instructions_cloned: u32,
    /// The deepest that the control-flow stack gets.
    pub stack_depth: u32,
}

named! {
    /// The outcome at one site.
    Verdict, "verdict" {
        Removed "removed" "The branch was deleted.",
        Inserted "inserted" "A branch was added.",
        Rewritten "rewritten" "The code was changed in another way.",
        Kept "kept" "A change is legal, and does not pay.",
        Blocked "blocked" "A rule forbids the change, whatever it would save.",
        Unanalysed "unanalysed" "The function could not be analysed, and was left alone.",
    }
}

impl Verdict {
    /// Whether the code changed.
    pub fn is_change(self) -> bool {
        matches!(self, Verdict::Removed | Verdict::Inserted | Verdict::Rewritten)
    }
}

/// One pass's decision at one site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// The pass.
    pub pass: Pass,
    /// The function that the site is in. A bare fragment has no name.
    pub function: Option<String>,
    /// The site's line in the input.
    pub line: LineNumber,
    /// The outcome.
    pub verdict: Verdict,
    /// Why, as a phrase.
    pub reason: String,
    /// The chance that a wave enters the region, as the model took it.
    pub probability: Option<f64>,
    /// The cycles that the model expects the change to save a wave at each visit. A loss is negative.
    pub saving: Option<f64>,
    /// Wave visits, as the model counted them from the profile.
    pub visits: Option<u64>,
}

impl Decision {
    pub(crate) fn new(pass: Pass, line: LineNumber, verdict: Verdict, reason: impl Into<String>) -> Decision {
        Decision {
            pass,
            function: None,
            line,
            verdict,
            reason: reason.into(),
            probability: None,
            saving: None,
            visits: None,
        }
    }

    /// The cycles that the change is expected to save, summed over all waves of the profiled run.
    pub fn total_saving(&self) -> Option<f64> {
        Some(self.saving? * self.visits? as f64).filter(|_| self.verdict.is_change())
    }
}
