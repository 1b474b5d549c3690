//! The passes for GCN and RDNA.

mod analysis;
mod context;
mod explain;
mod ir;
mod models;
mod passes;
mod refine;
mod repair;
mod search;

use context::{Context, Plan, Setting};
pub(crate) use explain::explain;
use ir::{Flaw, Function, Source, Span};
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

/// A function, with the counts that the model works from.
fn open<'m>(source: &Source<'m>, span: &Span<'m>, setting: &Setting<'_>) -> Result<Function<'m>, Flaw> {
    let mut function = source.function(span, setting.options.profile)?;
    models::count_longest_waves(&mut function, setting);
    Ok(function)
}

/// Runs the passes on each function, and puts the file together again.
fn rewrite(source: &Source<'_>, setting: &Setting<'_>, plan: &Plan) -> Optimized {
    let (module, passes) = (source.module, passes::schedule(setting));
    let (mut lines, mut copied, mut decisions) = (Vec::with_capacity(module.lines().len()), 0, Vec::new());
    let rigidity = source.rigidity();
    for span in source.functions() {
        // What cannot be analysed is reported once, under the pass that users care most about.
        let Some(&first) = passes.iter().find(|&&pass| pass == Pass::RemoveExecz).or(passes.first()) else {
            break;
        };
        let start = decisions.len();
        match rigidity.clone().map_or_else(|| open(source, &span, setting), Err) {
            Ok(mut function) => {
                decisions.extend(run_passes(&mut function, setting, plan));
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

fn run_passes(function: &mut Function<'_>, setting: &Setting<'_>, plan: &Plan) -> Vec<Decision> {
    passes::schedule(setting)
        .into_iter()
        .flat_map(|pass| run_verified(pass, function, setting, plan))
        .collect()
}

/// Runs one pass and repairs after it. If the verifier then objects, the pass is undone.
fn run_verified(
    pass: Pass,
    function: &mut Function<'_>,
    setting: &Setting<'_>,
    plan: &Plan,
) -> Vec<Decision> {
    let (before, mut context) = (function.clone(), Context::new(setting, plan, pass));
    passes::run(pass, function, &mut context);
    if !context.decisions.iter().any(|decision| decision.verdict.is_change()) {
        *function = before;
        return context.decisions;
    }
    repair::fill_gaps(function);
    match function.verify() {
        Ok(()) => context.decisions,
        Err(flaw) => {
            *function = before;
            let reason = format!("the pass was undone in this function, because afterwards {}", flaw.reason);
            vec![Decision::new(pass, flaw.line, Verdict::Blocked, reason)]
        }
    }
}

fn unanalysed(pass: Pass, flaw: Flaw) -> Decision {
    Decision::new(pass, flaw.line, Verdict::Unanalysed, flaw.reason)
}
