//! `wavetune compare`.

use std::path::Path;

use serde_json::json;
use wavetune_opt::{Model, Strategy};

use crate::cli::study::StudyFlags;
use crate::experiments::comparison::{self, Comparison, Request};
use crate::experiments::crossover::{self, Curve};
use crate::experiments::{Case, Problem, Setup, SweptValues};
use crate::failure::Result;
use crate::output::Reply;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  wavetune compare
  wavetune compare kernel.toml --model measured,search --sensitivity
  wavetune compare guarded --target gfx900,gfx1100 --vary density=0..1
  wavetune compare --params wavetune-out/params.toml --model threshold --out tuned";

/// Simulate workloads before and after each cost model, and report the cycles saved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The models: threshold, llvm, llvm-pgo, aco, measured, search [default: all but search]
    #[arg(long, value_name = "M,..", value_delimiter = ',')]
    model: Vec<Model>,
    /// The R600 strategies: guards, clone, flags, profile [default: all]
    #[arg(long, value_name = "S,..", value_delimiter = ',')]
    strategy: Vec<Strategy>,
    /// Also chart keeping a branch against removing it, over a knob of the input
    #[arg(long, value_name = "KNOB=LO..HI[:STEP]")]
    vary: Option<SweptValues>,
    /// Say whether each saving survives other plausible values of the estimated timing parameters
    #[arg(long)]
    sensitivity: bool,
    #[command(flatten)]
    study: StudyFlags,
}

impl Args {
    pub fn execute(&self) -> Result<Reply> {
        let (folder, setup) = (self.study.out.folder()?, self.study.setup()?);
        let (mut cases, mut problems) = self.study.cases()?;
        setup.check(&cases)?;
        let varied = self.varied(&mut cases)?;
        let request = self.request();
        let results = setup.each(&cases, |case| comparison::compare(&setup, case, &request));
        let comparisons = Problem::sift(&cases, results, &mut problems)?;
        problems.extend(comparisons.iter().flat_map(|one| one.record.problems()));
        let curves = self.curves(&setup, &varied, &mut problems);
        self.publish(folder, &setup, &comparisons, &curves, &problems)
    }

    fn request(&self) -> Request {
        let is_usual = |model: &Model| self.model.is_empty() && *model != Model::Search;
        let models = Model::ALL.iter().copied().filter(|model| is_usual(model) || self.model.contains(model));
        let strategies =
            Strategy::ALL.iter().copied().filter(|it| self.strategy.is_empty() || self.strategy.contains(it));
        Request { models: models.collect(), strategies: strategies.collect(), sensitivity: self.sensitivity }
    }

    /// The cases that have the knob of `--vary`. Built-ins that lack it, and were not named, are dropped.
    fn varied(&self, cases: &mut Vec<Case>) -> Result<Vec<Case>> {
        let Some(asked) = &self.vary else { return Ok(Vec::new()) };
        let has_knob = |case: &&Case| case.workload.knob(&asked.name).is_some();
        let varied: Vec<Case> = cases.iter().filter(has_knob).cloned().collect();
        let checked = if varied.is_empty() { &*cases } else { &varied };
        checked.iter().try_for_each(|case| crossover::values(&case.workload, asked).map(drop))?;
        if !self.study.names_workloads() {
            cases.clone_from(&varied);
        }
        Ok(varied)
    }

    fn curves(&self, setup: &Setup, cases: &[Case], problems: &mut Vec<Problem>) -> Vec<Curve> {
        let Some(asked) = &self.vary else { return Vec::new() };
        let mut curves = Vec::new();
        for (case, result) in
            cases.iter().zip(setup.each(cases, |case| crossover::curves(setup, case, asked)))
        {
            match result.map_err(|failure| Problem::of(case, &failure)) {
                Ok(found) => curves.extend(found),
                Err(problem) if problems.contains(&problem) => {}
                Err(problem) => problems.push(problem),
            }
        }
        curves
    }

    fn publish(
        &self,
        folder: &Path,
        setup: &Setup,
        all: &[Comparison],
        curves: &[Curve],
        problems: &[Problem],
    ) -> Result<Reply> {
        let knob = self.vary.as_ref().map_or("", |asked| &asked.name);
        let mut report = report::comparison::report(all);
        report::crossover::add(&mut report, knob, curves);
        report.add_problems(problems);
        let targets: Vec<&str> = all.iter().map(|one| one.record.target.as_str()).collect();
        report.write(folder, &setup.method(crate::cli::reproducible_command()), &targets)?;

        let json = json!({
            "results": report::comparison::results(all).to_json(),
            "summary": report::comparison::summary(all).to_json(),
            "sensitivity": report::comparison::sensitivity_results(all).to_json(),
            "crossover": report::crossover::table(knob, curves).to_json(),
            "notes": report::comparison::notes(all).to_json(),
            "out": folder.display().to_string(),
        });
        Ok(report::reply(report.to_text(folder), json, problems))
    }
}
