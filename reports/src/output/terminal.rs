//! Standard output for results, standard error for progress and messages.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

use super::escape;
use crate::failure::{Exit, Failure, Result};

/// The format number of every `--json` object.
const JSON_FORMAT: u64 = 1;

/// A command's result, in both forms.
pub struct Reply {
    pub text: String,
    pub json: Value,
    pub exit: Exit,
}

impl Reply {
    pub fn done(text: String, json: Value) -> Reply {
        Reply { text, json, exit: Exit::Done }
    }

    pub fn deliver(self, as_json: bool) -> Result<Exit> {
        if as_json { print_json(self.json) } else { print(&self.text) }.map(|()| self.exit)
    }
}

/// Prints results. A reader that has left, as `head` does, is no error.
fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::io("write", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

/// Prints an object, with the format number added.
pub fn print_json(mut object: Value) -> Result<()> {
    object["format"] = JSON_FORMAT.into();
    print(&format!("{object:#}\n"))
}

pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", escape::printable(message));
}

pub fn report(failure: &Failure) {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let colour = io::stderr().is_terminal() && !is_set("NO_COLOR") && !is_dumb;
    let _ = writeln!(io::stderr(), "{}", failure.render(colour));
}

/// A bar on standard error, drawn only on a terminal.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} {elapsed} {wide_msg}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
