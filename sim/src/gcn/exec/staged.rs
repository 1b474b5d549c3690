//! Runs the memory instructions that do something more than one access: transpose a load, put it in LDS, or
//! take their address from M0.

use super::access::{Addressing, MemoryStep, Payload, Port};
use super::wave::{Halt, M0, RowId};
use crate::gcn::isa::{Part, Routine, Transfer, Transposition};
use crate::row::{Row, first_lane};

/// The temporaries that hold a load on its way, or the operand of a counter.
pub(super) const STAGE: RowId = RowId(0);
/// The one after them holds LDS addresses.
pub(super) const ADDRESSES: RowId = RowId(4);

#[derive(Clone, Copy)]
pub(super) enum Sequel {
    /// With the destination of what is loaded into the stage.
    Routine(Routine, RowId),
    /// The lanes' data goes side by side to the address in M0.
    ToLds,
}

impl Port<'_, '_> {
    #[inline(never)]
    pub fn staged(&mut self, step: &MemoryStep, sequel: Sequel) -> Result<(), Box<Halt>> {
        let (exec, m0) = (self.wave.exec(), self.wave.scalars[M0]);
        match sequel {
            _ if exec == 0 => {}
            Sequel::ToLds => {
                self.vector_access(step)?;
                self.store_stage(step)?;
            }
            Sequel::Routine(Routine::Transpose(..), _) if exec != self.wave.full => {
                return Err(Halt::unsupported("a transposing load in some lanes"));
            }
            Sequel::Routine(Routine::Transpose(pattern, bits), dest) => {
                let is_halved = self.wave.wide && pattern == Transposition::Square;
                self.access_by(if is_halved { exec >> 32 } else { exec }, step)?;
                self.transpose(
                    pattern,
                    bits.into(),
                    step.payload.bytes as usize / 4 / (1 + usize::from(is_halved)),
                    dest,
                );
            }
            Sequel::Routine(Routine::ByLane, _) => {
                self.wave.row_mut(ADDRESSES).update(true, |lane, _| (m0 & 0xffff) + 4 * lane as u32);
                self.vector_access(step)?;
            }
            Sequel::Routine(Routine::Count, dest) => {
                *self.wave.row_mut(ADDRESSES) = Row::splat(m0 & 0xffff);
                *self.wave.row_mut(STAGE) = Row::splat(exec.count_ones());
                self.access_by(1 << first_lane(exec), step)?;
                *self.wave.results[0] = Row::splat(self.wave.row(STAGE)[first_lane(exec)]);
                self.wave.commit(0, dest, exec);
            }
        }
        Ok(())
    }

    /// Makes an access with only some of the active lanes.
    fn access_by(&mut self, lanes: u64, step: &MemoryStep) -> Result<(), Box<Halt>> {
        let exec = self.wave.exec();
        self.wave.set_exec(lanes);
        let done = self.vector_access(step);
        self.wave.set_exec(exec);
        done
    }

    /// The patterns are those of the CDNA 4 guide, and for later chips of rocjitsu.
    fn transpose(&mut self, pattern: Transposition, bits: usize, words: usize, dest: RowId) {
        let (loaded, lanes): ([Row; 4], _) =
            (std::array::from_fn(|word| self.wave.row(STAGE.plus(word)).clone()), self.wave.lanes());
        let per_word = 32 / bits;
        for word in 0..words {
            let into = self.wave.row_mut(dest.plus(word));
            for lane in 0..lanes {
                into[lane] = (0..per_word).fold(0, |column, part| {
                    let row = word * per_word + part;
                    // The lane that loaded the element, and its first bit there.
                    let (from, bit) = match pattern {
                        Transposition::Wide => {
                            let bit = (row * 16 + lane % 16) * bits;
                            ((lane & !15) + bit / 64, bit % 64)
                        }
                        Transposition::Square => ((lane & 24) + lane / 32 * 4 + row, lane % 8 * bits),
                        Transposition::Interleaved => {
                            ((lane & 16) + (lane & 8) / 2 + row / 4 * 8 + row % 4, lane % 8 * bits)
                        }
                    };
                    column | (loaded[bit / 32][from] >> (bit % 32) & !(u32::MAX << bits)) << (part * bits)
                });
            }
        }
    }

    fn store_stage(&mut self, load: &MemoryStep) -> Result<(), Box<Halt>> {
        // A narrow load fills a word, and one of three words leaves a gap of one.
        let (bytes, start) = (load.payload.bytes.max(4), self.wave.scalars[M0] & 0x3ffff);
        self.wave.row_mut(ADDRESSES).update(true, |lane, _| start + lane as u32 * bytes.next_power_of_two());
        let payload =
            Payload { transfer: Transfer::Store { part: Part::Whole }, bytes, data: [STAGE; 2], dest: None };
        let store = MemoryStep { addressing: Addressing::Lds(ADDRESSES), offset: load.offset, payload };
        if self.observer.as_ref().is_some_and(|observer| observer.wants_loads_into_lds()) {
            return self.vector_access(&store);
        }
        // It is timed as the load alone.
        Port { wave: self.wave, space: self.space, lds: self.lds, observer: None }.vector_access(&store)
    }
}
