//! A wave's registers, and the operands that name them.

use super::{Row, SLOTS, Simd};

/// An index into a wave's rows: a few temporaries, and then the registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RowId(pub u16);

impl RowId {
    /// Is never written. Before it comes a temporary for each word of the sources.
    pub const ZERO: RowId = RowId(2 * SLOTS as u16);
    /// Holds each lane's index.
    pub const LANES: RowId = RowId(RowId::ZERO.0 + 1);
    /// Two rows for a result that has yet to be shaped.
    pub const RESULT: RowId = RowId(RowId::LANES.0 + 1);
    /// Two for the first half of a VOPD pair.
    pub const HELD: RowId = RowId(RowId::RESULT.0 + 2);
    pub const TEMPORARIES: u16 = RowId::HELD.0 + 2;

    #[inline(always)]
    pub fn plus(self, rows: usize) -> RowId {
        RowId(self.0 + rows as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One or two scalar registers. A missing word reads as zero and absorbs writes, with no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Words {
    pub low: u8,
    pub high: u8,
}

impl Words {
    pub const ZERO: Words = Words { low: 254, high: 254 };
    pub const SINK: Words = Words { low: 255, high: 255 };
}

/// A word of a source: the exclusive or of a row, a scalar register and a constant. Those that it does not name are
/// zero, so no kind of operand takes a branch, and `neg` costs nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub row: RowId,
    pub register: u8,
    pub constant: u32,
}

impl Source {
    pub const fn constant(constant: u32) -> Source {
        Source { row: RowId::ZERO, register: Words::ZERO.low, constant }
    }

    pub const fn row(row: RowId) -> Source {
        Source { row, ..Source::constant(0) }
    }
}

/// Where an ALU operation reads and writes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Operands {
    /// Of a scalar operation, the register that gets its flag.
    pub dest: RowId,
    /// Those of a scalar result or a lane mask. The second is for operations that also write EXEC.
    pub scalar_dests: [Words; 2],
    /// Whether idle lanes of the destination may be written, as in a temporary.
    pub writes_all: bool,
    /// The low words, and then the high words of 64-bit sources and masks.
    pub sources: [Source; 2 * SLOTS],
}

impl Operands {
    pub const NONE: Operands = Operands {
        dest: RowId::RESULT,
        scalar_dests: [Words::SINK; 2],
        writes_all: true,
        sources: [Source::constant(0); 2 * SLOTS],
    };
}

#[derive(Clone)]
pub(crate) struct Registers {
    pub scalars: [u32; 256],
    /// Boxed, so that a whole result takes its destination's place by a swap of pointers.
    #[allow(clippy::vec_box)]
    pub rows: Vec<Box<Row>>,
    /// Where the low words, high words and flags of a result are computed.
    pub results: [Box<Row>; 3],
    /// The mask of every lane.
    pub full: u64,
    pub simd: Simd,
}

impl Registers {
    pub fn new(full: u64, simd: Simd) -> Registers {
        let results = std::array::from_fn(|_| Box::new(Row::ZERO));
        Registers { scalars: [0; 256], rows: Vec::new(), results, full, simd }
    }

    /// Makes it have this many rows, of which the new ones are zero.
    #[inline(always)]
    pub fn resize(&mut self, rows: usize) {
        if self.rows.is_empty() {
            self.rows.resize_with(RowId::LANES.index(), || Box::new(Row::ZERO));
            self.rows.push(Box::new(Row(std::array::from_fn(|lane| lane as u32))));
        }
        self.rows.resize_with(rows, || Box::new(Row::ZERO));
    }

    #[inline(always)]
    pub fn words(&self, words: Words) -> u64 {
        u64::from(self.scalars[usize::from(words.low)])
            | u64::from(self.scalars[usize::from(words.high)]) << 32
    }

    #[inline(always)]
    pub fn set(&mut self, dest: Words, value: u64) {
        self.scalars[usize::from(dest.low)] = value as u32;
        self.scalars[usize::from(dest.high)] = (value >> 32) as u32;
    }

    /// The part of a source that is the same in every lane.
    #[inline(always)]
    pub fn uniform(&self, source: &Source) -> u32 {
        self.scalars[usize::from(source.register)] ^ source.constant
    }

    #[inline(always)]
    pub fn row(&self, id: RowId) -> &Row {
        &self.rows[id.index()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, id: RowId) -> &mut Row {
        &mut self.rows[id.index()]
    }

    /// Swaps one of the results with a whole row.
    #[inline(always)]
    pub fn exchange(&mut self, result: usize, row: RowId) {
        std::mem::swap(&mut self.results[result], &mut self.rows[row.index()]);
    }

    /// Moves one of the results into the given lanes of a register.
    #[inline(always)]
    pub fn commit(&mut self, result: usize, dest: RowId, lanes: u64) {
        self.commit_with(self.simd, result, dest, lanes);
    }

    #[inline(always)]
    pub(super) fn commit_with(&mut self, simd: Simd, result: usize, dest: RowId, lanes: u64) {
        if lanes == self.full {
            self.exchange(result, dest);
        } else {
            simd.merge(&mut self.rows[dest.index()], &self.results[result], lanes);
        }
    }
}
