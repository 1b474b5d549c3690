//! The timing model.
//!
//! Execution runs ahead and leaves a compact trace of each wave (`feed`, `recorder`), so no latency can change
//! a race-free result. The traces come by way of `supply`, and are replayed on a model of the chip (`processor`, `replay`), one window of
//! time after another (`calendar`), with all that is static worked out beforehand (`program`).

mod account;
mod banks;
mod barrier;
mod calendar;
mod chip;
mod coalesce;
mod compute_unit;
mod costs;
mod counters;
mod feed;
mod gauge;
mod hazards;
mod hierarchy;
mod occupancy;
mod outer;
mod path;
mod port;
mod processor;
mod program;
mod recorder;
mod replay;
mod reuse;
mod sample;
mod scoreboard;
mod supply;
mod tally;
mod tape;
mod trace;
mod traffic;
mod warm_up;
mod wave;

pub(crate) use account::Account;
pub(crate) use chip::{Chip, resident_groups};
pub use costs::Costs;
pub use path::issue_times;
pub use tape::Tape;
pub use traffic::Traffic;
pub(crate) use traffic::count_traffic;
