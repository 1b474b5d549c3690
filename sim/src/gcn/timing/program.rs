//! All that the replay needs to know of each instruction, worked out once.

use super::banks;
use super::costs::{Costs, FETCH_BLOCK, Unit};
use super::counters::{Counter, Limits, RegisterSet, Source};
use super::hazards::{Hazards, delay_hints, is_vector_alu};
use super::scoreboard::{Accesses, Dependencies, Edges};
use crate::gcn::exec::Placed;
use crate::gcn::{Access, Class, Flow, Inst, Module, Opcode, Statement};

/// The bytes in a line of the instruction cache.
pub(super) const FETCH_LINE: u64 = 64;

/// What an instruction does beside taking its turn.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Kind {
    Plain,
    Branch { conditional: bool },
    Wait(Limits),
    Memory(Request),
    Barrier { signals: bool, waits: bool },
    Priority(u8),
    End,
}

/// Work on a cache, which has no address.
#[derive(Clone, Copy, Debug)]
pub(super) enum Upkeep {
    Invalidate,
    WriteBack,
}

/// How a memory instruction uses the memory system.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub access: Access,
    /// Where it is counted, unless it is a flat access that reaches LDS.
    pub counter: Counter,
    /// Whether it must see other compute units' stores, and so goes straight to L2.
    pub coherent: bool,
    /// The fewest cycles for which it takes the vector cache.
    pub transfer: u16,
    /// The same, if its lanes' addresses do not follow one another.
    pub scattered_transfer: u16,
    pub lds_latency: u32,
    pub upkeep: Option<Upkeep>,
}

/// One instruction, for one number of passes with an active lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Op {
    pub kind: Kind,
    pub unit: Option<Unit>,
    /// Whether it reaches into another fetch block than the instruction before, as it must to reach another line.
    pub new_block: bool,
    /// The cycles that it then waits for that block.
    pub straddle: u16,
    /// The turns for which it takes its unit.
    pub turns: u32,
    pub hold: u32,
    pub fetch_line: u32,
    pub edges: Edges,
    /// The registers that no outstanding load may write.
    pub uses: RegisterSet,
}

/// A module, ready to be timed.
pub(super) struct Program<'m> {
    pub sources: Vec<Source<'m>>,
    /// A table of every instruction for each number of active passes, from 0.
    pub tables: Vec<Vec<Op>>,
    pub dependencies: Dependencies,
    pub sets_priority: bool,
    /// How many of the instructions before each one work on lanes.
    pub vector_before: Vec<u32>,
    /// The same for those of [`Kind::Memory`].
    pub memory_before: Vec<u32>,
}

impl<'m> Program<'m> {
    /// `placed` gives the addresses; without it the instructions are packed from 0.
    pub fn new(module: &'m Module, placed: &[Placed<'_>], costs: &Costs, check_waits: bool) -> Program<'m> {
        let mut next = 0;
        let source = |(id, line, inst): (crate::InstId, &crate::gcn::Line, &'m Inst)| {
            let address = placed.get(id.0 as usize).map_or(next, |placed| placed.address);
            next = address + u64::from(inst.size());
            let loads = if check_waits { RegisterSet::loaded_by(inst) } else { RegisterSet::NONE };
            Source { inst, line: line.number(), address, loads }
        };
        let sources: Vec<_> = module.insts().map(source).collect();
        let dependencies = Dependencies::new(accesses(module, costs));
        let conflicts = banks::conflicts(sources.iter().map(|source| source.inst), costs);
        let table = |passes: u32| {
            let op = |index: usize| {
                let edges = dependencies.by_inst[index][passes.min(1) as usize];
                op(&sources[..=index], edges, conflicts[index], passes, costs)
            };
            (0..sources.len()).map(op).collect()
        };
        let tables: Vec<Vec<Op>> = (0..=costs.full_passes()).map(table).collect();
        let vector_before = counts_before(sources.iter().map(|source| works_on_lanes(source.inst)));
        let memory_before = counts_before(tables[1].iter().map(|op| matches!(op.kind, Kind::Memory(_))));
        Program {
            sets_priority: tables[1].iter().any(|op| matches!(op.kind, Kind::Priority(_))),
            sources,
            tables,
            dependencies,
            vector_before,
            memory_before,
        }
    }
}

fn counts_before(counted: impl Iterator<Item = bool>) -> Vec<u32> {
    let counts = counted.scan(0, |count, is_counted| {
        *count += u32::from(is_counted);
        Some(*count)
    });
    [0].into_iter().chain(counts).collect()
}

fn works_on_lanes(inst: &Inst) -> bool {
    use Class::{Flat, Lds, Matrix, Vector, VectorMemory};
    matches!(inst.class(), Vector(_) | Matrix { .. } | Lds(_) | VectorMemory(_) | Flat(_))
}

