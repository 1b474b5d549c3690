//! Turns results into tables and prose.

pub mod comparison;
pub mod crossover;
pub mod details;
mod folder;
pub mod listing;
mod problems;
pub mod sweep;

pub use folder::Report;
pub use problems::reply;
