//! Facts about instructions and graphs.

mod divergence;
mod effects;
mod liveness;
mod shape;
mod spare;

pub(super) use divergence::divergent_branches;
pub(super) use effects::{Effects, Order, RegSet, copied, pure};
pub(super) use liveness::{live_before, live_before_exit, live_out};
pub(super) use shape::Shape;
pub(super) use spare::spare_registers;
