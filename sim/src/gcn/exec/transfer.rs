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
        let (least, most) = self.survey.bounds();
        self.pattern = match (least == most, self.survey.is_even) {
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
        let (least, most) = self.survey.bounds();
        least as usize..most as usize + self.bytes
    }

    /// The lanes, if they are an unbroken run over consecutive addresses.
    #[inline(always)]
    fn run(&self) -> Option<Range<usize>> {
        let (first, count) = (self.first(), self.lanes.count_ones() as usize);
        let is_run =
            self.pattern == Pattern::Contiguous && (self.lanes >> first).trailing_ones() as usize == count;
        is_run.then_some(first..first + count)
    }
}

/// The `N` bytes at an offset, zero-extended.
#[inline(always)]
fn read<const N: usize>(memory: &[u8], at: u32) -> u32 {
    let mut word = [0; 4];
    word[..N].copy_from_slice(&memory[at as usize..at as usize + N]);
    u32::from_le_bytes(word)
}

/// A copy of a known size takes no call.
#[inline(always)]
fn copy(into: &mut [u8], from: &[u8]) {
    match from.len() {
        128 => into[..128].copy_from_slice(from),
        256 => into[..256].copy_from_slice(from),
        _ => into.copy_from_slice(from),
    }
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

/// Reads `WORDS` words for each active lane, into as many rows.
#[inline(always)]
fn gather_words<const WORDS: usize>(rows: &mut [Box<Row>], memory: &[u8], reach: &Reach) {
    let rows = rows.first_chunk_mut::<WORDS>().expect("the wave has the registers that its code names");
    let mut rows = rows.each_mut().map(|row| &mut **row);
    for lane in active_lanes(reach.lanes) {
        let (words, _) = memory[reach.offsets[lane] as usize..][..4 * WORDS].as_chunks();
        (0..WORDS).for_each(|word| rows[word][lane] = u32::from_le_bytes(words[word]));
    }
}

impl Wave {
    #[inline(never)]
    pub fn load(&mut self, memory: &[u8], reach: &Reach, dest: RowId, signed: bool, part: Part) {
        self.simd.run(
            #[inline(always)]
            || match reach.bytes {
                4 if let Some(run) = reach.run() => {
                    copy(bytemuck::cast_slice_mut(&mut self.row_mut(dest)[run]), &memory[reach.hull()]);
                }
                1 | 2 => self.load_narrow(memory, reach, dest, signed, part),
                8 if reach.pattern != Pattern::Uniform => {
                    gather_words::<2>(&mut self.rows[dest.index()..], memory, reach)
                }
                16 if reach.pattern != Pattern::Uniform => {
                    gather_words::<4>(&mut self.rows[dest.index()..], memory, reach)
                }
                _ => {
                    for word in 0..reach.bytes / 4 {
                        gather::<4>(&mut self.results[0], &memory[4 * word..], reach);
                        self.commit(0, dest.plus(word), reach.lanes);
                    }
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
    let shift = if part == Part::High { 16 } else { 0 };
    match reach.bytes {
        4 => store_words(sink, reach, &rows[0]),
        1 => scatter::<1, 1>(sink, reach, rows, shift),
        2 => scatter::<2, 1>(sink, reach, rows, shift),
        8 => scatter::<4, 2>(sink, reach, rows, 0),
        12 => scatter::<4, 3>(sink, reach, rows, 0),
        _ => scatter::<4, 4>(sink, reach, rows, 0),
    }
}

#[inline(always)]
fn store_words(sink: &mut (impl Sink + ?Sized), reach: &Reach, row: &Row) -> Result<(), Box<Halt>> {
    if let Some(run) = reach.run() {
        copy(sink.cell(reach.hull())?, bytemuck::cast_slice(&row[run]));
        return Ok(());
    }
    for (eighth, (offsets, words)) in
        reach.offsets.as_chunks().0.iter().zip(row.as_chunks::<8>().0).enumerate()
    {
        let (lanes, start) = (reach.lanes >> (8 * eighth), offsets[0] as usize);
        if lanes == 0 {
            break;
        } else if lanes & 0xff == 0xff && rise_by(4, offsets) {
            sink.cell(start..start + 32)?.copy_from_slice(bytemuck::cast_slice(words));
            continue;
        }
        for lane in active_lanes(lanes & 0xff) {
            let start = offsets[lane % 8] as usize;
            sink.cell(start..start + 4)?.copy_from_slice(&words[lane % 8].to_le_bytes());
        }
    }
    Ok(())
}

/// Stores `BYTES` bytes, from bit `shift` on, of each of `WORDS` rows.
#[inline(always)]
fn scatter<const BYTES: usize, const WORDS: usize>(
    sink: &mut (impl Sink + ?Sized),
    reach: &Reach,
    rows: &[Box<Row>],
    shift: u32,
) -> Result<(), Box<Halt>> {
    let rows: [&Row; WORDS] = std::array::from_fn(|word| &*rows[word]);
    let fill = |cell: &mut [u8], lane: usize| {
        for (word, row) in rows.iter().enumerate() {
            cell[word * BYTES..][..BYTES].copy_from_slice(&(row[lane] >> shift).to_le_bytes()[..BYTES]);
        }
    };
    if let Some(run) = reach.run() {
        sink.cell(reach.hull())?
            .chunks_exact_mut(BYTES * WORDS)
            .zip(run)
            .for_each(|(cell, lane)| fill(cell, lane));
        return Ok(());
    }
    for lane in active_lanes(reach.lanes) {
        let start = reach.offsets[lane] as usize;
        fill(sink.cell(start..start + BYTES * WORDS)?, lane);
    }
    Ok(())
}
