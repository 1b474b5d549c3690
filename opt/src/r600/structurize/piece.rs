//! A part of the tree under construction, and the jumps that lead out of it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::heat::Heat;
use crate::r600::tree::{If, Label, Stmt, Test};

/// The jumps from a piece to one label.
#[derive(Clone, Copy, Default)]
pub struct Jumps {
    pub count: u64,
    /// The times that a wave makes one of them.
    pub waves: f64,
    /// The waves that make any.
    pub heat: Heat,
    /// How deep in the piece the deepest stands.
    pub depth: u32,
    pub is_from_loop: bool,
    /// Whether a test relies on where they go, so that no copy with other jumps can replace them.
    pub is_fixed: bool,
}

impl Jumps {
    pub fn one(heat: Heat) -> Jumps {
        Jumps { count: 1, waves: heat.waves, heat, ..Jumps::default() }
    }

    pub fn add(&mut self, other: Jumps) {
        self.count = self.count.saturating_add(other.count);
        self.waves += other.waves;
        self.heat = self.heat.meet(other.heat);
        self.depth = self.depth.max(other.depth);
        self.is_from_loop |= other.is_from_loop;
        self.is_fixed |= other.is_fixed;
    }
}

pub type Targets = BTreeMap<Label, Jumps>;

pub fn merge(into: &mut Targets, mut other: Targets) {
    if other.len() > into.len() {
        std::mem::swap(into, &mut other);
    }
    other.into_iter().for_each(|(label, jumps)| into.entry(label).or_default().add(jumps));
}

#[derive(Default)]
pub struct Piece {
    pub code: Vec<Stmt>,
    /// Where the lanes that reach its end are going.
    pub waiting: Targets,
    /// Where the lanes that break out of the loop around it are going.
    pub broken: Targets,
    /// Its instructions, counting each block's exit as one, and its blocks. Both include copies.
    pub size: u64,
    pub blocks: u64,
    /// Estimated cycles, over all waves.
    pub cycles: f64,
    pub depth: u32,
    pub has_barrier: bool,
    /// Whether it has a fetch, a store or a loop, and so cannot be predicated.
    pub has_clauses: bool,
    /// Whether it has a break or continue of the loop around it.
    pub is_tied_to_loop: bool,
}

impl Piece {
    /// Removes the jumps to some labels, for the caller to take care of.
    pub fn take_waiting(&mut self, labels: Range<Label>) -> Targets {
        self.waiting.extract_if(labels, |_, _| true).collect()
    }

    pub fn fix_waiting(&mut self) {
        self.waiting.values_mut().for_each(|jumps| jumps.is_fixed = true);
    }

    pub fn append(&mut self, next: Piece) {
        let code = self.absorb(next);
        self.code.extend(code);
    }

    pub fn append_if(&mut self, test: Test, arms: [Piece; 2], skips: [f64; 2]) {
        let arms = arms.map(|mut arm| {
            arm.deepen(1);
            self.absorb(arm)
        });
        self.code.push(Stmt::If(Box::new(If { test, arms, skips })));
    }

    /// Accounts for a copy of `target` in the place of each of `jumps`, and returns the code to copy.
    pub fn copy_in(&mut self, jumps: Jumps, mut target: Piece) -> Vec<Stmt> {
        target.deepen(jumps.depth + 1);
        for onward in target.waiting.values_mut().chain(target.broken.values_mut()) {
            onward.count = onward.count.saturating_mul(jumps.count);
            onward.is_from_loop |= jumps.is_from_loop;
        }
        target.size *= jumps.count;
        target.blocks *= jumps.count;
        self.absorb(target)
    }

    /// Makes it the body of a loop. The lanes that reach its end go round again.
    pub fn into_loop(mut self, has_several_entries: bool) -> Piece {
        self.waiting.clear();
        self.deepen(1);
        let mut waiting = std::mem::take(&mut self.broken);
        waiting.values_mut().for_each(|jumps| jumps.is_from_loop = true);
        let code = vec![Stmt::Loop { body: self.code, has_several_entries }];
        Piece { code, waiting, has_clauses: true, is_tied_to_loop: false, ..self }
    }

    fn deepen(&mut self, levels: u32) {
        self.depth += levels;
        self.waiting.values_mut().chain(self.broken.values_mut()).for_each(|jumps| jumps.depth += levels);
    }

    /// Takes on all but the code of another piece.
    fn absorb(&mut self, other: Piece) -> Vec<Stmt> {
        merge(&mut self.waiting, other.waiting);
        merge(&mut self.broken, other.broken);
        self.size += other.size;
        self.blocks += other.blocks;
        self.cycles += other.cycles;
        self.depth = self.depth.max(other.depth);
        self.has_barrier |= other.has_barrier;
        self.has_clauses |= other.has_clauses;
        self.is_tied_to_loop |= other.is_tied_to_loop;
        other.code
    }
}
