//! Records what one lane of one wave reads and writes, an instruction at a time.

use super::executor::{Executor, TURN, Workgroup};
use super::observer::{Addresses, Observer, Space};
use super::step::Stop;
use super::wave::{RowId, Wave};
use crate::gcn::{Bank, Class, Inst, Opcode, Reg};
use crate::{InstId, LineNumber};

/// The most instructions that a history holds.
const MAX_EVENTS: usize = 1 << 18;

/// A lane of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneId {
    /// The workgroup's id.
    pub group: [u32; 3],
    /// The wave's index in it.
    pub wave: u32,
    /// The lane's in that.
    pub lane: u32,
}

/// One execution of an instruction, as one lane saw it.
#[derive(Clone, Debug)]
pub struct Event {
    /// The instruction's line.
    pub line: LineNumber,
    /// Its opcode.
    pub opcode: Opcode,
    /// Single registers, with their values before it. Of a mask that a vector instruction reads, the lane's bit.
    pub reads: Vec<(Reg, u32)>,
    /// The same after it. An inactive lane writes no vector register.
    pub writes: Vec<(Reg, u32)>,
    /// Whether it was taken, if it is a conditional branch.
    pub taken: Option<bool>,
    /// The global memory that the lane accessed.
    pub addresses: Option<std::ops::Range<u64>>,
}

#[derive(Default)]
struct OneStep {
    lane: usize,
    has_run: bool,
    taken: Option<bool>,
    addresses: Option<std::ops::Range<u64>>,
}

impl Observer for OneStep {
    fn steps_singly(&self) -> bool {
        true
    }

    fn pauses(&self) -> bool {
        self.has_run
    }

    fn instruction(&mut self, _: InstId, _: u64) {
        self.has_run = true;
    }

    fn branch(&mut self, taken: bool) {
        self.taken = Some(taken);
    }

    fn access(&mut self, space: Space, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        if space == Space::Global && lanes >> self.lane & 1 != 0 {
            let start = addresses.of_lane(self.lane, bytes);
            self.addresses = Some(start..start + u64::from(bytes));
        }
    }
}

impl Executor<'_> {
    /// Runs the lane's workgroup alone, until the wave ends or faults, or the history is full.
    pub fn history(&mut self, of: LaneId) -> Vec<Event> {
        let mut events = Vec::new();
        let index = (0..self.geometry.group_count()).find(|&index| self.geometry.group_id(index) == of.group);
        let Some(mut group) = index.map(|index| self.start_group(index)) else { return events };
        loop {
            let before = self.totals.instructions;
            for wave in 0..group.wave_count() {
                let goes_on = match wave == of.wave as usize {
                    true => self.record_turn(&mut group, of, &mut events),
                    false => self.advance(&mut group, wave, TURN, &mut ()).is_ok(),
                };
                if !goes_on {
                    return events;
                }
            }
            if self.totals.instructions == before {
                return events;
            }
        }
    }

    /// Says whether there is more to record.
    fn record_turn(&mut self, group: &mut Workgroup, of: LaneId, events: &mut Vec<Event>) -> bool {
        let (index, lane, insts) = (of.wave as usize, of.lane as usize, self.insts);
        while events.len() < MAX_EVENTS {
            let wave = &group.waves[index];
            let Some(placed) = insts.get(wave.pc) else { break };
            let (inst, is_active) = (placed.inst, wave.exec() >> lane & 1 != 0);
            let (reads, mut step) = (reads(wave, inst, lane), OneStep { lane, ..OneStep::default() });
            let Ok(stop) = self.advance(group, index, TURN, &mut step) else { break };
            if step.has_run {
                let is_written =
                    |reg: &Reg| is_active || reg.bank == Bank::Scalar || inst.class() == Class::Lane;
                let writes =
                    values(&group.waves[index], inst.writes().iter().copied().filter(is_written), lane);
                let (taken, addresses) = (inst.condition().and(step.taken), step.addresses);
                events.push(Event {
                    line: placed.line,
                    opcode: inst.opcode(),
                    reads,
                    writes,
                    taken,
                    addresses,
                });
            }
            if stop != Stop::Paused || group.has_polled(index) {
                return stop != Stop::Ended;
            }
        }
        false
    }
}

fn reads(wave: &Wave, inst: &Inst, lane: usize) -> Vec<(Reg, u32)> {
    let mask = inst.mask_source();
    let is_exec = |reg: &Reg| reg.bank == Bank::Scalar && reg.first == Reg::EXEC.first;
    let data =
        inst.reads().iter().copied().filter(|reg| Some(*reg) != mask && (inst.is_salu() || !is_exec(reg)));
    let bit = mask.and_then(|mask| values(wave, [mask].into_iter(), lane).get(lane / 32).copied());
    let mut reads = values(wave, data, lane);
    reads.extend(bit.map(|(reg, word)| (reg, word >> (lane % 32) & 1)));
    reads
}

fn values(wave: &Wave, regs: impl Iterator<Item = Reg>, lane: usize) -> Vec<(Reg, u32)> {
    let words = regs
        .flat_map(|reg| (reg.first..reg.first + reg.count).map(move |first| Reg { first, count: 1, ..reg }));
    let value = |reg: Reg| match reg.bank {
        Bank::Scalar => wave.scalars.get(usize::from(reg.first)).copied(),
        _ => wave.rows.get(RowId::of(reg).index()).map(|row| row[lane]),
    };
    words.filter_map(|reg| Some((reg, value(reg)?))).collect()
}
