//! Brings the replay its traces: from a tape, or from execution on this thread or another.
//!
//! Chunks are asked for ahead of need and made in that order, whichever thread makes them. So the number of
//! threads can change neither a result nor a cycle.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

use hashbrown::HashMap;

use super::feed::Feed;
use super::sample::Order;
use super::tape::Reel;
use super::trace::Chunk;
use super::wave::Wave;
use crate::Error;

/// The most requests that go to another thread at once.
const BATCH: usize = 32;

pub(super) enum Origin<'s> {
    Here(&'s mut dyn FnMut(&mut Chunk) -> Result<(), Error>),
    Tape(&'s Reel),
    Thread(Sender<Vec<Chunk>>, Receiver<Result<Vec<Chunk>, Error>>),
}

impl Origin<'_> {
    /// Lends an origin that executes, on a thread of its own if `is_parallel`.
    pub fn executing<T>(mut feed: Feed<'_, '_>, is_parallel: bool, work: impl FnOnce(Origin<'_>) -> T) -> T {
        if !is_parallel {
            return work(Origin::Here(&mut |chunk| feed.fill(chunk)));
        }
        let ((ask, asked), (answer, answered)) = (channel::<Vec<Chunk>>(), channel());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while let Ok(mut chunks) = asked.recv() {
                    // Batches pile up only if the replay has to wait, which leaves its core free.
                    let is_behind = asked.try_iter().map(|batch| chunks.extend(batch)).count() > 1;
                    let (done, failure) = fill_all(&mut feed, &mut chunks, is_behind);
                    chunks.truncate(done);
                    answer.send(Ok(chunks)).ok()?;
                    if let Some(error) = failure {
                        return answer.send(Err(error)).ok();
                    }
                }
                None
            });
            work(Origin::Thread(ask, answered))
        })
    }
}

/// Says how many it filled before the first failure, if there was one.
fn fill_all(feed: &mut Feed<'_, '_>, chunks: &mut [Chunk], on_all_threads: bool) -> (usize, Option<Error>) {
    let mut done = 0;
    while on_all_threads && done < chunks.len() {
        match feed.fill_together(&mut chunks[done..]) {
            Ok(0) => break,
            Ok(more) => done += more,
            Err(error) => return (done, Some(error)),
        }
    }
    let failure = (done..chunks.len()).find_map(|place| Some((place, feed.fill(&mut chunks[place]).err()?)));
    failure.map_or((chunks.len(), None), |(place, error)| (place, Some(error)))
}

pub(super) struct Supply<'s> {
    origin: Origin<'s>,
    order: Order,
    groups: u64,
    /// The workgroups that have been dispatched, and asked for.
    pub dispatched: u64,
    requested: u64,
    /// How many may be executed before their dispatch. With none, nothing is asked for until it is needed.
    ahead: u64,
    is_any_parked: bool,
    asked: VecDeque<Chunk>,
    made: HashMap<u64, Chunk>,
    spare: Vec<Chunk>,
}

impl<'s> Supply<'s> {
    pub fn new(origin: Origin<'s>, order: Order, groups: u64, ahead: u64) -> Self {
        let (asked, made, spare) = Default::default();
        Supply {
            origin,
            order,
            groups,
            dispatched: 0,
            requested: 0,
            ahead,
            is_any_parked: false,
            asked,
            made,
            spare,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.dispatched == self.groups
    }

    /// The first chunk of the next workgroup.
    pub fn start(&mut self) -> Result<Chunk, Error> {
        // A parked group holds its registers, and one that has ended only its traces.
        let ahead = if self.dispatched == 0 || self.is_any_parked { self.ahead / 8 } else { self.ahead };
        self.dispatched += 1;
        while self.requested < self.groups.min(self.dispatched + ahead) {
            self.ask(self.order.group(self.requested), &[], &[]);
            self.requested += 1;
        }
        self.take(self.order.group(self.dispatched - 1))
    }

    /// The next chunk of a workgroup whose waves are at `slots`.
    pub fn resume(&mut self, index: u64, slots: &[usize], waves: &[Wave]) -> Result<Chunk, Error> {
        if self.ahead == 0 {
            self.ask(index, slots, waves);
        }
        self.take(index)
    }

    /// Gives a chunk's traces to its waves, and says whether there is more to come.
    pub fn deliver(&mut self, mut chunk: Chunk, slots: &[usize], waves: &mut [Wave]) -> bool {
        slots.iter().zip(&mut chunk.traces).for_each(|(&slot, trace)| waves[slot].trace.append(trace));
        let (index, has_more) = (chunk.index, !chunk.is_last);
        self.spare.push(chunk);
        self.is_any_parked |= has_more;
        if has_more && self.ahead > 0 {
            self.ask(index, slots, waves);
        }
        has_more
    }

    fn ask(&mut self, index: u64, slots: &[usize], waves: &[Wave]) {
        let mut chunk = Chunk { index, ..self.spare.pop().unwrap_or_default() };
        chunk.unread.clear();
        chunk.unread.extend(slots.iter().map(|&slot| waves[slot].trace.len()));
        self.asked.push_back(chunk);
        if self.asked.len() >= BATCH.min(self.ahead as usize / 8) {
            self.send();
        }
    }

    fn send(&mut self) {
        if let Origin::Thread(ask, _) = &self.origin {
            // A thread that has stopped has left its error among the answers.
            let _ = ask.send(self.asked.drain(..).collect());
        }
    }

    fn take(&mut self, index: u64) -> Result<Chunk, Error> {
        loop {
            if let Some(chunk) = self.made.remove(&index) {
                return Ok(chunk);
            }
            if !self.asked.is_empty() {
                self.send();
            }
            let chunk = match (&mut self.origin, self.asked.pop_front()) {
                (Origin::Here(fill), Some(mut chunk)) => fill(&mut chunk).map(|()| chunk)?,
                (Origin::Tape(reel), Some(mut chunk)) => {
                    reel.fill(&mut chunk);
                    chunk
                }
                (Origin::Thread(_, answers), _) => {
                    let batch = answers.recv().expect("the thread answers until it fails")?;
                    self.made.extend(batch.into_iter().map(|chunk| (chunk.index, chunk)));
                    continue;
                }
                (_, None) => unreachable!("the chunk was asked for"),
            };
            self.made.insert(chunk.index, chunk);
        }
    }
}
