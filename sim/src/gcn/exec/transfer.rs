//! Moves data between registers and a run of bytes, once every lane's offset is known to be inside it.

use std::ops::Range;

use super::wave::{Halt, RowId, Wave};
use crate::gcn::isa::Part;
use crate::row::{Row, Simd, Survey, active_lanes, first_lane, lane_count};

/// How the offsets of the active lanes lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Uniform,
    Contiguous,
    Scattered,
}

/// The lanes of an access, checked against their memory.
pub(super) struct Reach {
    pub offsets: Row,
    pub lanes: u64,
    /// Per lane.
    pub bytes: usize,
    pub pattern: Pattern,
    survey: Survey,
    simd: Simd,
}

impl Reach {
    #[inline(always)]
    pub fn new(simd: Simd, lanes: u64, bytes: u32) -> Reach {
        let (bytes, pattern) = (bytes as usize, Pattern::Scattered);
        Reach { offsets: Row::ZERO, lanes, bytes, pattern, survey: Survey::default(), simd }
    }

    /// Sets the offsets to `words + shift` in 32 bits, and says whether those of all active lanes are in
    /// `valid`.
    #[inline(always)]
    pub fn aim(&mut self, words: &Row, shift: u32, valid: Range<u32>) -> bool {
        self.survey = self.simd.survey(&mut self.offsets, words, shift, self.lanes, self.bytes as u32);
        let Survey { least, most, is_even } = self.survey;
        self.pattern = match (least == most, is_even) {
            (true, _) => Pattern::Uniform,
            (_, true) => Pattern::Contiguous,
            _ => Pattern::Scattered,
        };
        valid.start <= least && most < valid.end
    }

    #[inline(always)]
    pub fn first(&self) -> usize {
        first_lane(self.lanes)
    }

    #[inline(always)]
    pub fn cell(&self, lane: usize) -> Range<usize> {
        self.offsets[lane] as usize..self.offsets[lane] as usize + self.bytes
    }

    /// The smallest span that covers every lane.
    #[inline(always)]
    pub fn hull(&self) -> Range<usize> {
        self.survey.least as usize..self.survey.most as usize + self.bytes
    }

    /// The lanes, if they are an unbroken run over consecutive words.
    #[inline(always)]
    fn run(&self) -> Option<Range<usize>> {
        let (first, count) = (self.first(), self.lanes.count_ones() as usize);
        let is_run =
            self.pattern == Pattern::Contiguous && (self.lanes >> first).trailing_ones() as usize == count;
        (is_run && self.bytes >= 4).then_some(first..first + count)
    }
}

/// The `N` bytes at an offset, zero-extended.
#[inline(always)]
fn read<const N: usize>(memory: &[u8], at: u32) -> u32 {
    let mut word = [0; 4];
    word[..N].copy_from_slice(&memory[at as usize..at as usize + N]);
    u32::from_le_bytes(word)
}

/// Whether eight offsets rise by `step`. Rows of a 2-D workgroup often do, where the whole wave's do not.
#[inline(always)]
fn rise_by(step: usize, offsets: &[u32; 8]) -> bool {
    let gap = |lane: usize| offsets[lane].wrapping_sub(offsets[0]) ^ (lane * step) as u32;
    gap(7) == 0 && gap(1) | gap(2) | gap(3) | gap(4) | gap(5) | gap(6) == 0
}

/// Reads `N` bytes for each active lane. Other lanes get any value.
#[inline(always)]
fn gather<const N: usize>(into: &mut Row, memory: &[u8], reach: &Reach) {
    let (offsets, wide) = (&reach.offsets, reach.lanes >> 32 != 0);
    if reach.pattern == Pattern::Uniform {
        let value = read::<N>(memory, offsets[0]);
        return into.update(wide, |_, _| value);
    }
    if (reach.lanes.count_ones() as usize) < lane_count(wide) / 4 {
        for lane in active_lanes(reach.lanes) {
            into[lane] = read::<N>(memory, offsets[lane]);
        }
        return;
    }
    let (into, offsets) = (into.as_chunks_mut::<8>().0, offsets.as_chunks::<8>().0);
    for eighth in 0..lane_count(wide) / 8 {
        let (into, offsets) = (&mut into[eighth], &offsets[eighth]);
        if rise_by(N, offsets) {
            let run = &memory[offsets[0] as usize..][..8 * N];
            for (lane, value) in into.iter_mut().enumerate() {
                *value = read::<N>(run, (lane * N) as u32);
            }
        } else if rise_by(0, offsets) {
            *into = [read::<N>(memory, offsets[0]); 8];
        } else {
            for (value, &offset) in into.iter_mut().zip(offsets) {
                *value = read::<N>(memory, offset);
            }
        }
    }
}

