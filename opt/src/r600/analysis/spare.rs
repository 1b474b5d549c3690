//! The registers that the passes may use for themselves.

use wavetune_sim::r600::ir::{Exit, Graph, Reg};

use super::Effects;

/// Channels that no instruction touches: those of the kernel's registers, then those of one more.
pub fn spare_registers(graph: &Graph, registers: u32) -> [Reg; 2] {
    let Effects { reads: mut used, writes, .. } = Effects::of_all(&graph.insts().collect::<Vec<_>>());
    used.add(&writes);
    for block in &graph.blocks {
        if let Exit::Branch { condition, .. } = block.exit {
            used.set(condition, true);
        }
    }
    // LLVM fills W and X first, so the slots of Y and Z are the most often free.
    let channels = [1, 2, 3, 0].map(|channel| (0..registers as u8).map(move |n| Reg::new(n, channel)));
    let mut free = channels.into_iter().flatten().filter(|&reg| !used.contains(reg));
    [1, 2].map(|channel| free.next().unwrap_or(Reg::new(registers as u8, channel)))
}
