//! One input of a workload, ready to run.

use std::io::{self, Write};
use std::path::Path;

use wavetune_sim::{BufferId, Launch, Memory};

use crate::check::{self, Check, Expectation, Mismatch};
use crate::element::Element;
use crate::error::{Error, Result, did_you_mean};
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
        self.find(name).map(|buffer| buffer.id)
    }

    /// Writes a buffer as a one-dimensional `.npy` file, whole or not at all.
    pub fn save(&self, after: &Memory, buffer: &str, path: &Path) -> Result<()> {
        let buffer = self.find(buffer)?;
        let bytes = after.bytes(buffer.id);
        let header = npy::header(buffer.element, bytes.len() / buffer.element.size);
        write_whole(path, &[&header, bytes])
            .map_err(|cause| Error::bad(format!("cannot write the file: {}", cause.kind())).in_file(path))
    }

    fn find(&self, name: &str) -> Result<&Buffer> {
        self.buffers.iter().find(|buffer| self.memory.name(buffer.id) == name).ok_or_else(|| {
            let hint = did_you_mean(name, self.memory.ids().map(|id| self.memory.name(id)));
            Error::bad(format!("the workload has no buffer `{name}`{hint}"))
        })
    }
}

fn write_whole(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let write = |file: &mut dyn Write| parts.iter().try_for_each(|part| file.write_all(part));
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Renaming over a pipe or a device would replace it.
    if path.exists() && !path.is_file() {
        return write(&mut std::fs::File::create(path)?);
    }
    // Unlike a temporary file's, these permissions follow the umask.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    write(&mut draft)?;
    draft.persist(&path)?;
    Ok(())
}
