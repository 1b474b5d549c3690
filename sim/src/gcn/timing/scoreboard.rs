//! Compiles hazards into the few scoreboard accesses that can ever stall a wave.

use std::ops::Range;

use super::hazards::{Hazards, Slot};

const NEVER: i64 = i64::MIN / 2;

/// A read or write of a wave's scoreboard, whose entries are times doubled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub entry: u32,
    /// The delay doubled. A read has 1 added if its stall is a mask stall, so one maximum finds both.
    pub delay: u32,
}

/// Where one instruction's reads, late reads and writes lie in the list of edges.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edges {
    pub first: u32,
    pub reads: u16,
    pub late_reads: u16,
    pub writes: u16,
}

impl Edges {
    #[inline(always)]
    pub fn reads(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.reads)
    }

    #[inline(always)]
    pub fn late_reads(self) -> Range<usize> {
        self.reads().end..self.reads().end + usize::from(self.late_reads)
    }

    #[inline(always)]
    pub fn writes(self) -> Range<usize> {
        self.late_reads().end..self.late_reads().end + usize::from(self.writes)
    }
}

/// The entries that may still hold up a wave that has paused, with their values.
pub(super) type Unsettled = Vec<(u32, u64)>;

/// The scoreboard of the wave that is being replayed. One for each wave would not stay in the host's cache, so all
/// share it. Each adds `offset` to its times, which puts what the others left in its past.
pub(super) struct Scoreboard {
    entries: Vec<u64>,
    offset: u64,
    /// No entry is greater.
    latest: u64,
    /// The longest delay of any read.
    reach: u64,
}

impl Scoreboard {
    pub fn new(dependencies: &Dependencies) -> Scoreboard {
        let reads = dependencies
            .by_inst
            .as_flattened()
            .iter()
            .flat_map(|edges| edges.reads().chain(edges.late_reads()));
        let reach = reads.map(|read| dependencies.edges[read].delay).max().unwrap_or(0).into();
        Scoreboard { entries: vec![0; dependencies.size], offset: 0, latest: 0, reach }
    }

    /// Turns to a wave that goes on at `time`.
    #[inline(always)]
    pub fn resume(&mut self, time: u64, unsettled: &mut Unsettled) {
        self.offset = (self.latest + 2 * self.reach).wrapping_sub(2 * time);
        for (entry, value) in unsettled.drain(..) {
            self.set(entry, value);
        }
    }

    #[inline(always)]
    pub fn pause(&self, time: u64, unsettled: &mut Unsettled) {
        let settled = (2 * time).wrapping_add(self.offset) - self.reach;
        if self.latest > settled {
            let entries = (0..).zip(&self.entries).filter(|&(_, &value)| value > settled);
            unsettled.extend(entries.map(|(entry, value)| (entry, value.wrapping_sub(self.offset))));
        }
    }

    /// The latest time of some reads, doubled, and no earlier than `time`.
    #[inline(always)]
    pub fn read(&self, reads: &[Edge], time: u64) -> u64 {
        let mut latest = (2 * time).wrapping_add(self.offset);
        for edge in reads {
            latest = latest.max(self.entries[edge.entry as usize] + u64::from(edge.delay));
        }
        latest.wrapping_sub(self.offset)
    }

    #[inline(always)]
    pub fn write(&mut self, writes: &[Edge], time: u64) {
        writes.iter().for_each(|edge| self.set(edge.entry, 2 * time + u64::from(edge.delay)));
    }

    #[inline(always)]
    fn set(&mut self, entry: u32, value: u64) {
        let value = value.wrapping_add(self.offset);
        (self.entries[entry as usize], self.latest) = (value, self.latest.max(value));
    }
}

/// One instruction, as far as the scoreboard is concerned.
pub(super) struct Accesses {
    /// Whether control may arrive from anywhere but the instruction before.
    pub starts_block: bool,
    /// The fewest cycles until the next instruction.
    pub least_hold: u32,
    /// With some lane active, and with none if that differs.
    pub active: Hazards,
    pub skipped: Option<Hazards>,
}

