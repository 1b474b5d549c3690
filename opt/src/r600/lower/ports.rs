//! The read ports of a group (R700 ISA guide, section 4.7).
//!
//! Sources are read in three cycles, and in each cycle one register for each channel. An operation's bank
//! swizzle says in which cycle it reads each source.

use smallvec::SmallVec;
use wavetune_sim::r600::ir::{Alu, T_SLOT, Value};

/// The cycle of each source, by swizzle.
const VECTOR_CYCLES: &[[usize; 3]] = &[[0, 1, 2], [0, 2, 1], [1, 2, 0], [1, 0, 2], [2, 0, 1], [2, 1, 0]];
const T_CYCLES: &[[usize; 3]] = &[[2, 1, 0], [1, 2, 2], [2, 1, 2], [2, 2, 1]];
/// A group reads this many halves (XY or ZW) of constants, and T this many constants of any kind.
const MAX_HALVES: usize = 2;
const MAX_T_CONSTANTS: usize = 2;

/// What each channel's port reads in each cycle.
type Ports = [[Option<Value>; 4]; 3];

/// Sets the swizzles, if there are any under which the group can read its sources.
pub fn assign(group: &mut [(Alu, u8)]) -> bool {
    let half = |value| if let Value::Constant(word) = value { Some(word / 2) } else { None };
    let mut halves: SmallVec<[u16; 8]> =
        group.iter().flat_map(|(alu, _)| alu.values()).filter_map(half).collect();
    halves.sort_unstable();
    halves.dedup();
    halves.len() <= MAX_HALVES && search(group, Ports::default())
}

fn search(group: &mut [(Alu, u8)], ports: Ports) -> bool {
    let Some(((alu, slot), rest)) = group.split_first_mut() else { return true };
    let is_t = *slot == T_SLOT;
    let mut tried = SmallVec::<[Ports; 6]>::new();
    for (swizzle, cycles) in if is_t { T_CYCLES } else { VECTOR_CYCLES }.iter().enumerate() {
        let Some(ports) = reserve(alu, is_t, cycles, ports).filter(|ports| !tried.contains(ports)) else {
            continue;
        };
        if search(rest, ports) {
            alu.swizzle = swizzle as u8;
            return true;
        }
        tried.push(ports);
    }
    false
}

fn reserve(alu: &Alu, is_t: bool, cycles: &[usize; 3], mut ports: Ports) -> Option<Ports> {
    let is_constant =
        |value: &Value| matches!(value, Value::Constant(_) | Value::Inline(_) | Value::Literal(_));
    // T spends its first cycles on its constants.
    let busy = if is_t { alu.values().filter(is_constant).count() } else { 0 };
    if busy > MAX_T_CONSTANTS {
        return None;
    }
    for (value, &cycle) in alu.values().zip(cycles).filter(|(value, _)| !is_constant(value)) {
        let is_taken = match value {
            Value::Reg(reg) | Value::Indexed(reg) => {
                *ports[cycle][usize::from(reg.channel())].get_or_insert(value) != value
            }
            // The queue can be read only in the first cycle of a vector slot.
            Value::Queue => is_t || cycle != 0,
            _ => false,
        };
        if is_taken || cycle < busy {
            return None;
        }
    }
    Some(ports)
}
