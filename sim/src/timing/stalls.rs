//! Why a wave was not issuing.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Cycles;

macro_rules! causes {
    ($($(#[$doc:meta])* $cause:ident $name:literal,)*) => {
        /// A reason for which a wave does not issue.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Stall {
            $($(#[$doc])* $cause,)*
        }

        impl Stall {
            /// Every cause.
            pub const ALL: &[Stall] = &[$(Stall::$cause),*];
        }

        impl fmt::Display for Stall {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Stall::$cause => $name,)* })
            }
        }
    };
}

causes! {
    /// The latency of an ALU result, or of the sequencer.
    Dependency "dependency",
    /// The latency of a write of EXEC, VCC or SCC, or of a vector instruction's write of an SGPR.
    Mask "mask write",
    /// The bubble after a branch.
    Branch "branch",
    /// A miss in the instruction cache, or the wave's launch.
    Fetch "fetch",
    /// The unit that it needs is taken.
    UnitBusy "unit busy",
    /// A wait for vector memory.
    VectorMemory "vector memory",
    /// A wait for scalar memory.
    ScalarMemory "scalar memory",
    /// A wait for LDS.
    Lds "LDS",
    /// A wait for the other waves of the workgroup.
    Barrier "barrier",
    /// The switch between R600 clauses.
    ClauseSwitch "clause switch",
}

/// Cycles by [`Stall`]. It is stored as a map of the causes that have any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Stall, Cycles>", into = "BTreeMap<Stall, Cycles>")]
pub struct Stalls([u64; Stall::ALL.len()]);

impl Stalls {
    /// The cycles of one cause.
    pub fn get(&self, cause: Stall) -> Cycles {
        Cycles(self.0[cause as usize])
    }

    /// The causes that have any cycles, in the order of [`Stall::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (Stall, Cycles)> + '_ {
        Stall::ALL.iter().map(|&cause| (cause, self.get(cause))).filter(|(_, cycles)| cycles.0 > 0)
    }

    /// The cycles of all causes.
    pub fn total(&self) -> Cycles {
        Cycles(self.0.iter().sum())
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, cause: Stall, cycles: u64) {
        self.0[cause as usize] += cycles;
    }
}

impl From<BTreeMap<Stall, Cycles>> for Stalls {
    fn from(map: BTreeMap<Stall, Cycles>) -> Stalls {
        Stalls(std::array::from_fn(|index| map.get(&Stall::ALL[index]).map_or(0, |cycles| cycles.0)))
    }
}

impl From<Stalls> for BTreeMap<Stall, Cycles> {
    fn from(stalls: Stalls) -> Self {
        stalls.iter().collect()
    }
}
