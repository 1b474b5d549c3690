//! Removes the moves and comparisons that register allocation and threading leave behind.

use hashbrown::HashMap;
use wavetune_sim::r600::ir::{Block, Graph, Inst, Reg, Value};

use crate::r600::analysis::{Effects, copied, live_before, live_before_exit, live_out, pure};

/// The most sources other than registers that every slot can read.
const MAX_CONSTANTS: usize = 2;

pub fn run(graph: &mut Graph) {
    graph.blocks.iter_mut().for_each(read_through_moves);
    for (out, block) in live_out(graph).into_iter().zip(&mut graph.blocks) {
        let mut live = live_before_exit(block.exit, out);
        block.insts.reverse();
        block.insts.retain(|inst| {
            let is_dead = pure(inst).is_some_and(|(_, alu)| !live.contains(alu.dst));
            if is_dead || copied(inst).is_some_and(|(to, from)| from == Value::Reg(to)) {
                return false;
            }
            live = live_before(inst, live);
            true
        });
        block.insts.reverse();
    }
}

fn read_through_moves(block: &mut Block) {
    let mut copies: HashMap<Reg, Value> = HashMap::new();
    let is_constant = |value: &Value| !matches!(value, Value::Reg(_));
    for inst in &mut block.insts {
        if let Some((_, &(mut alu))) = pure(inst) {
            for index in 0..alu.opcode.arity() {
                if let Value::Reg(reg) = alu.operands[index].value
                    && let Some(&origin) = copies.get(&reg)
                    && (!is_constant(&origin) || alu.values().filter(is_constant).count() < MAX_CONSTANTS)
                {
                    alu.operands[index].value = origin;
                }
            }
            *inst = Inst::Alu(alu);
        }
        let writes = Effects::of(inst).writes;
        copies.retain(|&to, from| {
            !writes.contains(to) && !matches!(*from, Value::Reg(reg) if writes.contains(reg))
        });
        copies.extend(copied(inst));
    }
}
