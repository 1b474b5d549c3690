//! The pieces of code that are made from a subject, and their measurement.

use hashbrown::HashMap;
use rayon::prelude::*;
use wavetune_opt::{Model, Optimized, Options, Pass};
use wavetune_sim::gcn::Flow;
use wavetune_sim::{Code, SiteKind};

use super::Program;
use super::cache::digest;
use super::record::{Build, BuildId, Check, INPUT, Measurement, Record, Variant};
use super::subject::Subject;
use crate::failure::{Exit, Failure, Result};

/// The variants of a subject, gathered before any is simulated, so that equal code runs once.
pub struct Variants<'s> {
    subject: &'s Subject<'s>,
    programs: Vec<Program>,
    by_text: HashMap<u128, BuildId>,
    pub list: Vec<Variant>,
    pub notes: Vec<String>,
    baseline: &'static str,
}

impl<'s> Variants<'s> {
    /// Starts with the input and the baseline.
    pub fn new(subject: &'s Subject<'s>) -> Result<Variants<'s>> {
        let (programs, by_text) = (Vec::new(), HashMap::new());
        let mut variants =
            Variants { subject, programs, by_text, list: vec![], notes: vec![], baseline: INPUT };
        variants.add_program(INPUT, subject.input.clone());
        if let Some((name, options)) = subject.baseline() {
            variants.add_baseline(name, subject.optimize(&options)?);
        }
        Ok(variants)
    }

    /// Another version of LLVM may have another rule. Where llc itself leaves other branches than our copy of
    /// it, its code is the baseline, unless that is wrong.
    fn add_baseline(&mut self, name: &'static str, ours: Optimized) {
        let Subject { case, input, target, .. } = self.subject;
        self.baseline = name;
        let real = if target.is_r600() { Ok(None) } else { case.workload.llvm_source(&case.options) };
        let real = real.unwrap_or_else(|error| {
            self.notes
                .push(format!("llc has no output of its own, so `{name}` is our copy of its rule: {error}"));
            None
        });
        let Some(real) = real.filter(|real| branches(&real.code) != branches(&ours.code)) else {
            return self.add(name, ours);
        };
        let (real, bench) = (Program::from(real), self.subject.bench());
        if bench.results(&real).ok() == bench.results(input).ok() {
            self.notes
                .push(format!("`{name}` is llc's own code, whose branches differ from our copy of its rule"));
            self.add_program(name, real);
        } else {
            self.notes
                .push(format!("llc's own code gives other results, so `{name}` is our copy of its rule"));
            self.add(name, ours);
        }
    }

    pub fn program(&self, id: BuildId) -> &Program {
        &self.programs[id.0]
    }

    pub fn intern(&mut self, name: &str, code: &Code) -> BuildId {
        let name = format!("{} ({name})", self.subject.input.name);
        self.intern_program(Program::rewritten(name, code.clone()))
    }

    fn intern_program(&mut self, program: Program) -> BuildId {
        *self.by_text.entry(digest(&program.code.to_string())).or_insert_with(|| {
            self.programs.push(program);
            BuildId(self.programs.len() - 1)
        })
    }

    /// Adds code that no pass of ours made.
    pub fn add_program(&mut self, name: &str, program: Program) {
        let build = self.intern_program(program);
        self.list.push(Variant::unchanged(name, build));
    }

    pub fn add(&mut self, name: &str, optimized: Optimized) {
        let build = self.intern(name, &optimized.code);
        for note in optimized.notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        let Optimized { decisions, structure, safety, .. } = optimized;
        let safety = safety.map(|safety| safety.to_string());
        self.list.push(Variant { name: name.into(), build, decisions, structure, safety, steps: Vec::new() });
    }

    /// Records the code after each pass that changed the latest variant, so that its share can be measured.
    pub fn retrace(&mut self, options: &Options<'_>) -> Result<()> {
        let last = self.list.len() - 1;
        let changed = |pass: &Pass| self.list[last].changes().any(|decision| decision.pass == *pass);
        let passes: Vec<Pass> = Pass::ALL.iter().copied().filter(changed).collect();
        // A search would have to be repeated for each step, and an R600 graph has no cycles until the last.
        if options.model == Model::Search || self.subject.target.is_r600() {
            return Ok(());
        }
        for (index, &pass) in passes.iter().enumerate() {
            let mut build = self.list[last].build;
            if index + 1 < passes.len() {
                let mut options = options.clone();
                options.passes = Some(passes[..=index].to_vec());
                build = self.intern(pass.name(), &self.subject.optimize(&options)?.code);
            }
            self.list[last].steps.push((pass, build));
        }
        Ok(())
    }

    /// Simulates each distinct piece of code. A fault in the input is the case's; one in a variant is its own.
    ///
    /// Noise takes several runs, which only the baseline and the variants that are `judged` get. A single
    /// piece of code has no difference to judge.
    pub fn measure(&self, judged: impl Fn(&Variant) -> bool) -> Result<Record> {
        let (subject, bench) = (self.subject, self.subject.bench());
        let noisy = self.list.iter().filter(|variant| variant.name == self.baseline || judged(variant));
        let noisy: Vec<BuildId> = noisy.map(|variant| variant.build).collect();
        let needs_noise = |id| self.programs.len() > 1 && noisy.contains(&id);
        let measure = |(index, program)| match needs_noise(BuildId(index)) {
            true => bench.measure(program),
            false => bench.run(program, 0),
        };
        let mut results = self.programs.par_iter().enumerate().map(measure).collect::<Vec<_>>().into_iter();
        let input = results.next().expect("the input is always there")?;
        let mut builds = vec![build(&subject.input, input.clone())];
        let mut notes = self.notes.clone();
        for (program, result) in self.programs[1..].iter().zip(results) {
            let mut measurement = result.or_else(fault)?;
            let is_unchecked_change =
                measurement.check == Check::Passed && measurement.buffers != input.buffers;
            if is_unchecked_change && !subject.case.workload.is_builtin() {
                notes.push(format!(
                    "{} meets `expect`, but its buffers differ from the input code's",
                    program.name
                ));
            }
            measurement.check = bench.check_against((&subject.input, &input), (program, &measurement));
            builds.push(build(program, measurement));
        }
        let is_branch = |site: &&wavetune_sim::Site| site.kind == SiteKind::Branch;
        Ok(Record {
            workload: subject.case.name.clone(),
            target: subject.target.to_string(),
            training: subject.training,
            sites: subject.profile.sites().iter().filter(is_branch).cloned().collect(),
            builds,
            variants: self.list.clone(),
            baseline: self.baseline.into(),
            notes,
        })
    }
}

/// Each conditional branch, with its target.
fn branches(code: &Code) -> Vec<Flow<'_>> {
    let Code::Gcn(module) = code else { return Vec::new() };
    module.insts().map(|(_, _, inst)| inst.flow()).filter(|flow| matches!(flow, Flow::Branch(..))).collect()
}

fn fault(failure: Failure) -> Result<Measurement> {
    if failure.exit == Exit::Wrong { Ok(Measurement::faulted(failure.to_string())) } else { Err(failure) }
}

fn build(program: &Program, measurement: Measurement) -> Build {
    let bytes = match &program.code {
        Code::Gcn(module) => Some(module.insts().map(|(_, _, inst)| u64::from(inst.size())).sum()),
        Code::R600(module) => module.code_bytes(),
        _ => None,
    };
    Build { text: program.text.to_string(), bytes, measurement }
}
