//! Takes one function through the passes.

use std::collections::BTreeMap;

use super::context::{Context, Plan, Setting};
use super::ir::{Flaw, Function, Source, Span};
use super::models::{Hardware, count_longest_waves};
use super::{passes, repair};
use crate::{Decision, Pass, Verdict};

/// A function as it was read, and what the model makes of its waves.
pub(super) struct Job<'s, 'm> {
    source: &'s Source<'m>,
    span: &'s Span<'m>,
    pub setting: &'s Setting<'m>,
    pub hardware: Hardware<'s>,
}

impl<'s, 'm> Job<'s, 'm> {
    /// Also gives the function, with the counts that the model works from.
    pub fn open(
        source: &'s Source<'m>,
        span: &'s Span<'m>,
        setting: &'s Setting<'m>,
    ) -> Result<(Job<'s, 'm>, Function<'m>), Flaw> {
        let mut function = source.function(span, setting.options.profile)?;
        let hardware = Hardware::new(&function, setting);
        count_longest_waves(&mut function, &hardware, setting);
        Ok((Job { source, span, setting, hardware }, function))
    }

    /// Runs the passes, and repairs after each. One that the verifier objects to is undone, by starting again
    /// without it: that is rare, and cheaper than a copy before every pass.
    pub fn run(&self, function: &mut Function<'m>, plan: &Plan) -> Vec<Decision> {
        let mut undone = BTreeMap::new();
        loop {
            match self.run_without(&undone, function, plan) {
                Ok(decisions) => return decisions,
                Err((pass, flaw)) => drop(undone.insert(pass, flaw)),
            }
            *function = Job::open(self.source, self.span, self.setting).expect("it was read before").1;
        }
    }

    fn run_without(
        &self,
        undone: &BTreeMap<Pass, Flaw>,
        function: &mut Function<'m>,
        plan: &Plan,
    ) -> Result<Vec<Decision>, (Pass, Flaw)> {
        let mut decisions = Vec::new();
        for pass in passes::schedule(self.setting) {
            if let Some(Flaw { line, reason }) = undone.get(&pass) {
                let reason = format!("the pass was undone in this function, because afterwards {reason}");
                decisions.push(Decision::new(pass, *line, Verdict::Blocked, reason));
                continue;
            }
            let (edits, mut context) =
                (function.edits(), Context::new(self.setting, &self.hardware, plan, pass));
            passes::run(pass, function, &mut context);
            if function.edits() != edits {
                debug_assert!(
                    context.decisions.iter().any(|d| d.verdict.is_change()),
                    "{pass} kept no record"
                );
                repair::fill_gaps(function);
                function.verify().map_err(|flaw| (pass, flaw))?;
            }
            decisions.append(&mut context.decisions);
        }
        Ok(decisions)
    }
}