impl Wave {
    #[inline(never)]
    pub fn load(&mut self, memory: &[u8], reach: &Reach, dest: RowId, signed: bool, part: Part) {
        self.simd.run(
            #[inline(always)]
            || {
                if reach.bytes < 4 {
                    return self.load_narrow(memory, reach, dest, signed, part);
                }
                if let Some(run) = reach.run().filter(|_| reach.bytes == 4) {
                    let (words, _) = memory[reach.hull()].as_chunks();
                    for (into, &bytes) in self.row_mut(dest)[run].iter_mut().zip(words) {
                        *into = u32::from_le_bytes(bytes);
                    }
                    return;
                }
                for word in 0..reach.bytes / 4 {
                    gather::<4>(&mut self.results[0], &memory[4 * word..], reach);
                    self.commit(0, dest.plus(word), reach.lanes);
                }
            },
        );
    }

    #[inline(always)]
    fn load_narrow(&mut self, memory: &[u8], reach: &Reach, dest: RowId, signed: bool, part: Part) {
        let (new, old) = (&mut *self.registers.results[0], &*self.registers.rows[dest.index()]);
        if reach.bytes == 1 {
            gather::<1>(new, memory, reach)
        } else {
            gather::<2>(new, memory, reach)
        }
        if signed || part != Part::Whole {
            let spare = if signed { 32 - 8 * reach.bytes } else { 0 };
            let (shift, kept) = match part {
                Part::Whole => (0, 0),
                Part::Low => (0, 0xffff_0000),
                Part::High => (16, 0xffff),
            };
            let extend = |value: u32| ((value << spare) as i32 >> spare) as u32;
            new.update(self.wide, |lane, value| extend(value) << shift & !kept | old[lane] & kept);
        }
        self.commit(0, dest, reach.lanes);
    }
}

/// Memory that takes stores.
pub(super) trait Sink {
    fn cell(&mut self, span: Range<usize>) -> Result<&mut [u8], Box<Halt>>;
}

impl Sink for [u8] {
    #[inline(always)]
    fn cell(&mut self, span: Range<usize>) -> Result<&mut [u8], Box<Halt>> {
        Ok(&mut self[span])
    }
}

/// Stores `rows`, which start at the data register. Where lanes collide, the highest wins.
#[inline(always)]
pub(super) fn store(
    sink: &mut (impl Sink + ?Sized),
    reach: &Reach,
    rows: &[Box<Row>],
    part: Part,
) -> Result<(), Box<Halt>> {
    let (row, words) = (&*rows[0], reach.bytes / 4);
    if let Some(run) = reach.run() {
        let (cells, _) = sink.cell(reach.hull())?.as_chunks_mut();
        if words == 1 {
            cells.iter_mut().zip(&row[run]).for_each(|(cell, word)| *cell = word.to_le_bytes());
            return Ok(());
        }
        for (word, row) in rows[..words].iter().enumerate() {
            for (index, value) in row[run.clone()].iter().enumerate() {
                cells[index * words + word] = value.to_le_bytes();
            }
        }
    } else if reach.bytes == 4 {
        let mut rest = reach.lanes;
        while rest != 0 {
            let lane = first_lane(rest);
            let start = reach.offsets[lane] as usize;
            if lane.is_multiple_of(8)
                && rest >> lane & 0xff == 0xff
                && reach.offsets[lane..].first_chunk().is_some_and(|o| rise_by(4, o))
            {
                let (cells, _) = sink.cell(start..start + 32)?.as_chunks_mut();
                cells
                    .iter_mut()
                    .zip(&row[lane..lane + 8])
                    .for_each(|(cell, word)| *cell = word.to_le_bytes());
                rest &= !(0xff << lane);
                continue;
            }
            rest &= rest - 1;
            sink.cell(start..start + 4)?.copy_from_slice(&row[lane].to_le_bytes());
        }
    } else {
        let shift = if part == Part::High { 16 } else { 0 };
        for lane in active_lanes(reach.lanes) {
            let (cells, narrow) = sink.cell(reach.cell(lane))?.as_chunks_mut();
            cells.iter_mut().zip(rows).for_each(|(cell, row)| *cell = row[lane].to_le_bytes());
            narrow.iter_mut().zip((row[lane] >> shift).to_le_bytes()).for_each(|(cell, byte)| *cell = byte);
        }
    }
    Ok(())
}
