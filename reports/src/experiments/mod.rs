//! Runs simulations and judges them. Nothing here prints a result.

mod bench;
pub mod cache;
mod case;
pub mod choice;
pub mod comparison;
pub mod crossover;
pub mod difference;
pub mod record;
pub mod saving;
pub mod sensitivity;
mod setup;
pub mod shard;
mod subject;
pub mod sweep;

pub use bench::Program;
pub use case::{Case, Problem};
pub use setup::{MachineChanges, Setup};
