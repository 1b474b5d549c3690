//! Runs vector ALU instructions one at a time: the one place that applies DPP, output modifiers and MODE.

use super::float_mode::{Adjustment, OutputModifiers, flush, flushes_input, flushes_output, map_lanes};
use super::wave::{Halt, M0, MODE, RowId, Unusual, Wave};
use crate::FaultCause;
use crate::gcn::isa::Rounding;
use crate::row::{
    Call, MAX_LANES, Operands, Registers, Row, SLOTS, Simd, Source, Ty, VectorOp, active_lanes,
};

#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub op: &'static VectorOp,
    pub operands: Operands,
}

impl Operation {
    pub fn call(&self, simd: Simd) -> Call {
        self.op.routine.call(simd, self.operands)
    }
}

/// DPP's movement of the first source between lanes.
#[derive(Clone)]
pub(super) struct Movement {
    pub from: RowId,
    /// The lane that each lane reads, if any.
    pub lanes: [Option<u8>; MAX_LANES],
    /// The lanes that the row and bank masks let write.
    pub enabled: u64,
    /// Whether a lane with nothing to read gets zero, rather than sitting out.
    pub zero_fills: bool,
    pub reads_inactive: bool,
}

/// The modifiers that few instructions have.
#[derive(Clone)]
pub(super) struct Extras {
    pub movement: Option<Movement>,
    pub output: OutputModifiers,
}

#[derive(Clone)]
pub(super) struct VectorStep {
    /// Those that put modified sources into temporaries.
    pub before: Vec<Operation>,
    pub main: Operation,
    /// Those that put the result into a part of the destination.
    pub after: Vec<Operation>,
    /// The settings of MODE that it cares about.
    pub sensitive: Unusual,
    pub extras: Option<Box<Extras>>,
    pub rounding: Rounding,
}

impl VectorStep {
    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.before.iter().chain([&self.main]).chain(&self.after)
    }

    pub fn dest_words(&self) -> usize {
        self.main.op.output.map_or(0, |ty| 1 + usize::from(ty.is_wide()))
    }
}

impl Wave {
    #[inline(never)]
    pub fn vector(&mut self, step: &VectorStep) -> Result<(), Box<Halt>> {
        let exec = self.exec();
        if self.skips_vectors() {
            Ok(())
        } else if exec == 0
            || step.extras.is_none() && step.sensitive.0 & self.unusual.0 & !Unusual::STEPWISE == 0
        {
            step.operations().for_each(|operation| self.perform(operation, exec));
            Ok(())
        } else if self.unusual.0 & Unusual::INDEXED == 0 {
            self.vector_with_modes(step, exec)
        } else {
            let (index, enabled) = (self.scalars[M0] & 0xff, self.scalars[M0] >> 12);
            let offset = |bit: u32| if enabled >> bit & 1 != 0 { index } else { 0 };
            self.indexed_vector(step, [offset(0), offset(1), offset(2), 0], offset(3))
        }
    }

    #[inline(always)]
    fn perform(&mut self, operation: &Operation, exec: u64) {
        Call::run_all(&[operation.call(self.simd)], self, exec);
    }

    /// Runs a step with offsets added to the numbers of its VGPRs.
    pub fn indexed_vector(
        &mut self,
        step: &VectorStep,
        sources: [u32; SLOTS],
        dest: u32,
    ) -> Result<(), Box<Halt>> {
        let count = (self.rows.len() as u32 - u32::from(RowId::TEMPORARIES)).min(256);
        let shift = |row: &mut RowId, by: u32, words: usize| {
            let Some(number) = row.0.checked_sub(RowId::TEMPORARIES).filter(|_| by != 0) else {
                return Ok(());
            };
            let index = u32::from(number).saturating_add(by);
            *row = RowId::vgpr(index.min(count) as u16);
            let fits = index.saturating_add(words as u32) <= count;
            fits.then_some(()).ok_or(FaultCause::RegisterOverrun { index, count })
        };
        let (words, mut step) = (step.dest_words(), step.clone());
        for Operation { operands, .. } in &mut step.before {
            shift(&mut operands.sources[0].row, sources[operands.dest.index() % SLOTS], 1)?;
        }
        for (slot, source) in step.main.operands.sources.iter_mut().enumerate() {
            shift(&mut source.row, sources[slot % SLOTS], 1)?;
        }
        shift(&mut step.main.operands.dest, dest, words)?;
        for Operation { operands, .. } in &mut step.after {
            shift(&mut operands.sources[1].row, dest, 1)?;
            shift(&mut operands.dest, dest, 1)?;
        }
        self.vector_with_modes(&step, self.exec())
    }

