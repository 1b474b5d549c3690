//! A function made ready to run.

use super::graph::{self, Node};
use crate::r600::Module;
use crate::r600::ir::*;
use crate::{Generation, InstId};

/// An operation, and the slot that its result goes to.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub alu: Alu,
    pub slot: u8,
}

/// An ALU group, less the operations whose results nothing reads.
pub(super) type Steps = Box<[Step]>;

pub(super) enum Routine<'a> {
    Clauses(Clauses<'a>),
    Graph(Vec<Node>),
}

pub(super) struct Clauses<'a> {
    pub program: &'a Program,
    pub first: InstId,
    /// The groups of each instruction that is an ALU clause.
    pub groups: Vec<Vec<Steps>>,
}

impl<'a> Routine<'a> {
    pub fn all(module: &'a Module) -> Vec<Routine<'a>> {
        let generation = module.target.generation();
        let prepare = |(first, function): (InstId, &'a Function)| match &function.body {
            Body::Graph(graph) => Routine::Graph(graph::lay_out(graph)),
            Body::Clauses(program) => {
                let groups = program.code.iter().map(|cf| clause(cf, generation)).collect();
                Routine::Clauses(Clauses { program, first, groups })
            }
        };
        module.numbered().map(prepare).collect()
    }
}

fn clause(cf: &Cf, generation: Generation) -> Vec<Steps> {
    let Cf::Alu { groups, .. } = cf else { return Vec::new() };
    let prepare = |(index, group): (usize, &Group)| {
        let next = groups.get(index + 1).map_or(&[][..], |next| next);
        let is_read = |slot| next.iter().flat_map(Alu::values).any(|value| value == Value::Previous(slot));
        // Cayman repeats a multiply or a transcendental in every slot, and keeps one result.
        let is_spare = |Step { alu, slot }: &Step| {
            let is_plain = alu.values().all(|value| !matches!(value, Value::Queue | Value::Indexed(_)));
            alu.opcode.slots() == Slots::Trans && is_plain && !alu.write && !is_read(*slot)
        };
        let slots = slots(group, generation).expect("a module's groups are checked");
        group
            .iter()
            .zip(slots)
            .map(|(&alu, slot)| Step { alu, slot })
            .filter(|step| !is_spare(step))
            .collect()
    };
    groups.iter().enumerate().map(prepare).collect()
}
