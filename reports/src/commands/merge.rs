//! `wavetune merge`.

use std::path::PathBuf;

use crate::cli::flags::{DEFAULT_OUT, OutFlags};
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
    #[command(flatten)]
    out: OutFlags,
}

impl Args {
    pub fn execute(&self) -> Result<Reply> {
        let (folder, mut paths) = (self.out.folder()?, Vec::new());
        for path in &self.shards {
            paths.extend(if path.is_dir() {
                files::list(path, Shard::is_file_name)?
            } else {
                vec![path.clone()]
            });
        }
        report::sweep::publish(&shard::merge(&paths)?, folder)
    }
}