    fn vector_with_modes(&mut self, step: &VectorStep, mut exec: u64) -> Result<(), Box<Halt>> {
        self.simd.run(
            #[inline(always)]
            || {
                let Operation { op, mut operands } = step.main;
                let float_modes =
                    step.sensitive.0 & self.unusual.0 & (Unusual::SINGLE | Unusual::HALF_OR_DOUBLE);
                let mode = (float_modes != 0).then_some(self.scalars[MODE]);
                if let Some(movement) = step.extras.as_ref().and_then(|extras| extras.movement.as_ref()) {
                    exec = self.move_lanes(movement, op.inputs[0].is_wide(), exec);
                }
                step.before.iter().for_each(|operation| self.perform(operation, exec));
                for (slot, &ty) in op.inputs.iter().enumerate() {
                    if mode.is_some_and(|mode| flushes_input(mode, ty)) {
                        self.flush_source(&mut operands.sources, slot, ty);
                    }
                }
                // The flag may overwrite a scalar source.
                let uniforms = operands.sources.map(|source| self.uniform(&source));
                let dest = std::mem::replace(&mut operands.dest, RowId::RESULT);
                self.perform(&Operation { op, operands: Operands { writes_all: true, ..operands } }, exec);
                let Some(ty) = op.output else { return Ok(()) };
                (0..step.dest_words()).for_each(|word| self.exchange(word, RowId::RESULT.plus(word)));
                if let Some(adjustment) = Adjustment::of(mode.unwrap_or(0), ty, step.rounding)? {
                    self.adjust_result(adjustment, op.inputs, &operands.sources, uniforms, exec);
                }
                self.shape_result(step, ty, mode.is_some_and(|mode| flushes_output(mode, ty)));
                (0..step.dest_words()).for_each(|word| self.commit(word, dest.plus(word), exec));
                step.after.iter().for_each(|operation| self.perform(operation, exec));
                Ok(())
            },
        )
    }

    /// Leaves the moved source in the first source's temporaries, and gives the lanes that write.
    #[inline(always)]
    fn move_lanes(&mut self, movement: &Movement, is_wide: bool, exec: u64) -> u64 {
        let readable = if movement.reads_inactive { self.full } else { exec };
        let source =
            |lane: usize| movement.lanes[lane].map(usize::from).filter(|&from| readable >> from & 1 != 0);
        for word in 0..=usize::from(is_wide) {
            let Registers { rows, results, .. } = &mut self.registers;
            let from = &rows[movement.from.index() + word];
            results[0].update(true, |lane, _| source(lane).map_or(0, |source| from[source]));
            self.exchange(0, RowId((SLOTS * word) as u16));
        }
        let fed = (0..MAX_LANES).filter(|&lane| movement.zero_fills || source(lane).is_some());
        exec & movement.enabled & fed.fold(0, |mask, lane| mask | 1 << lane)
    }

    #[inline(always)]
    fn flush_source(&mut self, sources: &mut [Source; 2 * SLOTS], slot: usize, ty: Ty) {
        let words = 0..=usize::from(ty.is_wide());
        for word in words.clone() {
            let source = &sources[slot + SLOTS * word];
            let (uniform, wide) = (self.uniform(source), self.wide);
            let Registers { rows, results, .. } = &mut self.registers;
            results[word].update(wide, |lane, _| rows[source.row.index()][lane] ^ uniform);
        }
        let [low, high, _] = &mut self.results;
        flush_rows(low, high, ty);
        for word in words {
            let row = RowId((slot + SLOTS * word) as u16);
            sources[row.index()] = Source::row(row);
            self.exchange(word, row);
        }
    }

    #[inline(never)]
    fn adjust_result(
        &mut self,
        adjustment: Adjustment,
        types: &[Ty],
        sources: &[Source; 2 * SLOTS],
        uniforms: [u32; 2 * SLOTS],
        exec: u64,
    ) {
        let join = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        for lane in active_lanes(exec) {
            let word = |index: usize| self.row(sources[index].row)[lane] ^ uniforms[index];
            let inputs = [0, 1, 2].map(|slot| join(word(slot), word(slot + SLOTS)));
            let [low, high, _] = &mut self.results;
            let bits = adjustment.apply(join(low[lane], high[lane]), types, inputs);
            (low[lane], high[lane]) = (bits as u32, (bits >> 32) as u32);
        }
    }

    #[inline(always)]
    fn shape_result(&mut self, step: &VectorStep, ty: Ty, flushes: bool) {
        let mode = self.scalars[MODE];
        let [low, high, _] = &mut self.results;
        if let Some(extras) = step.extras.as_deref().filter(|extras| extras.output.has_any()) {
            map_lanes(low, high, |bits| extras.output.apply(bits, ty, mode));
        }
        if flushes {
            flush_rows(low, high, ty);
        }
    }
}

#[inline(always)]
fn flush_rows(low: &mut Row, high: &mut Row, ty: Ty) {
    if ty == Ty::F32 {
        low.update(true, |_, bits| crate::arith::flush(f32::from_bits(bits)).to_bits());
    } else {
        map_lanes(low, high, |bits| flush(bits, ty));
    }
}
