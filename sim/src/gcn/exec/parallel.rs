//! Spreads the workgroups of one functional launch over threads, with the result of running them in order.
//!
//! In each round, every thread runs a few consecutive workgroups against memory that nobody changes, and
//! keeps their writes in a journal. The journals are then committed in order. One that may have read an
//! earlier write, or that faulted, is dropped, and the rest of the launch runs on one thread.

use std::ops::Range;

use super::executor::Executor;
use super::journal::Journal;
use crate::{Error, Outcome};

/// A round should be long beside the cost of starting its threads, and its journals should stay in cache.
const ROUND_INSTRUCTIONS: u64 = 1 << 20;
const ROUND_JOURNAL_BYTES: u64 = 1 << 20;
/// Less work than this, in all, is not worth a thread.
const LEAST_INSTRUCTIONS: u64 = 1 << 15;
const MAX_THREADS: u64 = 32;

pub(super) fn run(executor: &mut Executor<'_>, threads: usize) -> Result<(), Error> {
    let (count, threads) = (executor.geometry.group_count(), (threads as u64).clamp(1, MAX_THREADS));
    // The first group shows how much work a group is.
    executor.run_groups(0..1, &mut ())?;
    let mut next = 1;
    let per_group = executor.totals.instructions.max(1);
    let mut share = (ROUND_INSTRUCTIONS / 16 / per_group).max(1);
    while threads > 1 && count - next > 1 && (count - next).saturating_mul(per_group) >= LEAST_INSTRUCTIONS {
        share = share.min((count - next).div_ceil(threads));
        let shares: Vec<_> =
            (0..threads).map(|t| count.min(next + t * share)..count.min(next + (t + 1) * share)).collect();
        let results = speculate(executor, &shares);
        let (mut instructions, mut bytes) = (1, 1);
        for (index, (result, groups)) in results.iter().zip(shares).enumerate() {
            let is_sound = |journal: &Journal| {
                !results[..index].iter().flatten().any(|(earlier, _)| journal.depends_on(earlier))
            };
            let Some((journal, totals)) = result.as_ref().filter(|(journal, _)| is_sound(journal)) else {
                return executor.run_groups(next..count, &mut ());
            };
            journal.commit(&mut executor.space);
            executor.totals.waves += totals.waves;
            executor.totals.instructions += totals.instructions;
            (instructions, bytes) = (instructions.max(totals.instructions), bytes.max(journal.size() as u64));
            next = groups.end;
        }
        share = (share * ROUND_INSTRUCTIONS / instructions).min(share * ROUND_JOURNAL_BYTES / bytes).max(1);
    }
    executor.run_groups(next..count, &mut ())
}

/// Runs each share on a thread of its own.
fn speculate(executor: &Executor<'_>, shares: &[Range<u64>]) -> Vec<Option<(Journal, Outcome)>> {
    let attempt = |groups: &Range<u64>| {
        let mut worker = executor.on(executor.space.share());
        worker.run_groups(groups.clone(), &mut ()).ok()?;
        Some((worker.space.journal, worker.totals))
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = shares[1..].iter().map(|groups| scope.spawn(|| attempt(groups))).collect();
        let first = attempt(&shares[0]);
        let joined = others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(first).chain(joined).collect()
    })
}
