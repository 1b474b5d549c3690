//! From lanes' addresses to cache lines and LDS bank conflicts.

use crate::row::{MAX_LANES, Row, Simd, active_lanes, flag};

const GOLDEN: u32 = 0x9e37_79b9;
const SLOTS: usize = 1024;
const SHAPES: usize = 128;

/// The distinct numbers among those of one access. A new round empties it at no cost.
#[derive(Clone)]
struct Seen {
    /// The round above the number.
    slots: Box<[u64; SLOTS]>,
    round: u64,
}

impl Seen {
    #[inline(always)]
    fn clear(&mut self) {
        self.round = self.round.wrapping_add(1 << 32);
        if self.round == 0 {
            (*self.slots, self.round) = ([0; SLOTS], 1 << 32);
        }
    }

    /// The number's slot, and whether it is new.
    #[inline(always)]
    fn insert(&mut self, number: u32) -> (usize, bool) {
        let entry = self.round | u64::from(number);
        let mut slot = (number.wrapping_mul(GOLDEN) >> (32 - SLOTS.ilog2())) as usize;
        // It is taken by another number of this round if only the low word differs.
        while (self.slots[slot] ^ entry).wrapping_sub(1) < u32::MAX.into() {
            slot = (slot + 1) % SLOTS;
        }
        (slot, std::mem::replace(&mut self.slots[slot], entry) != entry)
    }
}

/// The passes of an LDS access, which are the same wherever in LDS its lanes lie in the same way.
#[derive(Clone)]
struct Shape {
    /// Each active lane's element, counted from the first one's.
    elements: Row,
    lanes: u64,
    size_log2: u32,
    passes: u32,
}

/// Finds what the lanes of one access touch.
#[derive(Clone)]
pub(crate) struct Footprints {
    line_log2: u32,
    banks_log2: u32,
    /// LDS serves at most 2 to the power of this many lanes together.
    batch_log2: u32,
    simd: Simd,
    seen: Seen,
    /// Recent shapes, by their hashes.
    shapes: [Option<Box<Shape>>; SHAPES],
}

impl Footprints {
    pub fn new(line_log2: u32, banks_log2: u32, batch_log2: u32, simd: Simd) -> Footprints {
        let seen = Seen { slots: Box::new([0; SLOTS]), round: 0 };
        Footprints { line_log2, banks_log2, batch_log2, simd, seen, shapes: [const { None }; SHAPES] }
    }

    /// The passes over the banks that an LDS access needs. Lanes that read one address share a pass, and
    /// those of an atomic do not.
    #[inline]
    pub fn passes(&mut self, offsets: &Row, lanes: u64, size_log2: u32, atomic: bool) -> u32 {
        if atomic {
            return self.conflicts(offsets, lanes, size_log2, true);
        }
        self.simd.run(
            #[inline(always)]
            || self.recalled_conflicts(offsets, lanes, size_log2),
        )
    }

    /// The sets of lanes that are served together: as many as could fill the banks.
    #[inline(always)]
    pub fn batches(&self, lanes: u64, size_log2: u32) -> impl Iterator<Item = u64> + use<> {
        let log2 = (self.banks_log2 + 2 - size_log2).min(self.batch_log2);
        let batch = move |index: u32| lanes & (u64::MAX >> (64 - (1 << log2)) << (index << log2));
        (0..64 >> log2).map(batch).filter(|&batch| batch != 0)
    }

    #[inline(always)]
    fn recalled_conflicts(&mut self, offsets: &Row, lanes: u64, size_log2: u32) -> u32 {
        let origin = offsets[lanes.trailing_zeros() as usize % MAX_LANES] >> size_log2;
        let (mut elements, mut hash) = (Row::ZERO, (lanes ^ lanes >> 29) as u32);
        for lane in 0..MAX_LANES {
            elements[lane] = (offsets[lane] >> size_log2).wrapping_sub(origin) & flag(lanes, lane);
            hash = hash.wrapping_add(elements[lane].wrapping_mul(2 * lane as u32 + 1));
        }
        let index = (hash.wrapping_mul(GOLDEN) >> (32 - SHAPES.ilog2())) as usize;
        if let Some(shape) = &self.shapes[index]
            && (shape.lanes, shape.size_log2) == (lanes, size_log2)
            && shape.elements == elements
        {
            return shape.passes;
        }
        let passes = self.conflicts(offsets, lanes, size_log2, false);
        self.shapes[index] = Some(Box::new(Shape { elements, lanes, size_log2, passes }));
        passes
    }

    #[inline(never)]
    fn conflicts(&mut self, offsets: &Row, lanes: u64, size_log2: u32, atomic: bool) -> u32 {
        let banks = (1 << (self.banks_log2 + 2 - size_log2)) - 1;
        let mut passes = 0;
        for batch in self.batches(lanes, size_log2) {
            self.seen.clear();
            let mut queued = [0u8; 64];
            for lane in active_lanes(batch) {
                let element = offsets[lane] >> size_log2;
                queued[(element & banks) as usize % 64] += u8::from(atomic || self.seen.insert(element).1);
            }
            passes += u32::from(queued.into_iter().fold(0, u8::max));
        }
        passes
    }

    /// Visits each run of distinct lines, with its length. A lane's access is taken to lie in the line of its first byte.
    #[inline]
    pub fn lines(&mut self, offsets: &Row, lanes: u64, mut visit: impl FnMut(u32, u8)) {
        let (log2, wide, simd) = (self.line_log2, lanes >> 32 != 0, self.simd);
        let repeats = simd.run(
            #[inline(always)]
            || {
                let mut same = Row::ZERO;
                for lane in 1..MAX_LANES {
                    same[lane] = u32::from((offsets[lane] ^ offsets[lane - 1]) >> log2 == 0).wrapping_neg();
                }
                simd.mask(&same, wide)
            },
        );
        self.seen.clear();
        let (mut lines, mut count) = ([0; MAX_LANES], 0);
        for lane in active_lanes(lanes & !(repeats & lanes << 1)) {
            let line = offsets[lane] >> log2;
            lines[count % MAX_LANES] = line;
            count += usize::from(self.seen.insert(line).1);
        }
        for run in lines[..count].chunk_by(|line, next| line + 1 == *next) {
            visit(run[0], run.len() as u8);
        }
    }

    /// Visits the lines of an atomic, each with one more collision than it has lanes at a repeated dword.
    pub fn colliding(&mut self, offsets: &Row, lanes: u64, mut visit: impl FnMut(u32, u8)) {
        let (mut lines, mut count) = ([(0, 0u64, 1u8); MAX_LANES], 0);
        let mut index_of = [0u8; SLOTS];
        self.seen.clear();
        for lane in active_lanes(lanes) {
            let line = offsets[lane] >> self.line_log2;
            let (slot, is_new) = self.seen.insert(line);
            if is_new {
                (index_of[slot], lines[count].0) = (count as u8, line);
                count += 1;
            }
            let (_, dwords, collisions) = &mut lines[usize::from(index_of[slot])];
            let dword = 1 << (offsets[lane] / 4 % 64);
            *collisions += u8::from(*dwords & dword != 0);
            *dwords |= dword;
        }
        for &(line, _, collisions) in &lines[..count] {
            visit(line, collisions);
        }
    }
}
