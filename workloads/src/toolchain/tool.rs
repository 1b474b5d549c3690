//! Running one program, with no shell, within limits: LLVM's R600 back end can loop or grow without end.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

const MAX_SECONDS: u64 = 300;
const MAX_MEMORY_GIB: u64 = 4;
const MAX_OUTPUT_BYTES: u64 = 1 << 30;
const MAX_MESSAGE_LINES: usize = 30;

pub(super) struct Tool {
    command: Command,
    seconds: u64,
}

/// A program's output, or why it failed.
pub(super) type Reply = std::result::Result<Vec<u8>, String>;

impl Tool {
    pub fn new(program: &Path) -> Tool {
        let mut command = Command::new(program);
        // Symbolizing the stack of a crash takes seconds, and it is not shown.
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
        Tool { command, seconds: MAX_SECONDS }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Tool {
        self.command.args(args);
        self
    }

    pub fn within(self, seconds: u64) -> Tool {
        Tool { seconds, ..self }
    }

    /// Feeds the program `input`. The outer error is a failure to run it at all.
    pub fn pipe(mut self, input: &[u8]) -> Result<Reply> {
        let program = self.command.get_program().display().to_string();
        let cannot_run = |cause| Error::bad(format!("cannot run `{program}`: {cause}"));
        let command = self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot_run)?;
        let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (mut output, mut said) = (Vec::new(), Vec::new());
        let overrun = std::thread::scope(|scope| {
            let (open, closed) = mpsc::channel::<()>();
            // A program that stops reading early says why in its exit status.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            scope.spawn(|| drain(stderr, &mut said));
            scope.spawn(|| {
                drain(stdout, &mut output);
                drop(open);
            });
            supervise(&mut child, &closed, self.seconds)
        });
        let status = child.wait().map_err(cannot_run)?;
        Ok(match (overrun, summary(&said)) {
            (Some(limit), _) => Err(format!("`{program}` was stopped at its limit of {limit}")),
            _ if status.success() => Ok(output),
            (_, said) if said.is_empty() => Err(format!("`{program}` ended with {status}")),
            (_, said) => Err(said),
        })
    }
}

/// Closing the pipe at the limit makes the program fail.
fn drain(pipe: Option<impl Read>, bytes: &mut Vec<u8>) {
    let _ = pipe.map(|pipe| pipe.take(MAX_OUTPUT_BYTES).read_to_end(bytes));
}

/// Waits for the program to close its output, or stops it and names the limit that it passed.
fn supervise(child: &mut Child, closed: &Receiver<()>, seconds: u64) -> Option<String> {
    let start = Instant::now();
    while closed.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
        let limit = if start.elapsed().as_secs() >= seconds {
            format!("{seconds} s")
        } else if resident_kib(child).is_some_and(|kib| kib > MAX_MEMORY_GIB << 20) {
            format!("{MAX_MEMORY_GIB} GiB")
        } else {
            continue;
        };
        return child.kill().ok().map(|()| limit);
    }
    None
}

/// Known on Linux only.
fn resident_kib(child: &Child) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}

/// The start of a program's messages, without any crash report.
fn summary(said: &[u8]) -> String {
    let said = String::from_utf8_lossy(said);
    let lines = said.lines().take_while(|line| !line.starts_with("PLEASE submit"));
    lines.take(MAX_MESSAGE_LINES).collect::<Vec<_>>().join("\n")
}
