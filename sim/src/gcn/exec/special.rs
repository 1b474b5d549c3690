//! Runs the instructions that reach across lanes or into hardware registers.

use super::convert::ConvertStep;
use super::modifiers::Field;
use super::space::{PRIVATE_APERTURE, SHARED_APERTURE};
use super::wave::{Halt, M0, MODE, MODE_INDEXED, MODE_SKIP, RowId, Scalar, Wave, Words};
use crate::FaultCause;
use crate::row::active_lanes;

/// The hardware registers that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HardwareRegister {
    Mode,
    Apertures,
    /// Read as the wave's instruction count, so that timing cannot change a result.
    Clock,
    /// One that the simulator does without, such as the scratch base or the clock's high word.
    Zero,
}

/// How each lane finds the lane that it reads.
#[derive(Clone, Copy)]
pub(super) enum Route {
    /// Four bits a lane in a pair of scalars, within its own row of 16 or the other.
    Nibbles {
        selectors: [Scalar; 2],
        across: bool,
    },
    /// The low four bits of a register, likewise.
    Register {
        selectors: RowId,
        across: bool,
    },
    OtherHalf,
    /// A byte address in a register, which wraps within `span` lanes.
    Address {
        addresses: RowId,
        offset: u32,
        span: usize,
    },
    Swizzle(u16),
}

pub(super) enum SpecialStep {
    ReadLane {
        dest: Words,
        from: RowId,
        lane: Option<Scalar>,
    },
    WriteLane {
        dest: RowId,
        value: Scalar,
        lane: Scalar,
    },
    /// A lane whose source is inactive gets zero if `zero_fills`, and otherwise keeps its value.
    Permute {
        dest: RowId,
        from: RowId,
        route: Route,
        reads_inactive: bool,
        zero_fills: bool,
    },
    Scatter {
        dest: RowId,
        from: RowId,
        route: Route,
    },
    SwapRows {
        first: RowId,
        second: RowId,
        lanes: usize,
    },
    Swap([(RowId, Field); 2]),
    ScalarRelative {
        dest: u8,
        source: Scalar,
        words: u8,
        indexes_source: bool,
    },
    /// Sets the fields of M0 that are given, and the indexing bit of MODE.
    Index {
        index: Option<Scalar>,
        operands: Option<u32>,
        on: Option<bool>,
    },
    GetRegister {
        dest: Words,
        register: HardwareRegister,
        field: Field,
    },
    SetMode {
        value: Scalar,
        field: Field,
    },
    /// Skips vector instructions if a bit is set.
    SetSkip {
        bits: Scalar,
        which: Scalar,
    },
    Convert(ConvertStep),
}