/// The edges of a module.
pub(super) struct Dependencies {
    pub edges: Vec<Edge>,
    /// The entries that a wave needs.
    pub size: usize,
    /// Per instruction: with no lane active, then with some.
    pub by_inst: Vec<[Edges; 2]>,
}

impl Dependencies {
    pub fn new(mut insts: Vec<Accesses>) -> Dependencies {
        drop_idle_reads(&mut insts);
        let mut entries = vec![None; Slot::COUNT];
        let mut board = Dependencies { edges: Vec::new(), size: 0, by_inst: Vec::new() };
        for hazards in insts.iter().flat_map(|inst| inst.skipped.iter().chain([&inst.active])) {
            for (slot, _) in hazards.reads.iter().chain(&hazards.late_reads) {
                entries[slot.index()].get_or_insert_with(|| {
                    board.size += 1;
                    board.size as u32 - 1
                });
            }
        }
        for inst in &insts {
            let active = board.add(&inst.active, &entries);
            let empty = inst.skipped.as_ref().map_or(active, |hazards| board.add(hazards, &entries));
            board.by_inst.push([empty, active]);
        }
        board
    }

    fn add(&mut self, hazards: &Hazards, entries: &[Option<u32>]) -> Edges {
        let first = self.edges.len() as u32;
        let mut add = |delays: &[(Slot, u32)], is_read: bool| {
            let before = self.edges.len();
            self.edges.extend(delays.iter().filter_map(|&(slot, delay)| {
                Some(Edge {
                    entry: entries[slot.index()]?,
                    delay: 2 * delay + u32::from(is_read && slot.is_mask()),
                })
            }));
            (self.edges.len() - before) as u16
        };
        let (reads, late_reads) = (add(&hazards.reads, true), add(&hazards.late_reads, true));
        Edges { first, reads, late_reads, writes: add(&hazards.writes, false) }
    }
}

/// Drops each read whose slot must be ready by the time the wave gets there. Most are.
fn drop_idle_reads(insts: &mut [Accesses]) {
    // How far each slot's time can lie beyond the start of a block.
    let mut at_start = vec![NEVER; Slot::COUNT];
    for inst in insts.iter() {
        for &(slot, delay) in &inst.active.writes {
            let beyond = i64::from(delay) - i64::from(inst.least_hold);
            at_start[slot.index()] = at_start[slot.index()].max(beyond);
        }
    }
    // The latest time of each slot in the block that last touched it, on a clock that never stalls.
    let mut latest = vec![(usize::MAX, 0); Slot::COUNT];
    let (mut block, mut clock) = (0, 0);
    for (index, inst) in insts.iter_mut().enumerate() {
        if inst.starts_block {
            (block, clock) = (index, 0);
        }
        let bound = |latest: &[(usize, i64)], slot: Slot| match latest[slot.index()] {
            (touched, time) if touched == block => time,
            _ => at_start[slot.index()],
        };
        for hazards in inst.skipped.iter_mut().chain([&mut inst.active]) {
            for reads in [&mut hazards.reads, &mut hazards.late_reads] {
                reads.retain(|&mut (slot, delay)| bound(&latest, slot) + i64::from(delay) > clock);
            }
        }
        // EXEC is read even by a skipped instruction, so that wait has certainly happened.
        for &(slot, delay) in inst.active.reads.iter().filter(|read| read.0.is_exec()) {
            latest[slot.index()] = (block, bound(&latest, slot).min(clock - i64::from(delay)));
        }
        for &(slot, delay) in &inst.active.writes {
            latest[slot.index()] = (block, bound(&latest, slot).max(clock + i64::from(delay)));
        }
        clock += i64::from(inst.least_hold);
    }
}
