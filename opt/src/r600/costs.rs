//! Rough cycles for one wave, by which the passes weigh their choices.

use wavetune_sim::Machine;
use wavetune_sim::r600::ir::Inst;

/// The groups that an operation takes, once packed with its neighbours.
const GROUPS_PER_OP: f64 = 0.6;
/// The share of a wait that other waves do not fill.
const EXPOSED: f64 = 0.5;

pub(super) struct Costs {
    /// One ALU operation.
    pub op: f64,
    /// Starting a clause, or any other control-flow instruction.
    pub flow: f64,
    fetch: f64,
}

impl Costs {
    pub fn of(machine: &Machine) -> Costs {
        let cycles = |name| f64::from(machine.get(name).unwrap_or(0));
        Costs {
            op: GROUPS_PER_OP * cycles("alu.group") * cycles("alu.waves"),
            flow: EXPOSED * cycles("control.clause_switch"),
            fetch: EXPOSED * cycles("memory.l2.latency"),
        }
    }

    /// Straight-line code, with the clauses that it starts.
    pub fn straight(&self, insts: &[Inst]) -> f64 {
        let run = |run: &[Inst]| match run[0] {
            Inst::Alu(_) => self.flow + self.op * run.len() as f64,
            Inst::Fetch(_) => self.flow + self.fetch,
            Inst::Store(_) => self.flow * run.len() as f64,
        };
        insts.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)).map(run).sum()
    }
}
