//! Runs one ALU group: every operation reads its sources, and then all write their results.

use super::core::{Core, Pipeline};
use super::resolver::{Bank, Step};
use super::wave::{Halt, Wave};
use crate::r600::ir::*;
use crate::row::{Row, Simd, active_lanes};
use crate::{FaultCause, LineNumber};

impl Core<'_> {
    #[inline(always)]
    pub fn group(&mut self, steps: &[Step]) -> Result<(), Box<Halt>> {
        self.pipeline.current ^= true;
        let (active, predicate) = (self.wave.active, self.wave.predicate);
        let lanes =
            |alu: &Alu| alu.when.map_or(active, |when| active & if when { predicate } else { !predicate });
        // The upper half of a wave is not computed when it is idle.
        let (simd, wide, mut pops) = (self.simd, active >> 32 != 0, false);
        for step in steps {
            if step.stages {
                pops |= self.stage(step, lanes(&step.alu))?;
            }
            let Pipeline { results: [even, odd], current, staged, flags, unused } = &mut *self.pipeline;
            let (results, previous) = if *current { (odd, even) } else { (even, odd) };
            let banks = [&self.wave.rows[..], &previous[..], &self.dispatch.uniforms[..], &staged[..]];
            let source = |position: usize| {
                &banks[step.sources[position].0 as usize][usize::from(step.sources[position].1)]
            };
            let sources = [source(0), source(1), source(2)];
            let result = &mut results[usize::from(step.slot)];
            if let Some(op) = step.compute {
                op.rows.apply(simd, [result, unused, flags], sources, wide);
            } else if let Opcode::Lds(lds) = step.alu.opcode {
                let (lanes, line) = (lanes(&step.alu), step.alu.line);
                super::transfer::lds(lds, self.lds, sources, result, lanes, line)?;
                self.observer.lds(lds, sources[0], lanes, line);
            }
            if step.alu.sets_exec | step.alu.sets_predicate {
                let (wave, lanes) = (&mut *self.wave, lanes(&step.alu));
                let holds = simd.mask(flags, wide) & lanes;
                if step.alu.sets_exec {
                    wave.active = wave.active & !lanes | holds;
                }
                if step.alu.sets_predicate {
                    wave.predicate = wave.predicate & !lanes | holds;
                }
            }
        }
        if pops {
            self.wave.queue.pop_front();
        }
        let results = &mut self.pipeline.results[usize::from(self.pipeline.current)];
        for Step { alu, slot, is_special, .. } in steps {
            let result = &mut results[usize::from(*slot)];
            if *is_special {
                write_special(simd, self.wave, alu, result, lanes(alu))?;
            } else if alu.write {
                assign(simd, &mut self.wave[alu.dst], result, active);
            }
        }
        Ok(())
    }

    /// Makes the sources that are not a row already, and gives whether any reads the queue.
    #[inline(always)]
    fn stage(&mut self, step: &Step, lanes: u64) -> Result<bool, Box<Halt>> {
        let (Pipeline { results, current, staged, .. }, wave) = (&mut *self.pipeline, &*self.wave);
        let mut pops = false;
        for ((source, row), (bank, _)) in step.alu.operands.iter().zip(staged).zip(step.sources) {
            if bank != Bank::Staged {
                continue;
            }
            pops |= source.value == Value::Queue;
            match source.value {
                Value::Reg(reg) => row.0 = wave[reg].0,
                Value::Previous(slot) => row.0 = results[usize::from(!*current)][usize::from(slot)].0,
                Value::Queue => row.0 = wave.queue.front().unwrap_or(&Row::ZERO).0,
                Value::Indexed(base) => {
                    for lane in active_lanes(lanes) {
                        row[lane] = wave[indexed(wave, base, lane, step.alu.line)?][lane];
                    }
                }
                uniform => row.fill(self.dispatch.uniform(uniform)),
            }
            let source = *source;
            row.update(true, |_, bits| source.modify(bits));
        }
        Ok(pops)
    }
}

#[inline(always)]
fn write_special(
    simd: Simd,
    wave: &mut Wave,
    alu: &Alu,
    result: &mut Row,
    lanes: u64,
) -> Result<(), Box<Halt>> {
    if alu.clamp || alu.omod != 0 {
        scale(result, alu);
    }
    match alu.opcode {
        Opcode::Compute(Op::Mova) => assign(simd, &mut wave.index, result, lanes),
        Opcode::Lds(lds) if lds.returns() => wave.queue.push_back(result.clone()),
        _ if !alu.write => {}
        _ if alu.indexed => {
            for lane in active_lanes(lanes) {
                let reg = indexed(wave, alu.dst, lane, alu.line)?;
                wave[reg][lane] = result[lane];
            }
        }
        _ => assign(simd, &mut wave[alu.dst], result, lanes),
    }
    Ok(())
}

/// Copies the lanes of `from` that are on in `lanes`.
#[inline(always)]
fn assign(simd: Simd, into: &mut Row, from: &Row, lanes: u64) {
    if lanes == u64::MAX { into.0 = from.0 } else { simd.merge(into, from, lanes) }
}

/// The register that a lane's address register picks.
#[inline]
fn indexed(wave: &Wave, base: Reg, lane: usize, line: LineNumber) -> Result<Reg, Box<Halt>> {
    let (index, count) = (wave.index[lane].wrapping_add(base.number().into()), wave.rows.len() as u32 / 4);
    if index >= count {
        return Err(Halt::at(FaultCause::RegisterOverrun { index, count }, line, lane));
    }
    Ok(Reg::new(index as u8, base.channel()))
}

/// Applies the output modifier, and then the clamp, which turns a NaN into 0.
#[inline(never)]
fn scale(result: &mut Row, alu: &Alu) {
    let factor = [1.0, 2.0, 4.0, 0.5][usize::from(alu.omod % 4)];
    result.update(true, |_, bits| match crate::arith::flush(f32::from_bits(bits) * factor) {
        value if alu.clamp => {
            if value > 0.0 {
                value.min(1.0).to_bits()
            } else {
                0
            }
        }
        value if value.is_nan() => bits,
        value => value.to_bits(),
    });
}
