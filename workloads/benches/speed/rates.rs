//! Instructions per CPU-second, on one thread.

use wavetune_workloads::{Input, SourceOptions, Workload};

use crate::Result;
use crate::case::{Case, FUNCTIONAL, TIMED, geometric_mean, label, lowest};

pub fn gcn(workloads: &[Workload]) -> Result<()> {
    println!("Millions of wavefront instructions per CPU-second");
    let mut rates = Rates::start(1);
    for workload in workloads {
        for case in Case::all(workload)? {
            let target = case.code.target().to_string();
            rates.add(workload, &target, case.measure(FUNCTIONAL)?.rate(), case.measure(TIMED)?.rate());
        }
    }
    rates.summarize();
    Ok(())
}

pub fn r600(workloads: &[Workload]) -> Result<()> {
    println!("Millions of ALU groups per CPU-second, in LLVM's code");
    let mut rates = Rates::start(1);
    for target in ["cypress", "cayman"] {
        for workload in workloads {
            let Some(source) = workload.llvm_source(&SourceOptions::for_target(target.parse()?))? else {
                continue;
            };
            let case = Case { code: source.code, instance: workload.instance(Input::Measured)? };
            let (functional, timed) = match case.measure(FUNCTIONAL) {
                Ok(functional) => (functional, case.measure(TIMED)?),
                Err(error) => {
                    println!("{}{target:<9}left out: {error}", label(workload));
                    continue;
                }
            };
            let mut counts = timed.outcome.timing.iter().flat_map(|timing| &timing.counts);
            let groups = counts.find(|(name, _)| name == "ALU groups").ok_or("no count of ALU groups")?.1;
            let millions = groups as f64 / 1e6;
            rates.add(workload, target, millions / functional.cpu_seconds, millions / timed.cpu_seconds);
        }
    }
    rates.summarize();
    Ok(())
}

/// A table of one figure for functional runs and one for timed runs, printed as it grows.
pub struct Rates {
    decimals: usize,
    functional: Vec<f64>,
    timed: Vec<f64>,
}

impl Rates {
    pub fn start(decimals: usize) -> Rates {
        println!("{:<32}{:<9}{:>12}{:>8}", "workload", "target", "functional", "timed");
        Rates { decimals, functional: Vec::new(), timed: Vec::new() }
    }

    pub fn add(&mut self, workload: &Workload, target: &str, functional: f64, timed: f64) {
        self.print(&format!("{}{target}", label(workload)), functional, timed);
        self.functional.push(functional);
        self.timed.push(timed);
    }

    pub fn summarize(&self) {
        for (name, of) in [("geometric mean", geometric_mean as fn(&[f64]) -> f64), ("lowest", lowest)] {
            self.print(name, of(&self.functional), of(&self.timed));
        }
    }

    fn print(&self, name: &str, functional: f64, timed: f64) {
        println!("{name:<41}{functional:>12.decimals$}{timed:>8.decimals$}", decimals = self.decimals);
    }
}
