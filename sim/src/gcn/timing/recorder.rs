//! Writes a wave's trace as it executes.

use std::ops::Range;

use super::coalesce::Coalescer;
use super::program::{Kind, Program};
use super::trace::{MAX_LENGTH, Touch, Trace};
use crate::InstId;
use crate::gcn::Access;
use crate::gcn::exec::{Addresses, Observer, Space};

/// What execution counts, over a whole run.
#[derive(Clone, Default)]
pub(super) struct Census {
    pub instructions: u64,
    pub vector_instructions: u64,
    pub active_lanes: u64,
    /// How each instruction's executions and active lanes differ from those of the one before. It is empty
    /// unless they are wanted.
    pub steps: Vec<[i64; 2]>,
}

impl Census {
    /// One that counts the same things, from nothing.
    pub fn blank(&self) -> Census {
        Census { steps: vec![[0; 2]; self.steps.len()], ..Census::default() }
    }

    pub fn add(&mut self, other: &Census) {
        self.instructions += other.instructions;
        self.vector_instructions += other.vector_instructions;
        self.active_lanes += other.active_lanes;
        self.steps
            .as_flattened_mut()
            .iter_mut()
            .zip(other.steps.as_flattened())
            .for_each(|(all, step)| *all += step);
    }
}

/// Watches one call of the executor. Most instructions only move `next` on.
pub(super) struct Recorder<'a> {
    program: &'a Program<'a>,
    coalescer: &'a mut Coalescer,
    census: &'a mut Census,
    trace: &'a mut Trace,
    /// The open run is `start..next`, of which `counted..next` has yet to reach the census.
    start: u32,
    counted: u32,
    next: u32,
    /// The instruction after the last in the open run that made an access, if any did.
    accessed: u32,
    exec: u64,
    passes: u8,
}

impl<'a> Recorder<'a> {
    pub fn new(
        program: &'a Program<'a>,
        coalescer: &'a mut Coalescer,
        census: &'a mut Census,
        trace: &'a mut Trace,
    ) -> Self {
        Recorder {
            program,
            coalescer,
            census,
            trace,
            start: 0,
            counted: 0,
            next: 0,
            accessed: 0,
            exec: 0,
            passes: 0,
        }
    }

    /// Closes the open run, and gives the last instruction seen.
    pub fn finish(mut self) -> InstId {
        self.count();
        self.close(self.next, false);
        InstId(self.next.saturating_sub(1))
    }

    #[inline(always)]
    fn count(&mut self) {
        let (from, to) = (self.counted as usize, self.next as usize);
        let vector = u64::from(self.program.vector_before[to] - self.program.vector_before[from]);
        let lanes = self.exec.count_ones();
        self.census.instructions += (to - from) as u64;
        self.census.vector_instructions += vector;
        self.census.active_lanes += vector * u64::from(lanes);
        if !self.census.steps.is_empty() {
            for (index, sign) in [(from, 1), (to, -1)] {
                let [executions, active] = &mut self.census.steps[index];
                *executions += sign;
                *active += sign * i64::from(lanes);
            }
        }
        self.counted = self.next;
    }

    #[inline(always)]
    fn close(&mut self, end: u32, taken: bool) {
        while self.start < end {
            let length = (end - self.start).min(MAX_LENGTH);
            self.trace.push_run(self.start, length as u16, self.passes, taken && self.start + length == end);
            self.start += length;
        }
    }

    #[inline(never)]
    fn change(&mut self, inst: u32, exec: u64) {
        self.count();
        let passes = match self.program.tables.len() {
            2 => u8::from(exec != 0),
            _ => u8::from(exec as u32 != 0) + u8::from(exec >> 32 != 0),
        };
        if inst != self.next || passes != self.passes {
            self.close(self.next, false);
            (self.start, self.counted, self.passes) = (inst, inst, passes);
        }
        self.exec = exec;
    }
}

impl Observer for Recorder<'_> {
    #[inline(always)]
    fn instruction(&mut self, InstId(inst): InstId, exec: u64) {
        self.instructions(inst..inst + 1, exec);
    }

    #[inline(always)]
    fn instructions(&mut self, insts: Range<u32>, exec: u64) {
        if (insts.start != self.next) | (exec != self.exec) {
            self.change(insts.start, exec);
        }
        self.next = insts.end;
    }

    #[inline(always)]
    fn branch(&mut self, taken: bool) {
        if taken {
            self.close(self.next, true);
        }
    }

    #[inline(never)]
    fn access(&mut self, space: Space, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        let (inst, before) = (self.next - 1, &self.program.memory_before);
        let Kind::Memory(request) = self.program.tables[1][inst as usize].kind else { return };
        let atomic = request.access == Access::Atomic;
        if self.accessed != self.next || !self.trace.has_open_touches() {
            // The replay gives a run's touches to its first memory instructions, so none may be passed over.
            let since = if self.trace.has_open_touches() { self.accessed } else { self.start };
            if before[since as usize] != before[inst as usize] || inst - self.start >= MAX_LENGTH {
                self.close(inst, false);
            }
            self.trace.start_access();
            self.accessed = self.next;
        }
        match space {
            Space::Global => self.coalescer.global(self.trace, addresses, bytes, lanes, atomic),
            Space::Scratch => self.coalescer.scratch(self.trace, addresses, bytes, lanes),
            Space::Lds => {
                self.trace
                    .push_touch(Touch::Banks(self.coalescer.lds(addresses, bytes, lanes, atomic) as u8));
            }
        }
    }
}
