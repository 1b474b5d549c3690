//! Decoded instructions.

use super::access::MemoryStep;
use super::matrix::MatrixStep;
use super::scalar::FloatStep;
use super::scalar_memory::ScalarAccess;
use super::special::SpecialStep;
use super::staged::Sequel;
use super::vector::VectorStep;
use super::wave::{Scalar, Words};
use crate::row::Call;
use crate::{Error, FaultCause};

/// An instruction with its operands and target resolved.
#[repr(u8)]
pub(super) enum Step {
    Nothing,
    Scalar(Box<Call>),
    ScalarFloat(Box<FloatStep>),
    /// One instruction, or a VOPD pair in an order in which each half reads the old registers.
    Vector(Box<[VectorStep]>),
    Relative {
        step: Box<VectorStep>,
        source: bool,
        dest: bool,
    },
    ScalarLoad(ScalarAccess),
    /// A store or an atomic, and whether it gives the old value.
    ScalarUpdate(Box<ScalarAccess>, bool),
    Memory(MemoryStep),
    Staged(Box<MemoryStep>, Sequel),
    Special(Box<SpecialStep>),
    Matrix(Box<MatrixStep>),
    /// Taken when whether the registers are zero equals `if_zero`.
    Branch {
        tested: Words,
        if_zero: bool,
        target: u32,
        /// See [`Effort::rewind`](super::effort::Effort::rewind).
        rewind: u64,
    },
    /// Jumps to an address, and leaves the return address in `link`.
    Call {
        address: Scalar,
        link: Words,
        next: u64,
    },
    Barrier {
        signals: bool,
        waits: bool,
    },
    Sleep,
    End,
    Fault(FaultCause),
    /// Fails if it is ever reached.
    Refused(Box<Error>),
}

/// Why [`Executor::advance`](super::Executor::advance) returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Ended,
    /// The wave has executed a barrier (on gfx12, a barrier wait) that others have not reached. Advancing it
    /// again does nothing until they have.
    Blocked,
    /// It used up its slice, slept or polled.
    Paused,
}
