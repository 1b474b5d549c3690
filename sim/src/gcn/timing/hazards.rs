//! The delays between instructions of one wave, as writes and reads of scoreboard slots.
//!
//! A write sets a slot to the instruction's issue time plus a delay. A read holds its instruction back until
//! the slot's time plus another delay.

use smallvec::SmallVec;

use super::Costs;
use crate::gcn::{AluCounter, Bank, Class, Delay, Inst, Opcode, Reg, Value};

const SCALARS: usize = Reg::SCALARS as usize;
const VECTORS: usize = 512;

/// An event whose time the scoreboard keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// The vector ALU wrote this VGPR; AGPRs follow the VGPRs.
    Vector(usize),
    /// A memory instruction read this VGPR.
    Operand(usize),
    /// The scalar ALU wrote this scalar register.
    ByScalar(usize),
    /// The vector ALU wrote this scalar register.
    ByVector(usize),
    AnyByScalar,
    /// The vector ALU wrote a scalar register that holds up every scalar instruction.
    AnyByVector,
    AnyVector,
}

impl Slot {
    pub const COUNT: usize = 2 * VECTORS + 2 * SCALARS + 3;

    pub fn index(self) -> usize {
        match self {
            Slot::Vector(n) => n,
            Slot::Operand(n) => VECTORS + n,
            Slot::ByScalar(n) => 2 * VECTORS + n,
            Slot::ByVector(n) => 2 * VECTORS + SCALARS + n,
            Slot::AnyByScalar => Slot::COUNT - 3,
            Slot::AnyByVector => Slot::COUNT - 2,
            Slot::AnyVector => Slot::COUNT - 1,
        }
    }

    pub fn is_exec(self) -> bool {
        matches!(self, Slot::ByScalar(n) | Slot::ByVector(n) if Reg::EXEC.numbers().contains(&n))
    }

    /// Whether a stall on it counts as [`Stall::Mask`](crate::Stall::Mask).
    pub fn is_mask(self) -> bool {
        match self {
            Slot::ByScalar(n) => [Reg::EXEC, Reg::VCC, Reg::SCC].iter().any(|reg| reg.numbers().contains(&n)),
            _ => matches!(self, Slot::ByVector(_) | Slot::AnyByVector),
        }
    }
}

pub(super) type Delays = SmallVec<[(Slot, u32); 6]>;

/// The slots that one instruction reads and writes.
#[derive(Default)]
pub(super) struct Hazards {
    pub reads: Delays,
    /// Reads that stall the unit after issue, and every other wave with it.
    pub late_reads: Delays,
    pub writes: Delays,
}

fn scalars(regs: &[Reg]) -> impl Iterator<Item = usize> {
    regs.iter().filter(|reg| reg.bank == Bank::Scalar).flat_map(|reg| reg.numbers())
}

fn vectors(regs: &[Reg]) -> impl Iterator<Item = usize> {
    regs.iter().filter(|reg| reg.bank != Bank::Scalar).flat_map(|reg| {
        reg.numbers().map(|n| if reg.bank == Bank::Accumulator { n + VECTORS / 2 } else { n } % VECTORS)
    })
}

pub(super) fn is_vector_alu(inst: &Inst) -> bool {
    matches!(inst.class(), Class::Vector(_) | Class::Lane | Class::Matrix { .. })
}

impl Hazards {
    /// Those of an instruction that is not skipped. `awaited` is what `s_delay_alu` makes it wait for.
    pub fn of(inst: &Inst, awaited: &[&Inst], costs: &Costs) -> Hazards {
        let (mut hazards, p) = (Hazards::default(), &costs.p);
        match inst.class() {
            _ if is_vector_alu(inst) => hazards.vector_alu(inst, costs),
            Class::Scalar | Class::Mode => {
                // SCC is forwarded, so that a carry chain issues back to back.
                let scc = usize::from(Reg::SCC.first);
                hazards.read_scalars(
                    scalars(inst.reads()).filter(|&n| n != scc),
                    p.salu_latency,
                    p.valu_to_salu,
                );
                hazards.reads.push((Slot::AnyByVector, p.valu_to_salu));
                hazards.writes.extend(scalars(inst.writes()).map(|n| (Slot::ByScalar(n), 0)));
                hazards
                    .writes
                    .extend(scalars(inst.writes()).find(|&n| n != scc).map(|_| (Slot::AnyByScalar, 0)));
            }
            Class::Branch => hazards.read_scalars(scalars(inst.reads()), p.salu_to_branch, p.valu_to_branch),
            Class::ScalarMemory(_) => {
                hazards.read_scalars(scalars(inst.reads()), p.salu_to_vector, p.valu_to_salu)
            }
            Class::Lds(_) | Class::VectorMemory(_) | Class::Flat(_) => {
                hazards.read_scalars(scalars(inst.reads()), p.salu_to_vector, p.valu_to_memory);
                let delay = p.valu_to_memory.saturating_sub(p.valu_latency);
                match p.valu_blocks_memory {
                    1 => hazards.reads.push((Slot::AnyVector, delay)),
                    _ => hazards.reads.extend(vectors(inst.reads()).map(|n| (Slot::Vector(n), delay))),
                }
                if !matches!(inst.class(), Class::Lds(_)) {
                    if p.mask_blocks_memory == 1 {
                        let masks = [Slot::ByVector(Reg::VCC.first.into()), Slot::AnyByVector];
                        hazards.reads.extend(masks.map(|slot| (slot, p.valu_to_memory)));
                    }
                    hazards.writes.extend(vectors(inst.reads()).map(|n| (Slot::Operand(n), p.operand_read)));
                }
            }
            _ if inst.opcode() == Opcode::SWaitcntDepctr => hazards.wait_alu(inst, costs),
            _ => {}
        }
        for producer in awaited {
            hazards.reads.extend(vectors(producer.writes()).next().map(|n| (Slot::Vector(n), 0)));
        }
        hazards
    }

