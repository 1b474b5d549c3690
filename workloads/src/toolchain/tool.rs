//! Running one program, with no shell.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

const MAX_MESSAGE_LINES: usize = 30;

pub(super) struct Tool(Command);

/// A program's output, or what it said as it failed.
pub(super) type Reply = std::result::Result<Vec<u8>, String>;

impl Tool {
    pub fn new(program: &Path) -> Tool {
        let mut command = Command::new(program);
        // Symbolizing the stack of a crash takes seconds, and it is not shown.
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
        Tool(command)
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Tool {
        self.0.args(args);
        self
    }

    /// Feeds the program `input`. The outer error is a failure to run it at all.
    pub fn pipe(mut self, input: &[u8]) -> Result<Reply> {
        let program = self.0.get_program().display().to_string();
        let cannot_run = |cause| Error::bad(format!("cannot run `{program}`: {cause}"));
        let command = self.0.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot_run)?;
        let stdin = child.stdin.take();
        let output = std::thread::scope(|scope| {
            // A program that stops reading early says why in its exit status.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output()
        });
        let output = output.map_err(cannot_run)?;
        if output.status.success() {
            return Ok(Ok(output.stdout));
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let lines =
            said.lines().take_while(|line| !line.starts_with("PLEASE submit")).take(MAX_MESSAGE_LINES);
        let said = lines.collect::<Vec<_>>().join("\n");
        Ok(Err(if said.is_empty() { format!("`{program}` ended with {}", output.status) } else { said }))
    }
}
