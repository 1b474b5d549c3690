//! Where the cycles went.

use std::collections::BTreeMap;

use crate::timing::{Timeline, Track};
use crate::{LineNumber, LineTiming, Share, Stall, Stalls};

/// A wave's own time. Every cycle of its life is either issue or a stall.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub now: u64,
    pub track: Option<Track>,
}

/// What was executed, over all waves.
#[derive(Default)]
pub(super) struct Counts {
    pub alu_clauses: u64,
    pub groups: u64,
    pub operations: u64,
    pub fetch_clauses: u64,
    pub fetches: u64,
    pub stores: u64,
    pub flows: u64,
    /// Clauses and stores that were reached with no active lane.
    pub skipped: u64,
    pub conflict_cycles: u64,
    pub fetch_cycles: u64,
    pub store_cycles: u64,
    pub active_lanes: u64,
}

impl Counts {
    pub fn named(&self) -> Vec<(String, u64)> {
        let all = [
            ("ALU clauses", self.alu_clauses),
            ("ALU groups", self.groups),
            ("ALU operations", self.operations),
            ("fetch clauses", self.fetch_clauses),
            ("fetches", self.fetches),
            ("stores", self.stores),
            ("flow instructions", self.flows),
            ("skipped clauses", self.skipped),
        ];
        all.map(|(name, count)| (name.into(), count)).into()
    }

    pub fn lanes(&self) -> Share {
        Share { part: self.active_lanes, whole: 64 * (self.groups + self.fetches + self.stores) }
    }
}

#[derive(Default)]
pub(super) struct Tally<'a> {
    pub issue: u64,
    pub stalls: Stalls,
    pub counts: Counts,
    /// Each line's share, if that is wanted.
    pub lines: Option<BTreeMap<LineNumber, LineTiming>>,
    pub timeline: Option<Timeline<'a>>,
}

impl Tally<'_> {
    /// Whether a wave's single issues and stalls are wanted.
    #[inline(always)]
    pub fn wants_detail(&self, clock: &Clock) -> bool {
        self.lines.is_some() || clock.track.is_some()
    }

    /// Counts one execution of a line, which issues for `cycles`.
    #[inline(always)]
    pub fn issue(
        &mut self,
        clock: &mut Clock,
        cycles: u64,
        line: LineNumber,
        lanes: u64,
        text: &dyn Fn() -> String,
    ) {
        if self.wants_detail(clock) {
            self.detail_issue(*clock, cycles, line, lanes, text);
        }
        self.issue += cycles;
        clock.now += cycles;
    }

    /// Has a wave wait at a line, unless `until` has passed.
    #[inline(always)]
    pub fn wait(&mut self, clock: &mut Clock, until: u64, cause: Stall, line: LineNumber) {
        let until = until.max(clock.now);
        if self.wants_detail(clock) {
            self.detail_wait(*clock, until, cause, line);
        }
        self.stalls.add(cause, until - clock.now);
        clock.now = until;
    }

    #[inline(always)]
    pub fn delay(&mut self, clock: &mut Clock, cycles: u32, cause: Stall, line: LineNumber) {
        self.wait(clock, clock.now + u64::from(cycles), cause, line);
    }

    fn line(&mut self, line: LineNumber) -> Option<&mut LineTiming> {
        Some(self.lines.as_mut()?.entry(line).or_insert_with(|| LineTiming { line, ..LineTiming::default() }))
    }

    #[cold]
    fn detail_issue(
        &mut self,
        clock: Clock,
        cycles: u64,
        line: LineNumber,
        lanes: u64,
        text: &dyn Fn() -> String,
    ) {
        if let Some(timing) = self.line(line) {
            timing.executions += 1;
            timing.active_lanes += u64::from(lanes.count_ones());
            timing.issue.0 += cycles;
        }
        if let (Some(timeline), Some(track)) = (&mut self.timeline, clock.track) {
            timeline.instruction(track, clock.now..clock.now + cycles, text(), line);
        }
    }

    #[cold]
    fn detail_wait(&mut self, clock: Clock, until: u64, cause: Stall, line: LineNumber) {
        if let Some(timing) = self.line(line) {
            timing.stalls.add(cause, until - clock.now);
        }
        if let (Some(timeline), Some(track)) = (&mut self.timeline, clock.track) {
            timeline.stall(track, clock.now..until, cause);
        }
    }
}