    /// Those of a vector instruction that is skipped, which needs only to know that EXEC is empty.
    pub fn of_skipped(inst: &Inst, costs: &Costs) -> Hazards {
        let mut hazards = Hazards::default();
        let exec = scalars(inst.reads()).filter(|n| Reg::EXEC.numbers().contains(n));
        hazards.read_scalars(exec, costs.p.salu_to_vector, costs.p.valu_to_branch);
        hazards
    }

    /// Once an `s_clause` has begun, its unit serves no other wave, even while this one waits.
    pub fn keep_unit(&mut self) {
        self.late_reads.append(&mut self.reads);
    }

    fn read_scalars(&mut self, numbers: impl Iterator<Item = usize>, after_scalar: u32, after_vector: u32) {
        let both = |n| [(Slot::ByScalar(n), after_scalar), (Slot::ByVector(n), after_vector)];
        self.reads.extend(numbers.flat_map(both));
    }

    fn vector_alu(&mut self, inst: &Inst, costs: &Costs) {
        let p = &costs.p;
        for n in scalars(inst.reads()) {
            let after_vector = match n {
                _ if Reg::EXEC.numbers().contains(&n) => p.cmpx_to_valu,
                // VCC is forwarded within the vector ALU.
                _ if Reg::VCC.numbers().contains(&n) => 0,
                _ => p.valu_latency,
            };
            self.read_scalars([n].into_iter(), p.salu_to_vector, after_vector);
        }
        self.reads.extend(vectors(inst.writes()).map(|n| (Slot::Operand(n), 0)));
        let operands = if p.stall_blocks == 1 { &mut self.late_reads } else { &mut self.reads };
        operands.extend(vectors(inst.reads()).map(|n| (Slot::Vector(n), 0)));

        let latency = costs.vector_latency(inst);
        let slowness = latency.saturating_sub(p.valu_latency);
        self.writes.extend(vectors(inst.writes()).map(|n| (Slot::Vector(n), latency)));
        self.writes.extend(scalars(inst.writes()).map(|n| (Slot::ByVector(n), slowness)));
        self.writes.push((Slot::AnyVector, latency));
        let is_sgpr = |n| !Reg::EXEC.numbers().contains(&n) && !Reg::VCC.numbers().contains(&n);
        // A carry-out to `null` still counts as a write of an SGPR.
        let discards = inst.operands().iter().take(2).any(|operand| operand.value == Value::Null);
        if discards || scalars(inst.writes()).any(|n| p.vcc_blocks_salu == 1 || is_sgpr(n)) {
            self.writes.push((Slot::AnyByVector, slowness));
        }
    }

    /// Each counter that it drains waits for one kind of write to land.
    fn wait_alu(&mut self, inst: &Inst, costs: &Costs) {
        let p = &costs.p;
        let counters = [
            (AluCounter::SaSdst, Slot::AnyByScalar, p.salu_to_vector),
            (AluCounter::VaVcc, Slot::ByVector(Reg::VCC.first.into()), p.valu_to_salu),
            (AluCounter::VaSdst, Slot::AnyByVector, p.valu_to_salu),
            (AluCounter::VaVdst, Slot::AnyVector, 0),
        ];
        let drained = counters.into_iter().filter(|&(counter, ..)| inst.drains(counter));
        self.reads.extend(drained.map(|(_, slot, delay)| (slot, delay)));
    }
}

/// For each instruction, the earlier ones that an `s_delay_alu` makes it wait for. Distances are counted in
/// the order of the text: after a taken branch the results have long arrived.
pub(super) fn delay_hints<'m>(insts: &[&'m Inst]) -> Vec<SmallVec<[&'m Inst; 2]>> {
    let mut awaited = vec![SmallVec::new(); insts.len()];
    let (mut alu, mut trans): (Vec<&Inst>, Vec<&Inst>) = (Vec::new(), Vec::new());
    // Each hint's code, and the instructions that it has yet to pass over.
    let mut hints: Vec<(usize, u8)> = Vec::new();
    for (&inst, awaited) in insts.iter().zip(&mut awaited) {
        if let Some(Delay { first, skip, second }) = inst.delay() {
            hints = vec![(first.into(), 0), (second.into(), skip)];
            continue;
        }
        hints.retain_mut(|(code, skip)| {
            awaited.extend(match (*code, *skip) {
                (1..=4, 0) => alu.iter().nth_back(*code - 1).copied(),
                (5..=7, 0) => trans.iter().nth_back(*code - 5).copied(),
                _ => None,
            });
            skip.checked_sub(1).map(|fewer| *skip = fewer).is_some()
        });
        match inst.class() {
            Class::Vector(crate::gcn::Rate::Trans) => trans.push(inst),
            _ if is_vector_alu(inst) => alu.push(inst),
            _ => {}
        }
    }
    awaited
}
