//! One workload on one target.

use std::path::Path;

use serde::{Deserialize, Serialize};
use wavetune_sim::Target;
use wavetune_workloads::{Source, SourceOptions, Workload, default_targets};

use crate::failure::{Exit, Failure, Result};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub workload: Workload,
    /// Its target is `None` where the code names one.
    pub options: SourceOptions,
}

impl Case {
    /// The workload on the target of `options`, else on its own, else on the first default one.
    pub fn single(workload: Workload, code: Option<&Path>, options: SourceOptions) -> Case {
        let name = workload.name().to_owned();
        let mut cases = Case::on_targets(name, workload, code, &options, options.target.as_slice());
        cases.swap_remove(0)
    }

    /// The workload on each of `targets`. With none, it is on its own target, or on the default ones if
    /// it suits any.
    pub fn on_targets(
        name: String,
        workload: Workload,
        code: Option<&Path>,
        options: &SourceOptions,
        targets: &[Target],
    ) -> Vec<Case> {
        let workload = code.map_or(workload.clone(), |path| workload.with_code(path));
        let targets: Vec<Option<Target>> = match targets {
            [] if workload.suits_any_target() => defaults(options).into_iter().map(Some).collect(),
            [] => vec![None],
            _ => targets.iter().copied().map(Some).collect(),
        };
        let case = |target| {
            let mut options = options.clone();
            options.target = target;
            Case { name: name.clone(), workload: workload.clone(), options }
        };
        targets.into_iter().map(case).collect()
    }

    pub fn source(&self) -> Result<Source> {
        Ok(self.workload.source(&self.options)?)
    }

    pub fn label(&self) -> String {
        self.options.target.map_or(self.name.clone(), |target| format!("{} on {target}", self.name))
    }
}

/// The default targets, at the width that was asked for.
fn defaults(options: &SourceOptions) -> Vec<Target> {
    let at_width = |target: Target| options.wave.map_or(Some(target), |wave| target.with_wave(wave).ok());
    let mut targets: Vec<Target> = default_targets().into_iter().filter_map(at_width).collect();
    targets.dedup();
    targets
}

/// A case that has no result, or a wrong one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub workload: String,
    pub target: Option<String>,
    pub reason: String,
    /// `Done` for a case that was left out through no fault.
    pub exit: Exit,
}

impl Problem {
    pub fn of(case: &Case, failure: &Failure) -> Problem {
        Problem::failed(&case.name, case.options.target, failure)
    }

    /// When every case fails for one cause, or none applies, there is nothing to report, and the first
    /// failure is the command's.
    pub fn any_result<T>(results: &[Result<T>]) -> Result<()> {
        let failures: Vec<&Failure> = results.iter().filter_map(|result| result.as_ref().err()).collect();
        let is_alike = |a: &Failure, b: &Failure| a == b || (a.is_inapplicable && b.is_inapplicable);
        let is_one_cause = failures.windows(2).all(|pair| is_alike(pair[0], pair[1]));
        match failures.first() {
            Some(&first) if failures.len() == results.len() && is_one_cause => Err(first.clone()),
            _ => Ok(()),
        }
    }

    /// Keeps the results, and turns the failures into problems.
    pub fn sift<T>(cases: &[Case], results: Vec<Result<T>>, problems: &mut Vec<Problem>) -> Result<Vec<T>> {
        if problems.is_empty() {
            Problem::any_result(&results)?;
        }
        let keep = |(case, result): (&Case, Result<T>)| {
            result.map_err(|it| problems.push(Problem::of(case, &it))).ok()
        };
        Ok(cases.iter().zip(results).filter_map(keep).collect())
    }

    pub fn failed(workload: &str, target: Option<Target>, failure: &Failure) -> Problem {
        let target = target.map(|target| target.to_string());
        let exit = if failure.is_inapplicable { Exit::Done } else { failure.exit };
        Problem { workload: workload.into(), target, reason: failure.to_string(), exit }
    }
}
