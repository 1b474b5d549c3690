//! `align`: starts each long run of 8-byte vector instructions on an 8-byte boundary.
//!
//! On CDNA2 and later, an instruction that straddles two fetch blocks stalls, and deleting one 4-byte branch
//! makes every fourth instruction of such a run do so. The assembler pads with one `s_nop` if it has to, so the run
//! stays aligned whatever is added before it. A loop's own alignment moves with its header.

use crate::gcn::context::Context;
use crate::gcn::ir::{Function, Item, Point};
use crate::{Param, Verdict};

const BYTES: u32 = 8;

pub(super) fn run(function: &mut Function<'_>, context: &mut Context<'_, '_>) {
    // Only a kernel's address is known. Untouched, its runs lie where the input had them, and padding one moves
    // the code after it, which may be the code that runs.
    let is_settled = !function.is_changed();
    if is_settled && !(function.is_kernel && context.setting.has_profile()) {
        return;
    }
    let shortest = context.setting.whole(Param::AlignRun).max(1) as usize;
    let (mut starts, mut address) = (Vec::new(), 0u64);
    for block in function.layout() {
        let items: Vec<_> = function[block].all_items().zip(0..).collect();
        let is_code = |(item, _): &(&Item<'_>, usize)| item.size() > 0 || item.alignment().is_some();
        let items: Vec<_> = items.into_iter().filter(is_code).collect();
        let mut is_aligned = false;
        for run in items.chunk_by(|a, b| is_wide(a.0) && is_wide(b.0)) {
            let (first, index) = run[0];
            let is_sure = is_aligned || is_settled && starts.is_empty() && address % u64::from(BYTES) == 0;
            if is_wide(first)
                && run.len() >= shortest
                && !is_sure
                && context.planned(first.origin()) != Some(false)
            {
                starts.push((Point { block, index }, first.origin(), run.len()));
            }
            is_aligned = first.alignment().is_some_and(|bytes| bytes >= BYTES);
            address = address.next_multiple_of(first.alignment().unwrap_or(1).into())
                + first.size() * run.len() as u64;
        }
    }
    for &(_, origin, length) in &starts {
        context.record(origin, Verdict::Rewritten, format!("{length} instructions of 8 bytes follow"));
    }
    starts.into_iter().rev().for_each(|(point, origin, _)| function.align(point, origin, BYTES));
}

fn is_wide(item: &Item<'_>) -> bool {
    item.size() == u64::from(BYTES) && !item.is_inline_asm() && item.inst().is_some_and(|inst| inst.is_valu())
}
