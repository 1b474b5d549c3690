//! Turns results into tables and prose.

pub mod comparison;
pub mod details;
mod folder;
pub mod listing;
pub mod sweep;
pub mod variation;

pub use folder::{Report, reply};
