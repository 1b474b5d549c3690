//! Timing parameters.

use crate::Target;

/// The timing parameters of one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {}

impl Machine {
    /// The embedded parameters of a target.
    pub fn for_target(_target: Target) -> Machine {
        Machine {}
    }
}
