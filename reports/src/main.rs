//! The `wavetune` command.
//!
//! [`cli`] reads the flags, [`commands`] has one module per command, [`experiments`] runs simulations and
//! judges them, [`report`] and [`charts`] present the results, and [`output`] knows the formats.

mod charts;
mod cli;
mod commands;
mod experiments;
mod failure;
mod output;
mod report;

use std::process::ExitCode;

use clap::Parser;
use serde_json::json;

use crate::output::terminal;

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    let exit = cli.execute().unwrap_or_else(|failure| {
        terminal::report(&failure);
        if cli.json {
            let error = json!({
                "kind": failure.exit, "message": failure.message, "file": failure.file, "line": failure.line(),
            });
            let _ = terminal::print_json(json!({ "error": error }));
        }
        failure.exit
    });
    ExitCode::from(exit as u8)
}
