//! Orders straight-line code into few clauses.
//!
//! The code runs in rounds of ALU operations, fetches and stores. A fetch or store goes in the first round
//! that it can. An ALU operation must be done by the last round that can have it, and until then fills
//! slots that would be empty.

use smallvec::SmallVec;
use wavetune_sim::Generation;
use wavetune_sim::r600::ir::{
    Alu, Cf, Inst, MAX_CLAUSE_WORDS, MAX_FETCHES, MAX_WINDOWS, Op, Opcode, StackOp, literals, windows,
};

use super::{group, pack};
use crate::r600::analysis::{Effects, Order};

/// Code is reordered among this many units at a time, since every pair of them is compared.
const WINDOW: usize = 384;
/// The steps of a round: ALU, fetch, store.
const STEPS: usize = 3;

/// Instructions that must share a clause, as the predicate, the address register and the LDS queue do not
/// outlive one.
pub struct Unit {
    pub insts: Vec<Inst>,
    pub effects: Effects,
}

impl Unit {
    pub fn new(insts: Vec<Inst>) -> Unit {
        Unit { effects: Effects::of_all(&insts), insts }
    }

    fn step(&self) -> usize {
        match self.insts[0] {
            Inst::Alu(_) => 0,
            Inst::Fetch(_) => 1,
            Inst::Store(_) => 2,
        }
    }

    fn sets_exec(&self) -> bool {
        self.insts[0].alu().is_some_and(|alu| alu.sets_exec)
    }
}

pub fn units(insts: &[Inst]) -> impl Iterator<Item = Unit> + '_ {
    let feeds = |inst: &Inst, next: &Inst| match (inst.alu().map(|alu| alu.opcode), next) {
        (Some(Opcode::Lds(lds)), _) => lds.returns(),
        (Some(Opcode::Compute(Op::Mova)), Inst::Alu(next)) => next.indexed_bases().next().is_some(),
        _ => false,
    };
    insts.chunk_by(feeds).map(|insts| Unit::new(insts.to_vec()))
}

/// The most of a clause that some operations can take, however they are packed.
#[derive(Clone, Default)]
pub struct Footprint {
    pub words: usize,
    pub windows: SmallVec<[u32; 4]>,
}

impl Footprint {
    pub fn of(insts: &[Inst], generation: Generation) -> Footprint {
        let ops = || insts.iter().filter_map(Inst::alu);
        let words = |alu: &Alu| group::width(alu, generation) + literals([alu]).len().div_ceil(2);
        Footprint { words: ops().map(words).sum(), windows: windows(ops()) }
    }

    /// Adds another, if the clause has room for it or is empty.
    fn admit(&mut self, other: Footprint) -> bool {
        let new: SmallVec<[u32; 4]> =
            other.windows.into_iter().filter(|one| !self.windows.contains(one)).collect();
        let fits =
            self.words + other.words <= MAX_CLAUSE_WORDS && self.windows.len() + new.len() <= MAX_WINDOWS;
        let admits = fits || self.words == 0;
        if admits {
            self.words += other.words;
            self.windows.extend(new);
        }
        admits
    }
}

/// Appends the clauses. A unit that sets the execute mask ends the last of them.
pub fn form(units: &[Unit], generation: Generation, code: &mut Vec<Cf>) {
    for units in units.chunks(WINDOW) {
        let mut schedule = Schedule::new(units, generation);
        for time in 0..=schedule.due.iter().copied().max().unwrap_or(0) {
            let due: Vec<_> =
                (0..units.len()).filter(|&i| schedule.due[i] == time && !schedule.is_done[i]).collect();
            if time % STEPS == 0 {
                schedule.alu_clauses(&due, time, code);
                continue;
            }
            let mut fetches = Vec::new();
            for index in due {
                schedule.is_done[index] = true;
                match units[index].insts[0] {
                    Inst::Fetch(fetch) => fetches.push(fetch),
                    Inst::Store(store) => code.push(Cf::Store(store)),
                    Inst::Alu(_) => unreachable!("ALU operations have a step of their own"),
                }
            }
            code.extend(fetches.chunks(MAX_FETCHES).map(|some| Cf::Fetch(some.to_vec())));
        }
    }
}

struct Schedule<'a> {
    units: &'a [Unit],
    generation: Generation,
    /// The units that each must not precede.
    needs: Vec<Vec<usize>>,
    /// The first and the last step, counted over all rounds, in which each may go.
    ready: Vec<usize>,
    due: Vec<usize>,
    is_done: Vec<bool>,
}

impl<'a> Schedule<'a> {
    fn new(units: &'a [Unit], generation: Generation) -> Schedule<'a> {
        let (mut needs, mut ready) = (vec![Vec::new(); units.len()], Vec::<usize>::new());
        for (index, unit) in units.iter().enumerate() {
            let mut time = 0;
            for (earlier, other) in units[..index].iter().enumerate() {
                let order = other.effects.then(&unit.effects);
                if order != Order::Free || unit.sets_exec() {
                    needs[index].push(earlier);
                    // A fetch's result arrives only when its clause ends.
                    time = time.max(ready[earlier] + usize::from(order == Order::After && other.step() == 1));
                }
            }
            ready.push(time + (unit.step() + STEPS - time % STEPS) % STEPS);
        }
        let last = ready.iter().copied().filter(|time| time % STEPS == 0).max().unwrap_or(0);
        let mut due: Vec<_> = ready.iter().map(|&time| if time % STEPS == 0 { last } else { time }).collect();
        for index in (0..units.len()).rev() {
            for &earlier in needs[index].iter().filter(|&&earlier| units[earlier].step() == 0) {
                due[earlier] = due[earlier].min(due[index] - due[index] % STEPS);
            }
        }
        Schedule { units, generation, needs, ready, due, is_done: vec![false; units.len()] }
    }

    fn alu_clauses(&mut self, mut due: &[usize], time: usize, code: &mut Vec<Cf>) {
        let (units, generation) = (self.units, self.generation);
        while !due.is_empty() {
            let mut footprint = Footprint::default();
            let mut admit = |&index: &usize| footprint.admit(Footprint::of(&units[index].insts, generation));
            let (now, later) = due.split_at(due.iter().take_while(|index| admit(index)).count());
            now.iter().for_each(|&index| self.is_done[index] = true);
            let mut fillers = Vec::new();
            for index in (0..units.len()).filter(|_| later.is_empty()) {
                let is_early = !self.is_done[index] && self.ready[index] <= time && self.due[index] > time;
                let is_single = units[index].insts.len() == 1 && !units[index].sets_exec();
                if is_early
                    && is_single
                    && self.needs[index].iter().all(|&need| self.is_done[need])
                    && admit(&index)
                {
                    self.is_done[index] = true;
                    fillers.push(index);
                }
            }
            let ops = |some: &[usize]| -> Vec<Alu> {
                some.iter().flat_map(|&index| &units[index].insts).filter_map(Inst::alu).copied().collect()
            };
            let (groups, is_packed) = pack::groups(&ops(now), &ops(&fillers), generation);
            fillers.into_iter().zip(is_packed).for_each(|(index, is_packed)| self.is_done[index] = is_packed);
            code.push(Cf::Alu { groups, stack: StackOp::None });
            due = later;
        }
    }
}
