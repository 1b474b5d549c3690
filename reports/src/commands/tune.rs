//! `wavetune tune`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::json;
use wavetune_opt::Model;
use wavetune_sim::Target;

use crate::cli::study::StudyFlags;
use crate::experiments::cache::{self, Cache};
use crate::experiments::shard::{Finding, Plan, Shard};
use crate::experiments::sweep::{self, Request};
use crate::experiments::{Case, Part, Problem, Setup, SweptValues};
use crate::failure::{Failure, Result};
use crate::output::{Reply, counted, escape, files, terminal};
use crate::report;

const EXAMPLES: &str = "\
Examples:
  wavetune tune --target gfx1100
  wavetune tune corpus/ --sweep threshold=0..32
  wavetune tune --target gfx900 --sweep taken_cost=4..32:4 --sweep probability=0.5,0.9,0.99
  wavetune tune corpus/ --shard 3/16 --out sweep";

/// The most rows in `sweep.csv`.
const MAX_ROWS: usize = 1_000_000;

/// Sweep cost parameters, choose on some workloads and score on the others
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// NAME, NAME=LO..HI, NAME=LO..HI:STEP or NAME=A,B,C; several of one model form a grid; see `list params`
    /// [default: the main parameters, one at a time]
    #[arg(long, value_name = "NAME=LO..HI")]
    sweep: Vec<SweptValues>,
    /// Tune under this model, such as llvm-pgo [default: each parameter's own]
    #[arg(long, value_name = "M")]
    model: Option<Model>,
    /// Do the Kth of N parts of the work, counted from 1, for `wavetune merge`
    #[arg(long, value_name = "K/N")]
    shard: Option<Part>,
    /// The folder of finished simulations [default: cache in the output folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
    #[command(flatten)]
    study: StudyFlags,
}

impl Args {
    pub fn execute(&self) -> Result<Reply> {
        let request = Request::new(&self.sweep, self.model)?;
        let (folder, mut setup) = (self.study.out.folder()?, self.study.setup()?);
        let (all, problems) = self.study.cases()?;
        setup.check(&all)?;
        check_size(&request, &setup, &all)?;
        let build = cache::build_id();
        if !self.no_cache {
            setup.cache = Some(Cache::open(&self.cache.clone().unwrap_or(folder.join("cache")), build)?);
        }
        let plan = Plan {
            method: setup.method(crate::cli::reproducible_command()),
            build: format!("{build:032x}"),
            inputs: if self.shard.is_some() { fingerprint(&setup, &all) } else { String::new() },
            cases: all.len(),
            problems,
        };
        let part = self.shard.unwrap_or(Part::WHOLE);
        let cases: Vec<Case> =
            (0..).zip(all).filter(|&(index, _)| part.has(index)).map(|(_, case)| case).collect();
        let results = setup.each(&cases, |case| sweep::sweep(&setup, case, &request));
        if let Some((found, computed)) = setup.cache.as_ref().map(Cache::counts) {
            terminal::note(&format!("{} run, {found} taken from the cache", counted(computed, "simulation")));
        }
        if self.shard.is_none() && plan.problems.is_empty() {
            Problem::any_result(&results)?;
        }
        let findings = cases.iter().zip(results).map(|(case, result)| Finding::of(case, result)).collect();
        let shard = Shard { part, plan, findings };
        if self.shard.is_none() {
            return report::sweep::publish(&shard, folder);
        }
        files::create_folder(folder)?;
        let path = folder.join(shard.file_name());
        files::write(&path, shard.to_json())?;
        Ok(shard_reply(&shard, &path.display().to_string()))
    }
}

/// Refuses a sweep that is too large, before any of it runs.
fn check_size(request: &Request, setup: &Setup, cases: &[Case]) -> Result<()> {
    let any: Target = "gfx900".parse()?;
    let mut rows = 0;
    for case in cases {
        let grids = request.grids(case.options.target.unwrap_or(any), &setup.rewrite.params)?;
        rows += grids.iter().map(|grid| grid.size()).sum::<usize>();
        if rows > MAX_ROWS {
            return Err(Failure::usage(format!(
                "the sweep is over the limit of {MAX_ROWS} settings times cases"
            )));
        }
    }
    Ok(())
}

/// What tells apart the shards of different corpora, or of one that was edited meanwhile.
fn fingerprint(setup: &Setup, cases: &[Case]) -> String {
    let workloads = cases.iter().map(|case| &case.workload).chain(&setup.train);
    let paths: BTreeSet<PathBuf> = workloads.flat_map(|workload| workload.files()).collect();
    let contents: Vec<_> = paths.iter().map(|path| cache::digest_file(path)).collect();
    let labels: Vec<String> = cases.iter().map(Case::label).collect();
    format!("{:032x}", cache::digest(&(labels, contents, &setup.machine.file)))
}

fn shard_reply(shard: &Shard, path: &str) -> Reply {
    let (part, cases) = (shard.part.to_string(), shard.findings.len());
    let text = format!("Shard {part}, {}: {}\n", counted(cases, "case"), escape::printable(path));
    let json = json!({ "shard": part, "cases": cases, "file": path });
    report::reply(text, json, &shard.problems())
}
