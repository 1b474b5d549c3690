//! Where the replay's cycles went.

use std::ops::Range;

use super::calendar::EPOCH;
use super::costs::Unit;
use super::program::Program;
use crate::timing::{Timeline, Track};
use crate::{Cycles, LineTiming, Stall, Stalls};

#[derive(Default)]
pub(super) struct Tally<'a> {
    /// The waves' lives, summed. What is not a stall is issue.
    pub wave_cycles: u64,
    pub stalls: Stalls,
    pub instructions: u64,
    /// Those of each place in a processor's order of waves, if that is wanted.
    pub by_age: Vec<u64>,
    /// The turns taken on each [`Unit`].
    pub turns: [u64; Unit::COUNT],
    pub lds_cycles: u64,
    pub cache_cycles: u64,
    /// Every instruction's share, if that is wanted.
    pub lines: Vec<LineTiming>,
    pub timeline: Option<Timeline<'a>>,
    /// The time of every issue, if that is wanted.
    pub issues: Option<Vec<Cycles>>,
}

impl Tally<'_> {
    /// Whether a wave's single issues and stalls are wanted.
    pub fn wants_detail(&self, track: Option<Track>) -> bool {
        !self.lines.is_empty() || track.is_some() || self.issues.is_some()
    }

    #[inline(always)]
    pub fn detail_stall(&mut self, track: &Option<Track>, inst: u32, cycles: Range<u64>, cause: Stall) {
        if let Some(line) = self.lines.get_mut(inst as usize) {
            line.stalls.add(cause, cycles.end - cycles.start);
        }
        if let Some(track) = *track {
            self.show_stall(track, cycles, cause);
        }
    }

    #[inline(always)]
    pub fn detail_issue(
        &mut self,
        track: &Option<Track>,
        inst: u32,
        cycles: Range<u64>,
        program: &Program<'_>,
    ) {
        if let Some(line) = self.lines.get_mut(inst as usize) {
            line.issue.0 += cycles.end - cycles.start;
        }
        if self.issues.is_some() || track.is_some() {
            self.show_issue(*track, inst, cycles, program);
        }
    }

    #[cold]
    fn show_stall(&mut self, track: Track, cycles: Range<u64>, cause: Stall) {
        if let Some(timeline) = &mut self.timeline {
            timeline.stall(track, cycles.start - EPOCH..cycles.end - EPOCH, cause);
        }
    }

    #[cold]
    fn show_issue(&mut self, track: Option<Track>, inst: u32, cycles: Range<u64>, program: &Program<'_>) {
        if let Some(issues) = &mut self.issues {
            issues.push(Cycles(cycles.start));
        }
        if let (Some(timeline), Some(track)) = (&mut self.timeline, track) {
            let source = &program.sources[inst as usize];
            timeline.instruction(track, cycles.start - EPOCH..cycles.end - EPOCH, source.inst, source.line);
        }
    }
}
