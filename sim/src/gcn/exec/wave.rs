//! The registers of one wave.

use std::ops::{Deref, DerefMut};

use crate::gcn::{Bank, Reg};
use crate::row::{Registers, Simd, Source};
pub(super) use crate::row::{RowId, Words};
use crate::{FaultCause, WaveSize};

/// The VGPRs follow the temporaries, and the AGPRs follow them.
impl RowId {
    pub fn vgpr(number: u16) -> RowId {
        RowId(RowId::TEMPORARIES + number)
    }

    /// The first row of vector or accumulator registers.
    pub fn of(reg: Reg) -> RowId {
        RowId::vgpr(reg.first + if reg.bank == Bank::Accumulator { 256 } else { 0 })
    }
}

const ZERO: u8 = Words::ZERO.low;
const SINK: u8 = Words::SINK.low;
pub(super) const EXEC: usize = 126;
pub(super) const M0: usize = Reg::M0.first as usize;
pub(super) const SCC: usize = Reg::SCC.first as usize;
pub(super) const MODE: usize = Reg::MODE.first as usize;

impl Words {
    pub fn source(reg: Reg) -> Words {
        Words { low: reg.first as u8, high: if reg.count > 1 { reg.first as u8 + 1 } else { ZERO } }
    }

    pub fn dest(reg: Reg) -> Words {
        Words { low: reg.first as u8, high: if reg.count > 1 { reg.first as u8 + 1 } else { SINK } }
    }
}

/// Scalar registers or a constant. Whichever it is not is zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scalar {
    pub words: Words,
    pub constant: u64,
}

impl Scalar {
    pub const ZERO: Scalar = Scalar::constant(0);

    pub const fn constant(constant: u64) -> Scalar {
        Scalar { words: Words::ZERO, constant }
    }

    pub fn reg(reg: Reg) -> Scalar {
        Scalar { words: Words::source(reg), constant: 0 }
    }

    /// Its low word and its high word.
    pub fn sources(self) -> [Source; 2] {
        [(self.words.low, self.constant), (self.words.high, self.constant >> 32)]
            .map(|(register, constant)| Source { register, ..Source::constant(constant as u32) })
    }
}

/// The settings of MODE that take an instruction off the fast path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Unusual(pub u8);

impl Unusual {
    /// Flushing or directed rounding of 32-bit floats.
    pub const SINGLE: u8 = 1;
    /// The same for halves and doubles.
    pub const HALF_OR_DOUBLE: u8 = 2;
    pub const INDEXED: u8 = 4;
    /// VSKIP, or a path other than the one that stretches are made for.
    pub const STEPWISE: u8 = 8;
}

pub(super) const MODE_HALF_OVERFLOW: u32 = 1 << 23;
pub(super) const MODE_INDEXED: u32 = 1 << 27;
pub(super) const MODE_SKIP: u32 = 1 << 28;

/// Why a wave cannot go on.
#[derive(Debug)]
pub(super) enum Halt {
    Fault(FaultCause, Option<usize>),
    Unsupported(String),
    /// The instruction could not be decoded.
    Refused(crate::Error),
    /// A thread with a share of the workgroups needs what an earlier one may write.
    OrderMatters,
}

impl From<FaultCause> for Box<Halt> {
    fn from(cause: FaultCause) -> Box<Halt> {
        Box::new(Halt::Fault(cause, None))
    }
}

impl Halt {
    pub fn unsupported(what: &str) -> Box<Halt> {
        Box::new(Halt::Unsupported(what.into()))
    }

    pub fn in_lane(mut self: Box<Halt>, lane: usize) -> Box<Halt> {
        if let Halt::Fault(_, at) = &mut *self {
            *at = Some(lane);
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Running,
    /// Waiting for the workgroup to complete this many barriers.
    Waiting(u64),
    Ended,
}

#[derive(Clone)]
pub(super) struct Wave {
    pub registers: Registers,
    /// Each lane's private memory, one after another.
    pub scratch: Vec<u8>,
    pub pc: usize,
    pub state: State,
    /// The barrier that it has signalled and not yet waited for.
    pub signalled: Option<u64>,
    pub executed: u64,
    /// The sum of its jumps' rewinds of the effort.
    pub rewound: u64,
    /// Whether it has slept or polled in this turn, and whether it has slept or sent an interrupt.
    pub has_polled: bool,
    pub calls_host: bool,
    /// Whether any lane has accessed vector memory or LDS.
    pub has_accessed: bool,
    /// Hashes of its latest reads that may be polls, and how many of those have found something new.
    pub recent_reads: [u64; 8],
    pub news: u64,
    /// Its index in the workgroup.
    pub index: u32,
    pub unusual: Unusual,
    pub wide: bool,
    /// The registers that hold the mask of the lanes that run. Under VSKIP there are none.
    running: Words,
}

impl Deref for Wave {
    type Target = Registers;

    #[inline(always)]
    fn deref(&self) -> &Registers {
        &self.registers
    }
}

impl DerefMut for Wave {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Registers {
        &mut self.registers
    }
}

impl Wave {
    pub fn new(size: WaveSize, simd: Simd) -> Wave {
        Wave {
            registers: Registers::new(size.full_mask(), simd),
            scratch: Vec::new(),
            pc: 0,
            state: State::Running,
            signalled: None,
            executed: 0,
            rewound: 0,
            has_polled: false,
            calls_host: false,
            has_accessed: false,
            recent_reads: [0; 8],
            news: 0,
            index: 0,
            unusual: Unusual::default(),
            wide: size == WaveSize::Wave64,
            running: Words::source(Reg::exec(size)),
        }
    }

    #[inline(always)]
    pub fn lanes(&self) -> usize {
        crate::row::lane_count(self.wide)
    }

    #[inline(always)]
    pub fn pair(&self, first: usize) -> u64 {
        u64::from(self.scalars[first]) | u64::from(self.scalars[first + 1]) << 32
    }

    #[inline(always)]
    pub fn exec(&self) -> u64 {
        // One wide load of two words that were just stored apart would stall.
        self.words(self.running)
    }

    #[inline(always)]
    pub fn skips_vectors(&self) -> bool {
        self.running.low == ZERO
    }

    #[inline(always)]
    pub fn set_exec(&mut self, mask: u64) {
        self.scalars[EXEC] = mask as u32;
        if self.wide {
            self.scalars[EXEC + 1] = (mask >> 32) as u32;
        }
    }

    #[inline(always)]
    pub fn get(&self, source: Scalar) -> u64 {
        self.words(source.words) | source.constant
    }

    pub fn set_mode(&mut self, mode: u32) {
        self.scalars[MODE] = mode;
        let exec = Words::source(Reg::scalar(EXEC as u16, 1 + u16::from(self.wide)));
        self.running = if mode & MODE_SKIP != 0 { Words::ZERO } else { exec };
        // Round to nearest, with denormals in and out.
        let bit = |bit: u8, is_set: bool| if is_set { bit } else { 0 };
        self.unusual = Unusual(
            bit(Unusual::SINGLE, mode & 0x33 != 0x30)
                | bit(Unusual::HALF_OR_DOUBLE, mode & (0xcc | MODE_HALF_OVERFLOW) != 0xc0)
                | bit(Unusual::INDEXED, mode & MODE_INDEXED != 0)
                | bit(Unusual::STEPWISE, mode & MODE_SKIP != 0 || self.simd != Simd::detect(true)),
        );
    }
}
