//! Moves data between registers and a run of bytes, once every lane's offset is known to be inside it.

use std::ops::Range;

use super::wave::{Halt, RowId, Wave};
use crate::gcn::isa::Part;
use crate::row::{Row, active_lanes, flag};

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
}

impl Reach {
    pub fn new(lanes: u64, bytes: u32) -> Reach {
        Reach { offsets: Row::ZERO, lanes, bytes: bytes as usize, pattern: Pattern::Scattered }
    }

    /// Sets the offsets to `words + shift` in 32 bits, and says whether those of all active lanes are in
    /// `valid`.
    #[inline(always)]
    pub fn aim(&mut self, words: &Row, shift: u32, valid: Range<u32>) -> bool {
        let (first, step) = (self.first(), self.bytes as u32);
        let origin = words[first].wrapping_sub(first as u32 * step);
        let (mut uneven, mut gapped, mut farthest) = (0, 0, 0);
        for lane in 0..crate::row::lane_count(self.lanes >> 32 != 0) {
            let (word, on) = (words[lane], flag(self.lanes, lane));
            let offset = word.wrapping_add(shift);
            uneven |= (word ^ words[first]) & on;
            gapped |= (word ^ origin.wrapping_add(lane as u32 * step)) & on;
            farthest = u32::max(farthest, offset.wrapping_sub(valid.start) & on);
            self.offsets[lane] = offset;
        }
        self.pattern = match (uneven, gapped) {
            (0, _) => Pattern::Uniform,
            (_, 0) => Pattern::Contiguous,
            _ => Pattern::Scattered,
        };
        (farthest as usize) < valid.len()
    }

    #[inline(always)]
    pub fn first(&self) -> usize {
        self.lanes.trailing_zeros() as usize % 64
    }

    #[inline(always)]
    pub fn cell(&self, lane: usize) -> Range<usize> {
        self.offsets[lane] as usize..self.offsets[lane] as usize + self.bytes
    }

    /// The smallest span that covers every lane.
    #[inline(always)]
    pub fn hull(&self) -> Range<usize> {
        if self.pattern != Pattern::Scattered {
            return self.cell(self.first()).start..self.cell(63 - self.lanes.leading_zeros() as usize).end;
        }
        let (least, most) = (0..64).fold((u32::MAX, 0), |(least, most), lane| {
            let (offset, on) = (self.offsets[lane], flag(self.lanes, lane));
            (least.min(offset | !on), most.max(offset & on))
        });
        least as usize..most as usize + self.bytes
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

#[inline(always)]
fn word_at(memory: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(*memory[at..at + 4].first_chunk().expect("four bytes were sliced"))
}

impl Wave {
    #[inline(always)]
    pub fn load(&mut self, memory: &[u8], reach: &Reach, dest: RowId, signed: bool, part: Part) {
        if reach.bytes < 4 {
            return self.load_narrow(memory, reach, dest, signed, part);
        }
        let (wide, full, start) = (self.wide, self.full, reach.cell(reach.first()).start);
        for word in 0..reach.bytes / 4 {
            let row = &mut *self.rows[dest.index() + word];
            if reach.pattern == Pattern::Uniform {
                let value = word_at(memory, start + 4 * word);
                row.update(wide, |lane, old| old ^ (old ^ value) & flag(reach.lanes, lane));
            } else if let Some(run) = reach.run().filter(|_| reach.bytes == 4) {
                let (words, _) = memory[start..start + 4 * run.len()].as_chunks();
                row[run].iter_mut().zip(words).for_each(|(into, &bytes)| *into = u32::from_le_bytes(bytes));
            } else if reach.lanes == full {
                for lane in 0..crate::row::lane_count(wide) {
                    row[lane] = word_at(memory, reach.offsets[lane] as usize + 4 * word);
                }
            } else {
                for lane in active_lanes(reach.lanes) {
                    row[lane] = word_at(memory, reach.offsets[lane] as usize + 4 * word);
                }
            }
        }
    }

    fn load_narrow(&mut self, memory: &[u8], reach: &Reach, dest: RowId, signed: bool, part: Part) {
        let row = self.row_mut(dest);
        for lane in active_lanes(reach.lanes) {
            let value = match (&memory[reach.cell(lane)], signed) {
                (&[byte], true) => byte as i8 as u32,
                (&[low, high], true) => i16::from_le_bytes([low, high]) as u32,
                (&[low, high], false) => u16::from_le_bytes([low, high]).into(),
                (bytes, _) => bytes[0].into(),
            };
            row[lane] = match part {
                Part::Whole => value,
                Part::Low => row[lane] & 0xffff_0000 | value & 0xffff,
                Part::High => row[lane] & 0xffff | value << 16,
            };
        }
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
        for lane in active_lanes(reach.lanes) {
            let start = reach.offsets[lane] as usize;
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
