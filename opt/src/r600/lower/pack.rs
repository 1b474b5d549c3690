//! Packs the operations of a clause into groups, by list scheduling.

use std::cmp::Reverse;

use wavetune_sim::Generation;
use wavetune_sim::r600::ir::{Alu, Group, Inst};

use super::group::{self, Placed};
use crate::r600::analysis::{Effects, Order};

/// Packs `ops`, and those `fillers` that fit in the slots left over. Tells which of the fillers did.
pub fn groups(ops: &[Alu], fillers: &[Alu], generation: Generation) -> (Vec<Group>, Vec<bool>) {
    let all = [ops, fillers].concat();
    let effects: Vec<_> = all.iter().map(|&alu| Effects::of(&Inst::Alu(alu))).collect();
    let mut needs = vec![Vec::new(); all.len()];
    for index in 0..all.len() {
        for earlier in 0..index {
            let order = effects[earlier].then(&effects[index]);
            if order != Order::Free || all[index].sets_exec {
                needs[index].push((earlier, usize::from(order == Order::After)));
            }
        }
    }
    let mut heights = vec![0; all.len()];
    for index in (0..ops.len()).rev() {
        needs[index]
            .iter()
            .for_each(|&(earlier, gap)| heights[earlier] = heights[earlier].max(heights[index] + gap));
    }
    let clause = Clause { ops: &all, required: ops.len(), needs, generation };
    let as_given: Vec<_> = (0..all.len()).collect();
    let mut longest_first = as_given.clone();
    longest_first.sort_by_key(|&index| Reverse(heights[index]));
    // LLVM chose the registers' channels for the order that it gave, which is sometimes the better one.
    let other = (longest_first != as_given).then(|| clause.pack(as_given));
    let first = clause.pack(longest_first);
    let (groups, times) = other.filter(|other| other.0.len() < first.0.len()).unwrap_or(first);
    (groups, times[ops.len()..].iter().map(Option::is_some).collect())
}

struct Clause<'a> {
    ops: &'a [Alu],
    required: usize,
    /// For each operation, those that it follows, and by how many groups.
    needs: Vec<Vec<(usize, usize)>>,
    generation: Generation,
}

impl Clause<'_> {
    /// Fills each group with the first operations that fit. Also returns the group of each operation.
    fn pack(&self, mut waiting: Vec<usize>) -> (Vec<Group>, Vec<Option<usize>>) {
        let (mut groups, mut times) = (Vec::new(), vec![None; self.ops.len()]);
        let mut previous = Placed::default();
        while waiting.iter().any(|&index| index < self.required) {
            let (now, mut members, mut placed) = (groups.len(), Vec::new(), Placed::default());
            let mut refused = vec![false; self.ops.len()];
            loop {
                let is_ready = |&index: &usize| {
                    let is_met = |&(earlier, gap): &(usize, usize)| {
                        times[earlier].is_some_and(|time| time + gap <= now)
                    };
                    !refused[index] && self.needs[index].iter().rev().all(is_met)
                };
                let Some(position) = waiting.iter().position(is_ready) else { break };
                let index = waiting[position];
                members.push(self.ops[index]);
                if let Some(fit) = group::place(&members, &previous, self.generation) {
                    (placed, times[index]) = (fit, Some(now));
                    waiting.remove(position);
                } else {
                    refused[index] = true;
                    members.pop();
                }
            }
            groups.push(placed.iter().map(|&(alu, _)| alu).collect());
            previous = placed;
        }
        (groups, times)
    }
}
