//! What an instruction reads and changes, and so which instructions must stay in order.

use wavetune_sim::r600::ir::{Alu, Inst, Op, Opcode, Reg, Space, Value};

/// A set of register channels: for each of X to W, a bit for each register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegSet([u128; 4]);

impl RegSet {
    pub fn contains(&self, reg: Reg) -> bool {
        self.0[usize::from(reg.channel())] >> reg.number() & 1 == 1
    }

    pub fn set(&mut self, reg: Reg, is_member: bool) {
        let bits = &mut self.0[usize::from(reg.channel())];
        *bits = *bits & !(1 << reg.number()) | u128::from(is_member) << reg.number();
    }

    /// Adds every register that an index from `base` might reach.
    fn add_array(&mut self, base: Reg) {
        self.0[usize::from(base.channel())] = u128::MAX;
    }

    /// Adds another set, and tells whether that added anything.
    pub fn add(&mut self, other: &RegSet) -> bool {
        let before = *self;
        (0..4).for_each(|channel| self.0[channel] |= other.0[channel]);
        *self != before
    }

    pub fn meets(&self, other: &RegSet) -> bool {
        let ([a, b, c, d], [w, x, y, z]) = (self.0, other.0);
        a & w | b & x | c & y | d & z != 0
    }
}

const PREDICATE: u8 = 1;
const ADDRESS: u8 = 2;
/// LDS, and the queue through which it answers.
const LDS: u8 = 4;
const GLOBAL: u8 = 8;

/// How a later instruction may be placed, relative to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Free,
    /// It overwrites a register that the earlier one reads, so it may share its group.
    NotBefore,
    After,
}

/// All that some instructions might read and write.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    pub reads: RegSet,
    pub writes: RegSet,
    /// State other than registers.
    uses: u8,
    changes: u8,
}

impl Effects {
    pub fn of(inst: &Inst) -> Effects {
        Effects::of_all(std::slice::from_ref(inst))
    }

    pub fn of_all(insts: &[Inst]) -> Effects {
        let mut effects = Effects::default();
        for inst in insts {
            inst.reads().into_iter().for_each(|reg| effects.reads.set(reg, true));
            inst.writes().for_each(|reg| effects.writes.set(reg, true));
            match inst {
                Inst::Alu(alu) => effects.add_state(alu),
                Inst::Fetch(fetch) if fetch.space == Space::Global => effects.uses |= GLOBAL,
                Inst::Fetch(_) => {}
                Inst::Store(_) => effects.changes |= GLOBAL,
            }
        }
        effects
    }

    fn add_state(&mut self, alu: &Alu) {
        let only_if = |condition: bool, state: u8| if condition { state } else { 0 };
        self.uses |= only_if(alu.when.is_some(), PREDICATE);
        self.uses |= only_if(alu.indexed_bases().next().is_some(), ADDRESS);
        self.changes |= only_if(alu.sets_predicate, PREDICATE);
        self.changes |= match alu.opcode {
            Opcode::Compute(op) => only_if(op == Op::Mova, ADDRESS),
            Opcode::Lds(_) => LDS,
            Opcode::Barrier => LDS | GLOBAL,
        };
        for value in alu.values() {
            match value {
                Value::Indexed(base) => self.reads.add_array(base),
                Value::Queue => self.changes |= LDS,
                _ => {}
            }
        }
        if alu.indexed {
            self.writes.add_array(alu.dst);
        }
    }

    pub fn then(&self, later: &Effects) -> Order {
        let shares_state = self.changes & (later.uses | later.changes) | self.uses & later.changes != 0;
        if shares_state || self.writes.meets(&later.reads) || self.writes.meets(&later.writes) {
            Order::After
        } else if self.reads.meets(&later.writes) {
            Order::NotBefore
        } else {
            Order::Free
        }
    }
}

/// An instruction that only computes one named register from named sources, in every active lane.
pub fn pure(inst: &Inst) -> Option<(Op, &Alu)> {
    let alu = inst.alu().filter(|alu| alu.write && !alu.indexed && alu.when.is_none())?;
    let has_state = alu.values().any(|value| matches!(value, Value::Indexed(_) | Value::Queue));
    match alu.opcode {
        Opcode::Compute(op) if op != Op::Mova && !has_state => Some((op, alu)),
        _ => None,
    }
}

/// The destination and source of a move that changes no bit.
pub fn copied(inst: &Inst) -> Option<(Reg, Value)> {
    let (op, alu) = pure(inst)?;
    let source = alu.operands[0];
    let is_plain = !source.neg && !source.abs && !alu.clamp && alu.omod == 0;
    (op == Op::Mov && is_plain).then_some((alu.dst, source.value))
}
