//! Resolves each operand to a row.

use hashbrown::HashMap;

use crate::Generation;
use crate::r600::ir::*;
use crate::row::RowOp;

/// Uniform sources beyond this many are spread over a row each time that they are read.
const MAX_UNIFORMS: usize = 1024;

/// The sets of rows that a source can be in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bank {
    Registers,
    Previous,
    Uniforms,
    /// Made just before the operation, at the source's position.
    Staged,
}

/// An operation, and where its sources and its result are.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub alu: Alu,
    pub slot: u8,
    pub sources: [(Bank, u16); 3],
    pub compute: Option<&'static RowOp>,
    /// Whether any source is staged.
    pub stages: bool,
    /// Whether it does anything but write a named register, or nothing, in the active lanes.
    pub is_special: bool,
}

/// An ALU group, less the operations whose results nothing reads.
pub(super) type Steps = Box<[Step]>;

#[derive(Default)]
pub(super) struct Clause {
    pub groups: Vec<Steps>,
    /// The groups that are barriers.
    pub barriers: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Resolver {
    pub uniforms: Vec<Source>,
    known: HashMap<Source, u16>,
    pub constant_words: usize,
}

impl Resolver {
    pub fn step(&mut self, alu: Alu, slot: u8) -> Step {
        let mut sources = [(Bank::Registers, 0); 3];
        for ((&source, found), position) in alu.sources().iter().zip(&mut sources).zip(0..) {
            *found = self.row(source).unwrap_or((Bank::Staged, position));
        }
        let compute = match alu.opcode {
            Opcode::Compute(op) => Some(op.compute()),
            Opcode::Lds(_) | Opcode::Barrier => None,
        };
        let has_modifier = alu.clamp || alu.omod != 0 || alu.indexed || alu.when.is_some();
        let has_effect = alu.sets_exec || alu.sets_predicate || alu.opcode.slots() == Slots::Alone;
        let stages = sources.iter().any(|source| source.0 == Bank::Staged);
        Step { alu, slot, sources, compute, stages, is_special: has_modifier || has_effect }
    }

    fn row(&mut self, source: Source) -> Option<(Bank, u16)> {
        if let Value::Constant(word) = source.value {
            self.constant_words = self.constant_words.max(usize::from(word) + 1);
        }
        match source.value {
            Value::Constant(_) | Value::Inline(_) | Value::Literal(_) => {
                if self.uniforms.len() < MAX_UNIFORMS && !self.known.contains_key(&source) {
                    self.known.insert(source, self.uniforms.len() as u16);
                    self.uniforms.push(source);
                }
                Some((Bank::Uniforms, *self.known.get(&source)?))
            }
            _ if source.neg || source.abs => None,
            Value::Reg(reg) => Some((Bank::Registers, reg.0)),
            Value::Previous(slot) => Some((Bank::Previous, slot.into())),
            Value::Indexed(_) | Value::Queue => None,
        }
    }

    pub fn clause(&mut self, cf: &Cf, generation: Generation) -> Clause {
        let Cf::Alu { groups, .. } = cf else { return Clause::default() };
        let prepare = |(index, group): (usize, &Group)| {
            let next = groups.get(index + 1).map_or(&[][..], |next| next);
            let is_read =
                |slot| next.iter().flat_map(Alu::values).any(|value| value == Value::Previous(slot));
            // Cayman repeats a multiply or a transcendental in every slot, and keeps one result.
            let is_spare = |Step { alu, slot, .. }: &Step| {
                let is_plain = alu.values().all(|value| !matches!(value, Value::Queue | Value::Indexed(_)));
                alu.opcode.slots() == Slots::Trans && is_plain && !alu.write && !is_read(*slot)
            };
            let slots = slots(group, generation).expect("a module's groups are checked");
            group
                .iter()
                .zip(slots)
                .map(|(&alu, slot)| self.step(alu, slot))
                .filter(|step| !is_spare(step))
                .collect()
        };
        let barriers =
            (0..groups.len()).filter(|&index| groups[index][0].opcode == Opcode::Barrier).collect();
        Clause { groups: groups.iter().enumerate().map(prepare).collect(), barriers }
    }
}
