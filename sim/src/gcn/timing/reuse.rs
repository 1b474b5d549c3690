//! Finds the buffers that a launch reads again and again, from the part of it that is sampled.
//!
//! A sample sees each line for the first time, where most of the launch would find it in the outermost cache. That
//! shows as misses which, over the whole launch, would come to several times their buffer.

use std::ops::Range;

/// Overlapping tiles, and loads that run ahead of their arithmetic, stay under this many times.
const PASSES: f64 = 4.0;

struct Buffer {
    lines: Range<u64>,
    misses: u64,
    is_held: bool,
}

pub(super) struct Reuse {
    /// In the order of their lines.
    buffers: Vec<Buffer>,
    /// The lines that the cache has room for.
    capacity: u64,
}

impl Reuse {
    pub fn new(buffers: impl Iterator<Item = Range<u64>>, capacity: u64) -> Reuse {
        let mut buffers: Vec<_> = buffers.map(|lines| Buffer { lines, misses: 0, is_held: false }).collect();
        buffers.sort_by_key(|buffer| buffer.lines.start);
        Reuse { buffers, capacity }
    }

    /// Counts a miss, and says whether the cache would have held the line.
    pub fn holds(&mut self, line: u64) -> bool {
        let index = self.buffers.partition_point(|buffer| buffer.lines.end <= line);
        self.buffers.get_mut(index).filter(|buffer| buffer.lines.contains(&line)).is_some_and(|buffer| {
            buffer.misses += 1;
            buffer.is_held
        })
    }

    /// Decides again, after this share of the launch. The buffers that are read again are held if they all fit.
    pub fn judge(&mut self, share: f64) {
        let size = |buffer: &Buffer| buffer.lines.end - buffer.lines.start;
        let is_reread = |buffer: &Buffer| buffer.misses as f64 > PASSES * share * size(buffer) as f64;
        let fit =
            self.buffers.iter().filter(|buffer| is_reread(buffer)).map(size).sum::<u64>() <= self.capacity;
        self.buffers.iter_mut().for_each(|buffer| buffer.is_held = fit && is_reread(buffer));
    }
}
