//! One input of a workload, ready to run.

use std::io::{self, Write};

use wavetune_sim::{BufferId, Launch, Memory, did_you_mean};

use crate::check::{self, Check, Expectation, Mismatch};
use crate::element::Element;
use crate::error::{Error, Result};
use crate::npy;

/// Which of a workload's inputs to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The one that cycles are reported for.
    Measured,
    /// Other random data of the same kind, to sample a profile on.
    Training,
}

/// Buffers with their starting contents, the launches over them, and the results to expect.
///
/// The methods take the memory after a run: this instance's own, or a clone of it.
#[derive(Clone, Debug, Default, Hash)]
pub struct Instance {
    /// The buffers.
    pub memory: Memory,
    /// The launches, in order.
    pub launches: Vec<Launch>,
    buffers: Vec<Buffer>,
}

#[derive(Clone, Debug, Hash)]
struct Buffer {
    id: BufferId,
    element: Element,
    expectation: Option<Expectation>,
}

impl Instance {
    pub(crate) fn add(
        &mut self,
        name: &str,
        element: Element,
        bytes: Vec<u8>,
        expectation: Option<Expectation>,
    ) -> Result<BufferId> {
        let id = self.memory.add(name, bytes)?;
        self.buffers.push(Buffer { id, element, expectation });
        Ok(id)
    }

    /// Compares the results with a built-in's reference, or a workload file's `expect`.
    pub fn check(&self, after: &Memory) -> Check {
        let mut check = Check::None;
        for Buffer { id, element, expectation } in &self.buffers {
            let Some(expectation) = expectation else { continue };
            match expectation.mismatch(after.name(*id), *element, after.bytes(*id)) {
                Some(mismatch) => return Check::Failed(mismatch),
                None => check = Check::Passed,
            }
        }
        check
    }

    /// The first element whose bits differ between two runs.
    pub fn difference(&self, got: &Memory, want: &Memory) -> Option<Mismatch> {
        self.buffers.iter().find_map(|&Buffer { id, element, .. }| {
            check::mismatch(got.name(id), element, got.bytes(id), want.bytes(id), |_, _, _| false)
        })
    }

    /// Finds a buffer by name, or says which is nearest.
    pub fn buffer(&self, name: &str) -> Result<BufferId> {
        let names = || self.memory.ids().map(|id| self.memory.name(id));
        self.memory.ids().find(|&id| self.memory.name(id) == name).ok_or_else(|| {
            Error::bad(format!("the workload has no buffer `{name}`{}", did_you_mean(name, names())))
        })
    }

    /// Writes one of its buffers as a one-dimensional `.npy` file.
    pub fn write_npy(&self, after: &Memory, buffer: BufferId, mut file: impl Write) -> io::Result<()> {
        let found = self.buffers.iter().find(|one| one.id == buffer).ok_or(io::ErrorKind::NotFound)?;
        let bytes = after.bytes(buffer);
        file.write_all(&npy::header(found.element, bytes.len() / found.element.size))?;
        file.write_all(bytes)
    }
}
