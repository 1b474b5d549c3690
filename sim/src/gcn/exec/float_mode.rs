//! MODE's denormal and rounding settings, and the output modifiers.

use super::wave::{Halt, MODE_HALF_OVERFLOW, Unusual};
use crate::row::{Half, Input, Output, Row, Ty};

const MODE_CLAMP_NAN: u32 = 1 << 8;
const MODE_IEEE: u32 = 1 << 9;

/// The settings that matter to an operation on these types.
pub(super) fn sensitivity(inputs: &[Ty], output: Option<Ty>) -> u8 {
    inputs.iter().chain(&output).fold(0, |bits, ty| match ty {
        Ty::F32 | Ty::PairF32 => bits | Unusual::SINGLE,
        Ty::F16 | Ty::PairF16 | Ty::F64 => bits | Unusual::HALF_OR_DOUBLE,
        _ => bits,
    })
}

/// A type's two bits of the rounding or the denormal field.
fn field(mode: u32, ty: Ty, offset: u32) -> u32 {
    mode >> (offset + if matches!(ty, Ty::F32 | Ty::PairF32) { 0 } else { 2 }) & 3
}

pub(super) fn flushes_input(mode: u32, ty: Ty) -> bool {
    ty.is_float() && field(mode, ty, 4) & 1 == 0
}

pub(super) fn flushes_output(mode: u32, ty: Ty) -> bool {
    ty.is_float() && field(mode, ty, 4) & 2 == 0
}

/// Refuses to compute a result under a setting that is not simulated.
pub(super) fn check(mode: u32, output: Option<Ty>) -> Result<(), Box<Halt>> {
    match output.filter(|ty| ty.is_float()) {
        Some(ty) if field(mode, ty, 0) != 0 => Err(Halt::unsupported("rounding other than to nearest")),
        Some(Ty::F16 | Ty::PairF16) if mode & MODE_HALF_OVERFLOW != 0 => {
            Err(Halt::unsupported("fp16_overflow mode"))
        }
        _ => Ok(()),
    }
}

/// A value with its denormals zeroed.
#[inline(always)]
pub(super) fn flush(bits: u64, ty: Ty) -> u64 {
    let one =
        |bits: u64, exponent: u64, fraction: u64| if bits & exponent == 0 { bits & !fraction } else { bits };
    match ty {
        Ty::F16 | Ty::PairF16 => one(one(bits, 0x7c00, 0x3ff), 0x7c00 << 16, 0x3ff << 16),
        Ty::F32 | Ty::PairF32 => one(one(bits, 0x7f80_0000, 0x7f_ffff), 0x7f80_0000 << 32, 0x7f_ffff << 32),
        Ty::F64 => one(bits, 0x7ff << 52, (1 << 52) - 1),
        _ => bits,
    }
}

/// Replaces the value in each lane of a pair of rows.
pub(super) fn map_lanes(low: &mut Row, high: &mut Row, change: impl Fn(u64) -> u64) {
    for (low, high) in low.iter_mut().zip(high.iter_mut()) {
        let bits = change(u64::from(*low) | u64::from(*high) << 32);
        (*low, *high) = (bits as u32, (bits >> 32) as u32);
    }
}

/// Applies `omod`'s factor and `clamp` to a result.
pub(super) fn scale_and_clamp(bits: u64, ty: Ty, factor: f64, clamp: bool, mode: u32) -> u64 {
    // Hardware ignores the factor in IEEE mode, and when results may be denormal.
    let factor = if mode & MODE_IEEE == 0 && flushes_output(mode, ty) { factor } else { 1.0 };
    let change = |x: f64| match x * factor {
        x if !clamp || x.is_nan() && mode & MODE_CLAMP_NAN == 0 => x,
        x if x > 0.0 => x.min(1.0),
        _ => 0.0,
    };
    let half = |bits: u64| u64::from(Half(change(Half::from_bits(bits as u16).0)).to_bits());
    let single = |bits: u64| {
        let mut word = 0;
        (change(f32::read(bits as u32, 0).into()) as f32).write(&mut word, &mut 0, &mut 0);
        u64::from(word)
    };
    match ty {
        Ty::F16 | Ty::PairF16 => half(bits) | if ty == Ty::PairF16 { half(bits >> 16) << 16 } else { 0 },
        Ty::F32 | Ty::PairF32 => single(bits) | single(bits >> 32) << 32,
        _ => Some(change(f64::from_bits(bits))).filter(|x| !x.is_nan()).map_or(bits, f64::to_bits),
    }
}
