//! `wavetune merge`.

use std::path::PathBuf;

use crate::cli::study::DEFAULT_OUT;
use crate::experiments::shard::{self, Shard};
use crate::failure::Result;
use crate::output::{Reply, files};
use crate::report;

const EXAMPLES: &str = "\
Examples:
  wavetune merge sweep --out sweep
  wavetune merge node1/shard-1-of-2.json node2/shard-2-of-2.json";

/// Join the shards of a sweep into the report that one `tune` would give
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Shard files, or folders of them
    #[arg(value_name = "SHARD", default_value = DEFAULT_OUT)]
    shards: Vec<PathBuf>,
    /// The folder for results, charts and reports
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    out: PathBuf,
}

impl Args {
    pub fn execute(&self) -> Result<Reply> {
        let mut paths = Vec::new();
        for path in &self.shards {
            paths.extend(if path.is_dir() {
                files::list(path, Shard::is_file_name)?
            } else {
                vec![path.clone()]
            });
        }
        report::sweep::publish(shard::merge(&paths)?, &self.out)
    }
}
