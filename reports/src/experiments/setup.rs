//! What stays the same over all the cases of one command.

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use wavetune_opt::Options;
use wavetune_sim::{Machine, RunOptions, Target};
use wavetune_workloads::Workload;

use super::Case;
use super::cache::Cache;
use crate::failure::{Failure, Result};
use crate::output::{escape, terminal};

/// Overrides of each target's timing parameters.
pub struct MachineChanges {
    /// A machine file's name and text.
    pub file: Option<(String, String)>,
    pub settings: Vec<String>,
    pub check_waits: bool,
}

impl MachineChanges {
    pub fn machine(&self, target: Target) -> Result<Machine> {
        let mut machine = Machine::for_target(target);
        if let Some((name, text)) = &self.file {
            machine.apply_file(text).map_err(|error| Failure::from(error).in_file(name, text))?;
        }
        for setting in &self.settings {
            machine.set(setting)?;
        }
        Ok(machine)
    }
}

/// How an experiment was made, as its report says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub version: String,
    pub command: String,
    /// The cost parameters that were set, as a parameter file.
    pub params: String,
    /// The timing parameters that were overridden.
    pub machine: Vec<String>,
    pub seeds: u64,
}

pub struct Setup {
    pub run: RunOptions,
    pub machine: MachineChanges,
    /// Perturbed runs of each piece of code, beside the unperturbed one.
    pub seeds: u64,
    pub rewrite: Options<'static>,
    pub train: Option<Workload>,
    pub cache: Option<Cache>,
}

impl Setup {
    /// Gives the threads of `run` to whole simulations, each of which then takes one.
    pub fn new(mut run: RunOptions, machine: MachineChanges, seeds: u64) -> Result<Setup> {
        let pool = ThreadPoolBuilder::new().num_threads(run.threads).stack_size(8 << 20).build_global();
        pool.map_err(|error| Failure::usage(format!("cannot start {} threads: {error}", run.threads)))?;
        run.threads = 1;
        Ok(Setup { run, machine, seeds, rewrite: Options::default(), train: None, cache: None })
    }

    pub fn method(&self, command: String) -> Method {
        let file = self.machine.file.iter().map(|(name, _)| format!("those in {name}"));
        Method {
            version: env!("CARGO_PKG_VERSION").into(),
            command,
            params: self.rewrite.params.to_toml(),
            machine: file.chain(self.machine.settings.iter().cloned()).collect(),
            seeds: self.seeds,
        }
    }

    /// Refuses at once the overrides that a known target cannot take.
    pub fn check(&self, cases: &[Case]) -> Result<()> {
        let targets: std::collections::BTreeSet<_> =
            cases.iter().filter_map(|case| case.options.target).collect();
        targets.into_iter().try_for_each(|target| self.machine.machine(target).map(drop))
    }

    /// Works through the cases on all threads, behind a progress bar. The results keep their order.
    pub fn each<T: Send>(&self, cases: &[Case], work: impl Fn(&Case) -> T + Sync) -> Vec<T> {
        let bar = terminal::progress(cases.len());
        bar.enable_steady_tick(std::time::Duration::from_millis(500));
        let step = |(index, case): (usize, &Case)| {
            bar.set_message(escape::printable(&case.label()));
            let result = work(case);
            bar.inc(1);
            (index, result)
        };
        // Unlike `par_iter`, a bridge never starts a case on a thread that waits within another, so no
        // more cases hold their buffers at once than there are threads.
        let mut results: Vec<_> = cases.iter().enumerate().par_bridge().map(step).collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