fn accesses(module: &Module, costs: &Costs) -> Vec<Accesses> {
    let mut hints = delay_hints(&module.insts().map(|(_, _, inst)| inst).collect::<Vec<_>>()).into_iter();
    let (mut all, mut starts_block) = (Vec::new(), true);
    // The instructions of a clause that are yet to come, and whether its first has.
    let (mut left_in_clause, mut is_locked) = (0, false);
    for line in module.lines() {
        starts_block |= matches!(line.statement(), Statement::Label(_));
        let Some(inst) = line.inst() else { continue };
        let mut active = Hazards::of(inst, &hints.next().unwrap_or_default(), costs);
        // Scalar loads issue apart from the scalar ALU, whose unit they share here.
        if is_locked
            && !matches!(inst.class(), Class::ScalarMemory(_))
            && costs.issue_of(inst, 1).unit.is_some()
        {
            active.keep_unit();
        }
        is_locked = left_in_clause > 1;
        left_in_clause = inst.clause_length().unwrap_or(left_in_clause.max(1) - 1);
        all.push(Accesses {
            starts_block,
            least_hold: costs.issue_of(inst, 0).hold,
            active,
            skipped: (is_vector_alu(inst) && costs.is_skippable(inst))
                .then(|| Hazards::of_skipped(inst, costs)),
        });
        starts_block = !matches!(inst.flow(), Flow::Next | Flow::Branch(..));
    }
    all
}

/// The last of these instructions.
fn op(sources: &[Source<'_>], edges: Edges, conflicts: u32, passes: u32, costs: &Costs) -> Op {
    let Source { inst, address, .. } = sources[sources.len() - 1];
    let issue = costs.issue_of(inst, passes);
    let conflicts = conflicts * issue.busy;
    let last_byte = address + u64::from(inst.size().max(1)) - 1;
    Op {
        kind: kind(inst, passes, costs),
        unit: issue.unit,
        new_block: address % FETCH_BLOCK == 0 || address / FETCH_BLOCK != last_byte / FETCH_BLOCK,
        straddle: costs.straddle(sources.iter().map(|source| source.inst), address) as u16,
        turns: (issue.busy + conflicts) / costs.turn(),
        hold: issue.hold + conflicts,
        fetch_line: (last_byte / FETCH_LINE) as u32,
        edges,
        uses: if passes == 0 && works_on_lanes(inst) {
            RegisterSet::NONE
        } else {
            RegisterSet::used_by(inst)
        },
    }
}

fn kind(inst: &Inst, passes: u32, costs: &Costs) -> Kind {
    let memory = |access| {
        let counter =
            Counter::of(inst).filter(|counter| Counter::TIMED.contains(counter)).unwrap_or(Counter::Load);
        let lanes = costs.target.wave().lanes() / costs.full_passes() * passes.max(1);
        let transfer = (lanes * inst.dwords() * 4).div_ceil(costs.p.vector_rate) as u16;
        let scattered_transfer = transfer.max(lanes.div_ceil(costs.p.vector_lanes) as u16);
        Kind::Memory(Request {
            access,
            counter,
            coherent: is_coherent(inst),
            transfer: if inst.dwords() > 1 { scattered_transfer } else { transfer },
            scattered_transfer,
            lds_latency: costs.lds_latency(inst),
            upkeep: (inst.class() == Class::Cache).then(|| upkeep(inst)),
        })
    };
    match inst.class() {
        Class::Branch => Kind::Branch { conditional: matches!(inst.flow(), Flow::Branch(..)) },
        Class::Wait => Kind::Wait(Limits::new(inst.wait().unwrap_or_default(), costs.target)),
        Class::ScalarMemory(access)
        | Class::Lds(access)
        | Class::VectorMemory(access)
        | Class::Flat(access) => memory(access),
        Class::Cache if inst.is_vmem() => memory(Access::Load),
        Class::Barrier => Kind::Barrier {
            signals: inst.opcode() != Opcode::SBarrierWait,
            waits: inst.opcode() != Opcode::SBarrierSignal,
        },
        Class::End => Kind::End,
        _ if inst.opcode() == Opcode::SSetprio => Kind::Priority(inst.immediate().unwrap_or(0) as u8 & 3),
        _ => Kind::Plain,
    }
}

fn upkeep(inst: &Inst) -> Upkeep {
    let writes_back = matches!(inst.opcode(), Opcode::BufferWbl2 | Opcode::GlobalWb | Opcode::GlobalWbinv);
    // Stores go straight to L2, so nothing is written back for readers that share it.
    let is_local = inst.modifier("scope").is_some_and(|scope| !scope.eq_ignore_ascii_case("scope_sys"));
    if writes_back && !is_local { Upkeep::WriteBack } else { Upkeep::Invalidate }
}

fn is_coherent(inst: &Inst) -> bool {
    inst.modifiers().iter().any(|modifier| match &*modifier.name {
        "glc" | "sc1" => true,
        "scope" => !modifier.value.eq_ignore_ascii_case("scope_cu"),
        _ => false,
    })
}
