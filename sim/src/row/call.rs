//! Calls of the routines that are compiled for each of the host's paths.
#![allow(unsafe_code)]

use super::Row;
use super::registers::{Operands, Registers};
use super::simd::Simd;

/// A function for each path. Those for the host's features demand no more than their level's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compiled<F, Host> {
    pub portable: F,
    pub avx2: Host,
    pub avx512: Host,
}

/// Runs one operation under a mask, and then the calls that follow it.
pub(crate) type Routine = fn(&mut Registers, &Operands, &[Call], u64);
pub(super) type Routines = Compiled<Routine, unsafe fn(&mut Registers, &Operands, &[Call], u64)>;

/// Writes the low words, the high words and the flags of the first 32 lanes, or of all 64 if `wide`.
pub(super) type RowFns =
    Compiled<fn([&mut Row; 3], [&Row; 3], bool), unsafe fn([&mut Row; 3], [&Row; 3], bool)>;

/// An operation with its operands, on a path that the host has.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Call {
    routine: unsafe fn(&mut Registers, &Operands, &[Call], u64),
    operands: Operands,
}

impl Call {
    pub fn new(routine: Routine, operands: Operands) -> Call {
        Call { routine, operands }
    }

    /// Runs these in turn, with `exec` as the lanes that are on. Each routine passes on the rest.
    #[inline(always)]
    pub fn run_all(calls: &[Call], registers: &mut Registers, exec: u64) {
        if let [call, rest @ ..] = calls {
            // SAFETY: the routine is safe, or was picked for features that the host has.
            unsafe { (call.routine)(registers, &call.operands, rest, exec) }
        }
    }
}

impl Routines {
    pub fn call(&self, simd: Simd, operands: Operands) -> Call {
        Call { routine: simd.pick([self.portable, self.avx2, self.avx512]), operands }
    }
}

impl RowFns {
    #[inline(always)]
    pub fn apply(&self, simd: Simd, results: [&mut Row; 3], sources: [&Row; 3], wide: bool) {
        // SAFETY: the function is picked for features that the host has.
        unsafe { simd.pick([self.portable, self.avx2, self.avx512])(results, sources, wide) }
    }
}
