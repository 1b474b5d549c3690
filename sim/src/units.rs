//! Ids and units.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! unit {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

unit! {
    /// Simulated shader clock cycles.
    Cycles(u64)
}
unit! {
    /// A line of the source text, counted from 1.
    LineNumber(u32)
}
unit! {
    /// An instruction's position among all the instructions of its file, counted from 0.
    InstId(u32)
}
