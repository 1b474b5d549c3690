//! `wavetune explain`.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use wavetune_opt::{Decision, Opinion, Skip};

use crate::cli::flags::{CodeFlags, ModelFlags};
use crate::experiments::Program;
use crate::failure::Result;
use crate::output::{Block, Cell, Document, Reply, Table, counted, grouped, percent, rounded, row};

const EXAMPLES: &str = "\
Examples:
  wavetune explain kernel.s
  wavetune explain kernel.s --profile kernel.json
  wavetune explain - --target gfx1100 < fragment.txt";

/// Clang writes each OpenCL kernel a second time, as a function for other kernels to call.
const CALLABLE_COPY: &str = "__clang_ocl_kern_imp_";

/// Give every model's verdict on each skip branch, and why; needs no inputs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    code: CodeFlags,
    #[command(flatten)]
    model: ModelFlags,
}

impl Args {
    /// Makes only the form that is asked for: on a large kernel each costs more than the analysis.
    pub fn execute(&self, as_json: bool) -> Result<Reply> {
        let (source, profile, machine) = self.code.open()?;
        let (target, program) = (source.code.target(), Program::from(source));
        let mut options = self.model.options()?;
        (options.profile, options.machine) = (profile.as_ref(), Some(&machine));
        let explanation =
            wavetune_opt::explain(&program.code, &options).map_err(|error| program.locate(error))?;
        if as_json {
            let mut json = json!(explanation);
            json["target"] = target.to_string().into();
            return Ok(Reply::done(String::new(), json));
        }

        let mut document = Document::default();
        let unused = if profile.is_some() { unused_copies(&explanation.skips) } else { BTreeSet::new() };
        let (left_out, shown): (Vec<&Skip>, Vec<&Skip>) = explanation
            .skips
            .iter()
            .partition(|skip| skip.function.as_deref().is_some_and(|name| unused.contains(name)));
        shown.iter().for_each(|skip| describe(&mut document, &program.name, skip));
        if !left_out.is_empty() {
            document.text(format!(
                "note: left out {} in clang's callable kernel copies ({CALLABLE_COPY}*), which the profile never reached",
                counted(left_out.len(), "skip")
            ));
        }
        for Decision { line, reason, .. } in &explanation.unanalysed {
            document.text(format!("{}:{line}: not analysed: {reason}", program.name));
        }
        explanation.notes.iter().for_each(|note| document.text(format!("note: {note}")));
        let (skips, safety) = (counted(shown.len(), "skip"), explanation.safety);
        document.text(format!(
            "{skips} on {target}, under {safety} safety. P is the chance that a wave enters the region; removal \
             pays from the break-even P up. Costs are in each model's own units."
        ));
        let text = document.to_text();
        // The process is about to end, and freeing all this takes a while.
        std::mem::forget((program, explanation, document));
        Ok(Reply::done(text, Value::Null))
    }
}

/// The callable copies in which the profile reached no skip.
fn unused_copies(skips: &[Skip]) -> BTreeSet<&str> {
    let copies = |is_reached: bool| -> BTreeSet<&str> {
        let some = skips
            .iter()
            .filter(|skip| skip.site.as_ref().is_some_and(|site| site.visits() > 0) == is_reached);
        some.filter_map(|skip| skip.function.as_deref())
            .filter(|name| name.starts_with(CALLABLE_COPY))
            .collect()
    };
    &copies(false) - &copies(true)
}

fn describe(document: &mut Document, file: &str, skip: &Skip) {
    let function = skip.function.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
    let source =
        skip.source.as_ref().map(|at| format!("{}:{}", at.file.as_deref().unwrap_or("source"), at.line));
    let from = source.as_ref().map(|source| format!(", from {source}")).unwrap_or_default();
    document.push(Block::Heading(format!("{file}:{}: {}{function}{from}", skip.line, skip.text)));
    let columns = ["model", "verdict", "cost", "P", "break-even", "why"];
    document.table(&Table::new(columns).with_rows(skip.opinions.iter().map(opinion)));
    let Some(site) = &skip.site else { return };
    let (Some(waves), Some((low, high))) = (site.wave_probability(), skip.interval) else {
        return document.text("The profile never reached it.");
    };
    let [none, some, all] = [site.none, site.some, site.all].map(grouped);
    let lanes = site.lane_probability().map(|lanes| format!("; {} of lanes entered", percent(lanes)));
    document.text(format!(
        "Lanes entering, by visit: none {none}, some {some}, all {all}. P = {} (95% interval {} to {}){}.",
        percent(waves),
        percent(low),
        percent(high),
        lanes.unwrap_or_default()
    ));
    if let Some(value) = skip.expect_probability {
        let place = source.map(|source| format!(" at {source}")).unwrap_or_default();
        document.text(format!(
            "To tell LLVM{place}: __builtin_expect_with_probability(enters, 1, {})",
            rounded(value, 6)
        ));
    }
}

fn opinion(opinion: &Opinion) -> Vec<Cell> {
    let why = match &opinion.blocker {
        Some(blocker) if !opinion.reason.contains(&blocker.text) => {
            format!("{} (line {}: {})", opinion.reason, blocker.line, blocker.text)
        }
        _ => opinion.reason.clone(),
    };
    let (probability, break_even) = (Cell::percent(opinion.probability), Cell::percent(opinion.break_even));
    row![opinion.model.name(), opinion.verdict.name(), opinion.cost, probability, break_even, why]
}
