//! Times the work in one clause, as it is executed.

use super::hierarchy::LINE_LOG2;
use super::tally::Clock;
use super::{Chip, simd::Units};
use crate::r600::exec::{Access, Observer};
use crate::r600::ir::{Fetch, Group, Lds, Store, StoreKind};
use crate::row::Row;
use crate::{LineNumber, Stall};

pub(super) struct Stopwatch<'s, 'c> {
    pub chip: &'s mut Chip<'c>,
    pub units: &'s mut Units,
    pub clock: &'s mut Clock,
    /// The groups, if it is an ALU clause.
    pub groups: &'s [Group],
    /// The line of the latest group or fetch.
    pub line: LineNumber,
    /// The cycles for which bank conflicts have held up the ALU.
    pub conflicts: u64,
    /// When all that has been fetched is there.
    pub fetched: u64,
}

impl Observer for Stopwatch<'_, '_> {
    fn group(&mut self, index: usize, lanes: u64) {
        let (group, Chip { p, tally, .. }) = (&self.groups[index], &mut *self.chip);
        let next = self.clock.now + u64::from(p.group * p.alternating);
        self.line = group[0].line;
        let text = || group.iter().map(|alu| alu.opcode.to_string()).collect::<Vec<_>>().join(" | ");
        tally.issue(self.clock, p.group.into(), self.line, lanes, &text);
        tally.wait(self.clock, next, Stall::Dependency, self.line);
        tally.counts.groups += 1;
        tally.counts.operations += group.len() as u64;
        tally.counts.active_lanes += u64::from(lanes.count_ones());
    }

    fn lds(&mut self, lds: Lds, addresses: &Row, lanes: u64) {
        let Chip { tally, footprints, .. } = &mut *self.chip;
        let passes = footprints.passes(addresses, lanes, 2, matches!(lds, Lds::Atomic { .. }));
        let cycles = u64::from(passes) - footprints.batches(lanes, 2).count() as u64;
        tally.wait(self.clock, self.clock.now + cycles, Stall::Lds, self.line);
        tally.counts.conflict_cycles += cycles;
        self.conflicts += cycles;
    }

    fn fetch(&mut self, fetch: &Fetch, access: Access<'_>) {
        let Chip { p, tally, memory, footprints, .. } = &mut *self.chip;
        self.line = fetch.line;
        tally.wait(self.clock, self.units.fetch, Stall::UnitBusy, self.line);
        // The cache looks up one line in a cycle.
        let mut lines = 0;
        let space = (fetch.space as u64) << (32 - LINE_LOG2);
        footprints.lines(access.addresses, access.lanes, |first, count| {
            for line in first..first + u32::from(count) {
                let ready = memory.read(self.units.simd, space | u64::from(line), self.clock.now + lines);
                (self.fetched, lines) = (self.fetched.max(ready), lines + 1);
            }
        });
        let cycles = lines.max(p.fetch_issue.into());
        tally.issue(self.clock, cycles, self.line, access.lanes, &|| fetch.to_string());
        self.units.fetch = self.clock.now;
        tally.counts.fetches += 1;
        tally.counts.fetch_cycles += cycles;
        tally.counts.active_lanes += u64::from(access.lanes.count_ones());
    }

    fn store(&mut self, store: &Store, access: Access<'_>, _: &[Row]) {
        let Chip { p, tally, memory, footprints, .. } = &mut *self.chip;
        tally.wait(self.clock, self.units.store, Stall::UnitBusy, store.line);
        let mut lines = 0;
        let mut write = |line: u32, atomics| {
            memory.write(line.into(), self.clock.now + lines, atomics);
            lines += 1;
        };
        if let StoreKind::Words(_) = store.kind {
            let each = |first, count| (first..first + u32::from(count)).for_each(|line| write(line, 0));
            footprints.lines(access.addresses, access.lanes, each);
        } else {
            footprints.colliding(access.addresses, access.lanes, write);
        }
        let cycles = lines.max(p.store_issue.into());
        tally.issue(self.clock, cycles, store.line, access.lanes, &|| "MEM_RAT".into());
        self.units.store = self.clock.now;
        tally.counts.stores += 1;
        tally.counts.store_cycles += cycles;
        tally.counts.active_lanes += u64::from(access.lanes.count_ones());
    }
}
