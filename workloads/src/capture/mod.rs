//! Recording a program's launches as workloads.
//!
//! Each process of the program appends to a journal in a staging folder, and may die at any moment. Only once
//! the program has ended are launches chosen from the journals and written as workload files.

mod arguments;
mod choice;
mod folder;
mod journal;
mod names;
mod recorder;
mod recording;
mod snapshot;
mod store;

pub use choice::KernelSummary;
pub use folder::{Capture, Summary};
pub(crate) use names::plain as plain_name;
pub(crate) use recorder::Recorder;
pub use recorder::Request;
pub(crate) use snapshot::{CodeFile, Subject};

/// The workload files that a journal would give, for the fuzzer.
#[doc(hidden)]
pub fn workloads_of(journal: &[u8]) -> Vec<String> {
    let mut launches = journal::Launches::default();
    launches.read(journal);
    let chosen =
        choice::choose(&launches.tallies, &launches.samples).into_iter().flat_map(|(_, chosen)| chosen);
    chosen.map(|it| it.sample.recording.to_toml("", "")).collect()
}
