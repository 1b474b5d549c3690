//! Facts about instructions and graphs.

mod divergence;
mod effects;
mod liveness;
mod shape;

pub(super) use divergence::divergent_branches;
pub(super) use effects::{Effects, Order, RegSet, copied, pure};
pub(super) use liveness::live_out;
pub(super) use shape::Shape;
