//! Spreads the workgroups of one launch over threads, with the result of running them in order.
//!
//! In each round, threads take turns at the next few workgroups, run them against memory that nobody changes,
//! and keep their writes in a journal. The journals are then committed in order. One that may have read an
//! earlier write, or that faulted or waited, is dropped, and the rest is left to one thread.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::executor::Executor;
use super::journal::{Journal, Writes};
use crate::run::Totals;

/// A turn should be long beside the cost of taking it, and short enough that threads finish together.
const TURN_INSTRUCTIONS: u64 = 1 << 14;
/// A round ends once its journals hold this much.
const ROUND_BYTES: u64 = 4 << 20;
/// What a turn's own records take, about.
const TURN_BYTES: u64 = 1 << 10;
/// A workgroup that runs longer may be waiting for an earlier one's write, which it would never see.
const GROUP_BUDGET: u64 = 1 << 26;
const MAX_THREADS: u64 = 64;

struct Turn<T> {
    places: Range<u64>,
    /// Nothing, if the groups could not run on their own.
    result: Option<(Journal, Totals, T)>,
}

/// What the threads of a round share.
struct Round<'r> {
    executor: &'r Executor<'r>,
    count: u64,
    next: AtomicU64,
    bytes: AtomicU64,
}

impl Executor<'_> {
    /// Runs what it can of a list of `count` workgroups, and says how many that was. `worker` makes what runs
    /// some of them on one thread, and `keep` gets the results that stand, in order.
    pub fn spread<T: Send, W: FnMut(&mut Executor<'_>, Range<u64>) -> Option<T>>(
        &mut self,
        count: u64,
        worker: impl Fn() -> W + Sync,
        mut keep: impl FnMut(T),
    ) -> u64 {
        let (threads, mut next) = ((self.threads() as u64).min(MAX_THREADS), 0);
        while threads > 1 && count - next > 1 {
            let round = Round { executor: self, count, next: next.into(), bytes: 0.into() };
            let mut committed = Writes::default();
            for Turn { places, result } in round.play(threads.min(count - next), &worker) {
                let result = result.filter(|(journal, ..)| !journal.depends_on(&committed));
                let Some((journal, totals, made)) = result else { return next };
                journal.commit(self.space.own().expect("only workers share memory"), &mut committed);
                self.totals += totals;
                keep(made);
                next = places.end;
            }
        }
        next
    }
}

impl Round<'_> {
    /// Gives the turns in the order of their groups, among which there is no gap.
    fn play<T: Send, W: FnMut(&mut Executor<'_>, Range<u64>) -> Option<T>>(
        &self,
        threads: u64,
        worker: &(impl Fn() -> W + Sync),
    ) -> Vec<Turn<T>> {
        let mut turns = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(|| self.take_turns(worker()))).collect();
            let mut turns = self.take_turns(worker());
            for thread in others {
                turns.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            turns
        });
        turns.sort_by_key(|turn| turn.places.start);
        turns
    }

    fn take_turns<T>(&self, mut run: impl FnMut(&mut Executor<'_>, Range<u64>) -> Option<T>) -> Vec<Turn<T>> {
        let mut worker = self.executor.on(self.executor.space.share());
        worker.budget = Some(worker.budget.map_or(GROUP_BUDGET, |budget| budget.min(GROUP_BUDGET)));
        let (mut turns, mut share) = (Vec::<Turn<T>>::new(), 1);
        while self.bytes.load(Relaxed) < ROUND_BYTES {
            let first = self.next.fetch_add(share, Relaxed);
            if first >= self.count {
                break;
            }
            let places = first..self.count.min(first + share);
            let made = run(&mut worker, places.clone());
            let (journal, totals) = (worker.space.journal.take(), std::mem::take(&mut worker.totals));
            share = (share * TURN_INSTRUCTIONS / totals.instructions.max(1)).clamp(1, 2 * share);
            // After a turn that will be dropped, any more work is wasted.
            let before = turns.last().and_then(|turn| turn.result.as_ref());
            let is_lost =
                made.is_none() || before.is_some_and(|(before, ..)| journal.depends_on(&before.writes));
            self.bytes
                .fetch_add(if is_lost { ROUND_BYTES } else { TURN_BYTES + journal.size() as u64 }, Relaxed);
            turns.push(Turn { places, result: made.map(|made| (journal, totals, made)) });
        }
        turns
    }
}
