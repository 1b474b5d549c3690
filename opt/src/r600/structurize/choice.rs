//! Clone or flag: what to do about shared code that some lanes must pass by.

use wavetune_sim::LineNumber;

use super::piece::{Jumps, Piece};
use crate::r600::Context;
use crate::{Decision, Param, Pass, Strategy, Verdict};

/// Copies of copies grow exponentially. In all they may add this many times the function, plus a little.
const GROWTH: u64 = 3;
const LITTLE: u64 = 400;
/// No copy is put deeper than this in its loop.
const MAX_DEPTH: u32 = 64;
/// The control-flow instructions of a guard, and the groups of one that is predicated.
const GUARD_FLOWS: f64 = 3.0;
const GUARD_GROUPS: f64 = 2.0;

pub struct Join<'a> {
    pub jumps: Jumps,
    pub shared: &'a Piece,
    /// The times that a wave would run the shared code, and its guard.
    pub runs: f64,
    pub tests: f64,
    pub line: LineNumber,
}

pub struct Chooser {
    /// The instructions that copies may still add.
    room: u64,
}

impl Chooser {
    pub fn new(function_size: u64) -> Chooser {
        Chooser { room: GROWTH * function_size + LITTLE }
    }

    /// Whether to clone. Records the decision.
    pub fn clones(&mut self, join: &Join<'_>, context: &mut Context<'_>) -> bool {
        let Join { jumps, shared, .. } = *join;
        let (size, copies) = (shared.size, jumps.count - 1);
        let added = size.saturating_mul(copies);
        let is_small = size <= context.param(Param::CloneSize);
        let mut saving = None;
        let (verdict, why) = match self.obstacle(join, added) {
            Some(obstacle) => (Verdict::Blocked, obstacle),
            None if context.options.strategy == Strategy::Flags => {
                (Verdict::Kept, "the strategy never clones")
            }
            None if !is_small && jumps.is_from_loop => (Verdict::Kept, "too many to move into a loop"),
            None if !is_small && added > context.param(Param::CloneGrowth) => {
                (Verdict::Kept, "over both clone limits")
            }
            None if context.options.strategy == Strategy::Clone => {
                (Verdict::Rewritten, "within the clone limits")
            }
            None if *saving.insert(gain(join, context)) > 0.0 => (Verdict::Rewritten, "cheaper than a flag"),
            None => (Verdict::Kept, "waves would run several copies"),
        };
        let clones = verdict == Verdict::Rewritten;
        let done = match (clones, copies) {
            (false, _) => "put behind a flag".into(),
            (true, 0) => "moved to the jump".into(),
            (true, _) => format!("cloned for {} jumps", jumps.count),
        };
        let mut decision = Decision::new(
            Pass::Structurize,
            join.line,
            verdict,
            format!("{size} instructions {done}: {why}"),
        );
        if context.profile.is_some() && join.tests > 0.0 {
            decision.visits = Some(join.tests as u64);
            decision.probability = Some(join.runs / join.tests);
            decision.saving = saving.map(|cycles| cycles / join.tests);
        }
        context.decisions.push(decision);
        if clones {
            self.room -= added;
            context.structure.instructions_cloned += added as u32;
            context.structure.blocks_cloned += (shared.blocks * copies) as u32;
        }
        clones
    }

    fn obstacle(&self, Join { jumps, shared, .. }: &Join<'_>, added: u64) -> Option<&'static str> {
        let obstacles = [
            (shared.has_barrier, "a barrier is never cloned"),
            (jumps.is_fixed, "the way there already goes by the flag"),
            (
                jumps.is_from_loop && shared.is_tied_to_loop,
                "a break or continue cannot move into another loop",
            ),
            (jumps.depth + shared.depth >= MAX_DEPTH, "the copies would nest too deep"),
            (added > self.room, "the function has grown as much as it may"),
        ];
        obstacles.into_iter().find_map(|(applies, why)| applies.then_some(why))
    }
}

/// The cycles that cloning saves over all waves: the guard, less the extra runs of the shared code.
fn gain(join: &Join<'_>, context: &Context<'_>) -> f64 {
    let costs = &context.costs;
    let guard = if join.shared.has_clauses || join.shared.is_tied_to_loop {
        GUARD_FLOWS * costs.flow
    } else {
        GUARD_GROUPS * costs.group
    };
    let each_run = if join.runs > 0.0 { join.shared.cycles / join.runs } else { 0.0 };
    join.tests * guard - (join.jumps.waves - join.runs).max(0.0) * each_run
}
