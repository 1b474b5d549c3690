//! Runs simulations and judges them. Nothing here prints a result.

mod bench;
pub mod cache;
mod case;
pub mod choice;
pub mod comparison;
pub mod crossover;
pub mod difference;
mod part;
mod problem;
mod program;
pub mod record;
pub mod saving;
pub mod sensitivity;
mod setup;
pub mod shard;
mod subject;
pub mod sweep;
mod swept_values;
mod variants;

pub use case::Case;
pub use part::Part;
pub use problem::Problem;
pub use program::Program;
pub use setup::{MachineChanges, Method, Setup};
pub use swept_values::{SweptValues, number};
