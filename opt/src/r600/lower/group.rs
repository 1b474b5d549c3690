//! Decides whether operations can issue together, and gives each its slot.

use smallvec::SmallVec;
use wavetune_sim::Generation;
use wavetune_sim::r600::ir::{Alu, MAX_LITERALS, Opcode, Reg, Slots, T_SLOT, Value, literals, slots};

use super::ports;

/// The operations of a group with their slots, in slot order.
pub type Placed = SmallVec<[(Alu, u8); 5]>;

/// The slots that an operation fills. Cayman has no T, and spreads its work over the other four.
pub fn width(alu: &Alu, generation: Generation) -> usize {
    if generation == Generation::Cayman && alu.opcode.slots() == Slots::Trans { 4 } else { 1 }
}

/// The group of these operations, to follow `previous`. One operation always makes a group.
pub fn place(ops: &[Alu], previous: &Placed, generation: Generation) -> Option<Placed> {
    let is_alone = ops.len() == 1;
    // As in LLVM's output, a group's operations all depend on the predicate in the same way.
    let shares = |alu: &Alu| {
        alu.opcode.slots() != Slots::Alone && width(alu, generation) == 1 && alu.when == ops[0].when
    };
    if !is_alone && (!ops.iter().all(shares) || literals(ops).len() > MAX_LITERALS) {
        return None;
    }
    let mut ops: SmallVec<[Alu; 6]> = match ops[0] {
        alu if width(&alu, generation) > 1 => (0..4).map(|channel| spread(alu, channel)).collect(),
        _ => ops.into(),
    };
    if let Some(at) = ops.iter().position(|alu| !alu.write && alu.opcode.is_predicate()) {
        let is_free = |&channel: &u8| ops.iter().all(|alu| !alu.write || alu.dst.channel() != channel);
        ops[at].dst = Reg::new(0, (0..4).find(is_free).unwrap_or(0));
    }
    // Of two that want one channel's slot, the later goes to T.
    let is_vector =
        |alu: &Alu| alu.opcode.slots() == Slots::Vector || alu.opcode.is_predicate() || alu.indexed;
    ops.sort_by_key(|alu| !is_vector(alu));
    let mut placed: Placed = ops.iter().copied().zip(slots(&ops, generation)?).collect();
    if !is_alone && placed.iter().any(|(alu, slot)| *slot == T_SLOT && is_vector(alu)) {
        return None;
    }
    placed.sort_by_key(|&(_, slot)| slot);
    placed.iter_mut().for_each(|(alu, _)| forward(alu, previous));
    (ports::assign(&mut placed) || is_alone).then_some(placed)
}

fn spread(alu: Alu, channel: u8) -> Alu {
    let is_own = channel == alu.dst.channel();
    Alu {
        dst: Reg::new(alu.dst.number(), channel),
        write: alu.write && is_own,
        indexed: alu.indexed && is_own,
        ..alu
    }
}

/// Reads the previous group's results from PV and PS, which take no port.
fn forward(alu: &mut Alu, previous: &Placed) {
    let is_whole = |alu: &Alu| {
        matches!(alu.opcode, Opcode::Compute(_)) && alu.write && !alu.indexed && alu.when.is_none()
    };
    for operand in &mut alu.operands {
        let writer =
            previous.iter().find(|(writer, _)| is_whole(writer) && operand.value == Value::Reg(writer.dst));
        operand.value = writer.map_or(operand.value, |&(_, slot)| Value::Previous(slot));
    }
}
