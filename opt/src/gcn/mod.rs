//! The passes for GCN and RDNA.

mod analysis;
mod context;
mod explain;
mod ir;
mod job;
mod models;
mod passes;
mod refine;
mod repair;
mod search;

use context::{Plan, Setting};
pub(crate) use explain::explain;
use ir::{Flaw, Source};
use job::Job;
pub(crate) use search::search;
use wavetune_sim::gcn::Module;
use wavetune_sim::{Code, Error};

use crate::{Decision, Optimized, Options, Pass, Verdict};

pub(crate) fn optimize(module: &Module, options: &Options<'_>) -> Result<Optimized, Error> {
    let source = Source::new(module);
    let setting = Setting::new(&source, options)?;
    let mut plan = Plan::default();
    if options.remove_all {
        plan.passes.extend([(Pass::RemoveExecz, true), (Pass::RestoreExecz, false)]);
    } else {
        plan = refine::plan(&source, &setting);
    }
    Ok(rewrite(&source, &setting, &plan))
}

/// Runs the passes on each function, and puts the file together again.
fn rewrite<'m>(source: &Source<'m>, setting: &Setting<'m>, plan: &Plan) -> Optimized {
    let (module, passes) = (source.module, passes::schedule(setting));
    let (mut lines, mut copied, mut decisions) = (Vec::with_capacity(module.lines().len()), 0, Vec::new());
    for span in &source.functions {
        // What cannot be analysed is reported once, under the pass that users care most about.
        let Some(&first) = passes.iter().find(|&&pass| pass == Pass::RemoveExecz).or(passes.first()) else {
            break;
        };
        let start = decisions.len();
        match Job::open(source, span, setting) {
            Ok((job, mut function)) => {
                decisions.extend(job.run(&mut function, plan));
                if decisions[start..].iter().any(|decision| decision.verdict.is_change()) {
                    lines.extend_from_slice(&module.lines()[copied..span.lines.start]);
                    lines.extend(function.lines().cloned());
                    copied = span.lines.end;
                }
            }
            Err(flaw) => decisions.push(unanalysed(first, flaw)),
        }
        decisions[start..].iter_mut().for_each(|decision| decision.function = span.name.map(str::to_owned));
    }
    lines.extend_from_slice(&module.lines()[copied..]);
    let code = if copied == 0 { module.clone() } else { Module::from_lines(module.target(), lines) };
    let (safety, notes) = (Some(setting.safety), setting.notes());
    Optimized { safety, notes, ..Optimized::new(Code::Gcn(code), decisions) }
}

fn unanalysed(pass: Pass, flaw: Flaw) -> Decision {
    Decision::new(pass, flaw.line, Verdict::Unanalysed, flaw.reason)
}