impl Wave {
    #[inline(never)]
    pub fn special(&mut self, step: &SpecialStep) -> Result<(), Box<Halt>> {
        let exec = self.exec();
        match *step {
            SpecialStep::ReadLane { .. } | SpecialStep::WriteLane { .. } if self.skips_vectors() => {}
            SpecialStep::ReadLane { dest, from, lane } => {
                let lane = lane.map_or(exec.trailing_zeros() as usize, |lane| self.get(lane) as usize);
                self.registers.set(dest, self.row(from)[lane % self.lanes()].into());
            }
            SpecialStep::WriteLane { dest, value, lane } => {
                let (lane, value) = (self.get(lane) as usize % self.lanes(), self.get(value) as u32);
                self.row_mut(dest)[lane] = value;
            }
            SpecialStep::Permute { dest, from, route, reads_inactive, zero_fills } => {
                let old = self.row(from).clone();
                for lane in active_lanes(exec) {
                    let source = self.route(route, lane);
                    let value = (reads_inactive || exec >> source & 1 != 0).then(|| old[source]);
                    self.results[0][lane] =
                        value.unwrap_or(if zero_fills { 0 } else { self.row(dest)[lane] });
                }
                self.commit(0, dest, exec);
            }
            SpecialStep::Scatter { dest, from, route } => {
                self.results[0].fill(0);
                for lane in active_lanes(exec) {
                    let to = self.route(route, lane);
                    self.results[0][to] = self.row(from)[lane];
                }
                self.commit(0, dest, exec);
            }
            SpecialStep::SwapRows { first, second, lanes } => {
                let (a, b) = (self.row(first).clone(), self.row(second).clone());
                for lane in active_lanes(exec) {
                    let (dest, from) = if lane & lanes != 0 { (first, &b) } else { (second, &a) };
                    self.row_mut(dest)[lane] = from[lane ^ lanes];
                }
            }
            SpecialStep::Swap([a, b]) => {
                for lane in active_lanes(exec) {
                    let values = [b, a].map(|(row, field)| self.row(row)[lane] >> field.offset);
                    for ((row, field), value) in [a, b].into_iter().zip(values) {
                        let word = &mut self.row_mut(row)[lane];
                        *word = insert(*word, field, value);
                    }
                }
            }
            SpecialStep::ScalarRelative { dest, source, words, indexes_source } => {
                self.scalar_relative(dest.into(), source, words.into(), indexes_source)?;
            }
            SpecialStep::Index { index, operands, on } => {
                let index = index.map_or(self.scalars[M0], |index| self.get(index) as u32) & 0xff;
                let operands = operands.unwrap_or(self.scalars[M0] >> 12) & 15;
                self.scalars[M0] = self.scalars[M0] & !0xf0ff | operands << 12 | index;
                if let Some(on) = on {
                    self.set_mode(self.scalars[MODE] & !MODE_INDEXED | if on { MODE_INDEXED } else { 0 });
                }
            }
            SpecialStep::GetRegister { dest, register, field } => {
                let value = match register {
                    HardwareRegister::Mode => self.scalars[MODE].into(),
                    HardwareRegister::Apertures => (SHARED_APERTURE | PRIVATE_APERTURE >> 16).into(),
                    HardwareRegister::Clock => self.executed,
                    HardwareRegister::Zero => 0,
                };
                self.set(dest, value >> field.offset & u64::MAX >> (64 - field.width));
            }
            SpecialStep::SetSkip { bits, which } => {
                let skips = self.get(bits) >> (self.get(which) & 31) & 1 != 0;
                self.set_mode(self.scalars[MODE] & !MODE_SKIP | if skips { MODE_SKIP } else { 0 });
            }
            SpecialStep::Convert(ref step) => self.convert(step),
            SpecialStep::SetMode { value, field } => {
                self.set_mode(insert(self.scalars[MODE], field, self.get(value) as u32))
            }
        }
        Ok(())
    }

    fn route(&self, route: Route, lane: usize) -> usize {
        let in_row = |selector: u64, across: bool| {
            (lane & !15 ^ if across { 16 } else { 0 }) + (selector & 15) as usize
        };
        match route {
            Route::Nibbles { selectors, across } => {
                in_row(self.get(selectors[lane / 8 % 2]) >> (lane % 8 * 4), across)
            }
            Route::Register { selectors, across } => in_row(self.row(selectors)[lane].into(), across),
            Route::OtherHalf => lane ^ 32,
            Route::Address { addresses, offset, span } => {
                lane / span * span + (self.row(addresses)[lane].wrapping_add(offset) / 4) as usize % span
            }
            Route::Swizzle(pattern) => {
                let pattern = usize::from(pattern);
                if pattern & 0x8000 != 0 {
                    lane & !3 | pattern >> (lane % 4 * 2) & 3
                } else {
                    lane & 32 | (lane & pattern | pattern >> 5) & 31 ^ pattern >> 10 & 31
                }
            }
        }
    }

    fn scalar_relative(
        &mut self,
        dest: u32,
        source: Scalar,
        words: u32,
        indexes_source: bool,
    ) -> Result<(), Box<Halt>> {
        let index =
            if indexes_source { source.words.low.into() } else { dest }.saturating_add(self.scalars[M0]);
        if index.saturating_add(words) > 106 {
            return Err(FaultCause::RegisterOverrun { index, count: 106 }.into());
        }
        let (value, dest) =
            if indexes_source { (self.pair(index as usize), dest) } else { (self.get(source), index) };
        for word in 0..words {
            self.scalars[(dest + word) as usize] = (value >> (32 * word)) as u32;
        }
        Ok(())
    }
}

fn insert(word: u32, field: Field, value: u32) -> u32 {
    let mask = u32::MAX >> (32 - field.width) << field.offset;
    word & !mask | value << field.offset & mask
}
