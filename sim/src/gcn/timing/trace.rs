//! What a wave did, as far as timing cares, in a few words per basic block.

/// Enough for a short kernel, so that its trace is allocated once.
const LEAST_ROOM: usize = 32;
const TAG: u32 = 62;
const LINES: u64 = 1;
const BANKS: u64 = 2;
const REPEATS: u32 = 47;
const MAX_REPEATS: u64 = (1 << (TAG - REPEATS)) - 1;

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

/// Part of the access that the last instruction of a [`Run`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    /// `count` consecutive cache lines. In each, the lanes of an atomic would collide `collisions` times.
    Lines { first: u64, count: u8, collisions: u8, scratch: bool },
    /// Passes over the LDS banks.
    Banks(u32),
}

/// A queue of runs and touches, each packed into a word.
#[derive(Debug, Default)]
pub(super) struct Trace {
    words: Vec<u64>,
    read: usize,
}

fn field(word: u64, shift: u32, bits: u32) -> u64 {
    word >> shift & ((1 << bits) - 1)
}

impl Trace {
    /// The words that have yet to be read.
    pub fn len(&self) -> usize {
        self.words.len() - self.read
    }

    /// Reuses the room of the words that have been read. It must be called before more are added.
    pub fn compact(&mut self) {
        self.words.drain(..self.read);
        self.words.reserve(LEAST_ROOM);
        self.read = 0;
    }

    #[inline(always)]
    pub fn push_run(&mut self, start: u32, length: u16, passes: u8, taken: bool) {
        let word =
            u64::from(start) | u64::from(length) << 28 | u64::from(passes) << 44 | u64::from(taken) << 46;
        match self.words.last_mut() {
            Some(last) if taken && field(*last, 0, REPEATS) == word && *last >> REPEATS < MAX_REPEATS => {
                *last += 1 << REPEATS;
            }
            _ => self.words.push(word),
        }
    }

    #[inline(always)]
    pub fn push_touch(&mut self, touch: Touch) {
        self.words.push(match touch {
            Touch::Lines { first, count, collisions, scratch } => {
                let rest = u64::from(count) | u64::from(collisions) << 8 | u64::from(scratch) << 16;
                LINES << TAG | rest << 44 | field(first, 0, 44)
            }
            Touch::Banks(passes) => BANKS << TAG | u64::from(passes),
        });
    }

    #[inline(always)]
    pub fn next_run(&mut self) -> Option<Run> {
        // Touches are left over only if an instruction that is not modelled as memory made them.
        while *self.words.get(self.read)? >> TAG != 0 {
            self.read += 1;
        }
        let word = self.words[self.read];
        self.read += 1;
        Some(Run {
            start: field(word, 0, 28) as u32,
            length: field(word, 28, 16) as u16,
            passes: field(word, 44, 2) as u8,
            taken: field(word, 46, 1) == 1,
            repeats: (word >> REPEATS) as u16,
        })
    }

    #[inline(always)]
    pub fn next_touch(&mut self) -> Option<Touch> {
        let word = *self.words.get(self.read).filter(|&word| word >> TAG != 0)?;
        self.read += 1;
        Some(match word >> TAG {
            LINES => Touch::Lines {
                first: field(word, 0, 44),
                count: field(word, 44, 8) as u8,
                collisions: field(word, 52, 8) as u8,
                scratch: field(word, 60, 1) == 1,
            },
            _ => Touch::Banks(word as u32),
        })
    }
}
