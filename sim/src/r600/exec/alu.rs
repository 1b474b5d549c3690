//! Runs one ALU group: every operation reads its sources, and then all write their results.

use super::routine::Step;
use super::wave::{Core, Halt, Wave, assign};
use crate::r600::ir::*;
use crate::row::{Row, Sources, active_lanes};
use crate::{FaultCause, LineNumber};

const SLOTS: usize = T_SLOT as usize + 1;

/// The rows that last no longer than a clause. A wave leaves a clause only at a barrier, which has no
/// result, so all waves share them.
pub(super) struct Pipeline {
    /// The results of this group and of the previous one, which change places.
    results: [[Row; SLOTS]; 2],
    current: bool,
    /// Sources that are not a row already.
    operands: [Row; 3],
    flags: Row,
    unused: Row,
}

impl Pipeline {
    pub fn new() -> Box<Pipeline> {
        Box::new(Pipeline {
            results: [const { [Row::ZERO; SLOTS] }; 2],
            current: false,
            operands: [Row::ZERO; 3],
            flags: Row::ZERO,
            unused: Row::ZERO,
        })
    }
}

impl Core<'_, '_> {
    #[inline(always)]
    pub fn group(&mut self, steps: &[Step]) -> Result<(), Box<Halt>> {
        let Pipeline { results: [even, odd], current, operands, flags, unused } = &mut *self.pipeline;
        *current = !*current;
        let (results, previous) = if *current { (odd, even) } else { (even, odd) };
        let wave = &mut *self.wave;
        let (active, predicate) = (wave.active, wave.predicate);
        let lanes_of =
            |alu: &Alu| alu.when.map_or(active, |when| active & if when { predicate } else { !predicate });
        let mut pops = false;
        for Step { alu, slot } in steps {
            let (lanes, result) = (lanes_of(alu), &mut results[usize::from(*slot)]);
            let mut sources: Sources<'_> = [&Row::ZERO; _];
            for ((source, spare), row) in alu.sources().iter().zip(&mut *operands).zip(&mut sources) {
                let found = match source.value {
                    Value::Reg(reg) => Some(&wave[reg]),
                    Value::Previous(slot) => Some(&previous[usize::from(slot)]),
                    Value::Inline(bits) | Value::Literal(bits) => {
                        spare.fill(bits);
                        None
                    }
                    Value::Constant(word) => {
                        let missing = || no_constant(word, self.dispatch.arguments.len(), alu.line);
                        spare.fill(self.dispatch.constant(word).ok_or_else(missing)?);
                        None
                    }
                    Value::Queue => {
                        pops = true;
                        wave.queue.front()
                    }
                    Value::Indexed(base) => {
                        for lane in active_lanes(lanes) {
                            spare[lane] = wave[indexed(wave, base, lane, alu.line)?][lane];
                        }
                        None
                    }
                };
                *row = match found {
                    Some(row) if source.neg | source.abs => {
                        spare.update(true, |lane, _| source.modify(row[lane]));
                        spare
                    }
                    Some(row) => row,
                    None if source.neg | source.abs => {
                        spare.update(true, |_, bits| source.modify(bits));
                        spare
                    }
                    None => spare,
                };
            }
            match alu.opcode {
                Opcode::Compute(op) => self.simd.apply(op.compute(), [result, unused, flags], &sources, true),
                Opcode::Lds(lds) => {
                    super::transfer::lds(lds, self.lds, &sources, result, lanes, alu.line)?;
                    self.observer.lds(lds, sources[0], lanes);
                }
                Opcode::Barrier => {}
            }
            if alu.clamp || alu.omod != 0 {
                scale(result, alu);
            }
            if alu.sets_exec | alu.sets_predicate {
                let holds = self.simd.mask(flags, true) & lanes;
                if alu.sets_exec {
                    wave.active = wave.active & !lanes | holds;
                }
                if alu.sets_predicate {
                    wave.predicate = wave.predicate & !lanes | holds;
                }
            }
        }
        if pops {
            wave.queue.pop_front();
        }
        for Step { alu, slot } in steps {
            let (lanes, result) = (lanes_of(alu), &results[usize::from(*slot)]);
            match alu.opcode {
                Opcode::Compute(Op::Mova) => assign(self.simd, &mut wave.index, result, lanes),
                Opcode::Lds(lds) if lds.returns() => wave.queue.push_back(result.clone()),
                _ if !alu.write => {}
                _ if alu.indexed => {
                    for lane in active_lanes(lanes) {
                        let reg = indexed(wave, alu.dst, lane, alu.line)?;
                        wave[reg][lane] = result[lane];
                    }
                }
                _ => assign(self.simd, &mut wave[alu.dst], result, lanes),
            }
        }
        Ok(())
    }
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

#[cold]
fn no_constant(word: u16, size: usize, line: LineNumber) -> Box<Halt> {
    Box::new(Halt {
        cause: super::transfer::beyond(Space::Arguments, 4 * u32::from(word), 4, size),
        line,
        lane: None,
    })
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
