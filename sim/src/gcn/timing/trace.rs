//! What a wave did, as far as timing cares, in a few bytes per basic block and per access.
//!
//! Each run is followed by the touches of its memory instructions, in order. Those that touched nothing come
//! after all that did.

/// The low bits of a record's first byte.
const TAG: u8 = 3;
const RUN: u8 = 0;
const LINES: u8 = 1;
const BANKS: u8 = 2;
/// Set in the first touch of an instruction.
const OPENS: u8 = 4;
/// Set there too, if the lanes' addresses do not follow one another.
const SCATTERED: u8 = 16;

pub(super) const MAX_LENGTH: u32 = (1 << 14) - 1;
const REPEATS: u32 = 48;
/// Enough for a short kernel, so that its trace is allocated once.
const LEAST_ROOM: usize = 256;

/// Consecutive instructions that all found the same number of passes active.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    pub start: u32,
    pub length: u16,
    pub passes: u8,
    /// Whether the last one is a branch that was taken.
    pub taken: bool,
    /// How many more times it runs, as a loop of one block does.
    pub repeats: u16,
}

/// Part of the access that an instruction made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    /// `count` consecutive cache lines. In each, the lanes of an atomic would collide `collisions` times.
    Lines { first: u64, count: u8, collisions: u8, scratch: bool },
    /// Passes over the LDS banks.
    Banks(u8),
}

/// A queue of runs and touches. A touch of the banks takes two bytes, and the others take eight.
#[derive(Debug, Default)]
pub(super) struct Trace {
    bytes: Vec<u8>,
    read: usize,
    /// Where the open run goes, once it has touches.
    reserved: Option<usize>,
    /// Whether the last record is a run, which the next may repeat.
    ends_in_run: bool,
    /// The flags of the next touch, if it is an instruction's first.
    opens: u8,
}

/// The next part of the traces of one workgroup: mostly, all of them.
#[derive(Default)]
pub(super) struct Chunk {
    pub index: u64,
    pub traces: Vec<Trace>,
    /// The bytes of each wave that the replay had left when it asked for more.
    pub unread: Vec<usize>,
    pub is_last: bool,
}

impl Chunk {
    pub fn open(&mut self, waves: usize) {
        self.traces.resize_with(waves, Trace::default);
        self.traces.iter_mut().for_each(Trace::clear);
        self.unread.resize(waves, 0);
        self.is_last = false;
    }
}

#[inline(always)]
fn field(word: u64, shift: u32, bits: u32) -> u64 {
    word >> shift & ((1 << bits) - 1)
}

impl Trace {
    /// The bytes that have yet to be read.
    pub fn len(&self) -> usize {
        self.bytes.len() - self.read
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.read..]
    }

    /// Adds whole records, in the room of what has been read.
    pub fn extend(&mut self, records: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend_from_slice(records);
    }

    /// Adds another's records, and leaves it to be cleared.
    pub fn append(&mut self, other: &mut Trace) {
        if self.len() == 0 { std::mem::swap(self, other) } else { self.extend(other.unread()) }
    }

    fn clear(&mut self) {
        self.bytes.clear();
        (self.read, self.reserved, self.ends_in_run) = (0, None, false);
    }

    /// Closes the open run.
    #[inline(always)]
    pub fn push_run(&mut self, start: u32, length: u16, passes: u8, taken: bool) {
        let word = u64::from(start) << 3 | u64::from(length) << 31 | u64::from(passes) << 45;
        let word = word | u64::from(taken) << 47;
        if let Some(place) = self.reserved.take() {
            return self.bytes[place..place + 8].copy_from_slice(&word.to_le_bytes());
        }
        if std::mem::replace(&mut self.ends_in_run, true)
            && let Some(bytes) = self.bytes.last_chunk_mut()
            && let Some(repeated) = u64::from_le_bytes(*bytes).checked_add(1 << REPEATS)
            && field(repeated, 0, REPEATS) == word
        {
            return *bytes = repeated.to_le_bytes();
        }
        self.push(word.to_le_bytes());
    }

    /// Whether the open run has any touches.
    #[inline(always)]
    pub fn has_open_touches(&self) -> bool {
        self.reserved.is_some()
    }

    /// Says that the touches from now on are of the open run's next memory instruction.
    #[inline(always)]
    pub fn start_access(&mut self) {
        if self.reserved.is_none() {
            (self.reserved, self.ends_in_run) = (Some(self.bytes.len()), false);
            self.push([0; 8]);
        }
        self.opens = OPENS;
    }

    #[inline(always)]
    pub fn mark_scattered(&mut self) {
        self.opens |= SCATTERED;
    }

    /// Whether the access at the front was so marked.
    #[inline(always)]
    pub fn is_scattered(&self) -> bool {
        self.bytes.get(self.read).is_some_and(|first| first & (TAG | SCATTERED) == LINES | SCATTERED)
    }

    #[inline(always)]
    pub fn push_touch(&mut self, touch: Touch) {
        let opens = std::mem::take(&mut self.opens);
        match touch {
            Touch::Lines { first, count, collisions, scratch } => {
                let head = u64::from(LINES | opens | u8::from(scratch) << 3) | u64::from(count) << 8;
                self.push((head | u64::from(collisions) << 15 | first << 22).to_le_bytes());
            }
            Touch::Banks(passes) => self.push([BANKS | opens, passes]),
        }
    }

    #[inline(always)]
    pub fn next_run(&mut self) -> Option<Run> {
        let word = u64::from_le_bytes(self.take()?);
        debug_assert_eq!(word as u8 & TAG, RUN, "a touch was left over");
        Some(Run {
            start: field(word, 3, 28) as u32,
            length: field(word, 31, 14) as u16,
            passes: field(word, 45, 2) as u8,
            taken: field(word, 47, 1) == 1,
            repeats: (word >> REPEATS) as u16,
        })
    }

    /// The next touch of the current instruction. `is_first` says that it has had none yet.
    #[inline(always)]
    pub fn next_touch(&mut self, is_first: bool) -> Option<Touch> {
        match *self.bytes.get(self.read)? & (if is_first { TAG } else { TAG | OPENS }) {
            LINES => self.take().map(u64::from_le_bytes).map(|word| Touch::Lines {
                first: word >> 22,
                count: field(word, 8, 7) as u8,
                collisions: field(word, 15, 7) as u8,
                scratch: field(word, 3, 1) == 1,
            }),
            BANKS => self.take().map(|[_, passes]| Touch::Banks(passes)),
            _ => None,
        }
    }

    #[inline(always)]
    fn push<const N: usize>(&mut self, record: [u8; N]) {
        if self.bytes.capacity() - self.bytes.len() < N {
            self.grow();
        }
        self.bytes.extend_from_slice(&record);
    }

    /// Doubling would waste much, with thousands of traces that all stop near one length.
    #[cold]
    fn grow(&mut self) {
        self.bytes.reserve_exact(LEAST_ROOM + self.bytes.len() / 2);
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let record = *self.bytes[self.read..].first_chunk()?;
        self.read += N;
        Some(record)
    }
}
