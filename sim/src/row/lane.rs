//! The types that a lane function takes and gives. They fix the widths of an instruction's operands.

/// The type of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ty {
    B16,
    B32,
    B64,
    F16,
    F32,
    F64,
    /// Two 16-bit integers in one register.
    PairB16,
    PairF16,
    /// Two floats in two registers.
    PairF32,
    /// A lane's bit of a mask.
    Flag,
}

impl Ty {
    pub const fn is_wide(self) -> bool {
        matches!(self, Ty::B64 | Ty::F64 | Ty::PairF32)
    }

    pub fn is_16_bit(self) -> bool {
        matches!(self, Ty::B16 | Ty::F16)
    }

    pub fn is_half(self) -> bool {
        matches!(self, Ty::F16 | Ty::PairF16)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Ty::F16 | Ty::F32 | Ty::F64 | Ty::PairF16 | Ty::PairF32)
    }
}

pub(crate) trait Input {
    const TY: Ty;
    fn read(low: u32, high: u32) -> Self;
}

pub(crate) trait Output {
    const TY: Option<Ty>;
    const HAS_FLAG: bool = false;
    fn write(self, low: &mut u32, high: &mut u32, flag: &mut u32);
}

/// A lane's bit of a mask, as a source.
#[derive(Clone, Copy)]
pub(crate) struct Flag(pub bool);

/// Two packed values, low first.
#[derive(Clone, Copy)]
pub(crate) struct Pair<T>(pub T, pub T);

/// A half-precision float, held as a double. Sums and products of halves are exact in a double, so
/// that a result is rounded only once, when it is written.
#[derive(Clone, Copy)]
pub(crate) struct Half(pub f64);

impl Half {
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Half {
        // Shifted into a float's fields, the value is 2^112 too small.
        let magnitude = u32::from(bits & 0x7fff) << 13;
        let finite = f32::from_bits(magnitude) * f32::from_bits(0x7780_0000);
        let value = if bits & 0x7c00 == 0x7c00 { magnitude | 0x7f80_0000 } else { finite.to_bits() };
        Half(f32::from_bits(value | u32::from(bits & 0x8000) << 16).into())
    }

    /// Rounds to nearest even.
    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        let sign = (self.0.to_bits() >> 48) as u16 & 0x8000;
        let magnitude = if self.0.abs() < 65536.0 { self.0.abs() } else { 65536.0 };
        // Adding a power of two 42 binades up leaves exactly a half's precision.
        let exponent = (magnitude.to_bits() >> 52).max(1023 - 14);
        let significand = (magnitude + f64::from_bits((exponent + 42) << 52)).to_bits() & 0xfff;
        let bits = (((exponent - (1023 - 14)) << 10) + significand) as u16;
        if self.0.is_nan() { 0x7e00 } else { sign | bits }
    }
}

// Hosts disagree on which NaN an operation gives, so every computed NaN is written as the quiet one.
#[inline(always)]
fn f32_bits(value: f32) -> u32 {
    if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() }
}

#[inline(always)]
fn f64_bits(value: f64) -> u64 {
    if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() }
}

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
fn pack(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

macro_rules! lane_types {
    ($($type:ty, $ty:ident, |$low:ident, $high:tt| $read:expr, |$value:ident| $bits:expr;)*) => {$(
        impl Input for $type {
            const TY: Ty = Ty::$ty;
            #[inline(always)]
            fn read($low: u32, $high: u32) -> Self {
                $read
            }
        }

        impl Output for $type {
            const TY: Option<Ty> = Some(Ty::$ty);
            #[inline(always)]
            fn write(self, low: &mut u32, high: &mut u32, _: &mut u32) {
                let $value = self;
                let bits = u64::from($bits);
                *low = bits as u32;
                if const { Ty::$ty.is_wide() } {
                    *high = (bits >> 32) as u32;
                }
            }
        }
    )*};
}

lane_types! {
    u16, B16, |low, _| low as u16, |v| v;
    i16, B16, |low, _| low as i16, |v| v as u16;
    u32, B32, |low, _| low, |v| v;
    i32, B32, |low, _| low as i32, |v| v as u32;
    u64, B64, |low, high| join(low, high), |v| v;
    i64, B64, |low, high| join(low, high) as i64, |v| v as u64;
    Half, F16, |low, _| Half::from_bits(low as u16), |v| v.to_bits();
    f32, F32, |low, _| f32::from_bits(low), |v| f32_bits(v);
    f64, F64, |low, high| f64::from_bits(join(low, high)), |v| f64_bits(v);
    Pair<u16>, PairB16, |low, _| Pair(low as u16, (low >> 16) as u16), |v| pack(v.0, v.1);
    Pair<i16>, PairB16, |low, _| Pair(low as i16, (low >> 16) as i16), |v| pack(v.0 as u16, v.1 as u16);
    Pair<Half>, PairF16, |low, _| Pair(Half::from_bits(low as u16), Half::from_bits((low >> 16) as u16)),
        |v| pack(v.0.to_bits(), v.1.to_bits());
    Pair<f32>, PairF32, |low, high| Pair(f32::from_bits(low), f32::from_bits(high)),
        |v| join(f32_bits(v.0), f32_bits(v.1));
}

impl Input for Flag {
    const TY: Ty = Ty::Flag;
    #[inline(always)]
    fn read(low: u32, _: u32) -> Self {
        Flag(low != 0)
    }
}

impl Output for bool {
    const TY: Option<Ty> = None;
    const HAS_FLAG: bool = true;
    #[inline(always)]
    fn write(self, _: &mut u32, _: &mut u32, flag: &mut u32) {
        *flag = u32::from(self).wrapping_neg();
    }
}

impl<T: Output> Output for (T, bool) {
    const TY: Option<Ty> = T::TY;
    const HAS_FLAG: bool = true;
    #[inline(always)]
    fn write(self, low: &mut u32, high: &mut u32, flag: &mut u32) {
        self.0.write(low, high, flag);
        self.1.write(low, high, flag);
    }
}

#[cfg(test)]
mod tests {
    use super::Half;

    #[test]
    fn halves_convert_as_the_half_crate_does() {
        for bits in 0..=u16::MAX {
            let value = half::f16::from_bits(bits);
            if value.is_nan() {
                assert!(Half::from_bits(bits).0.is_nan());
                continue;
            }
            assert_eq!(Half::from_bits(bits).0.to_bits(), value.to_f64().to_bits());
            // Floats on, just under and just over the midpoint to the next half.
            for step in [0, 0xfff, 0x1000, 0x1001].into_iter().filter(|_| value.is_finite()) {
                let x = f32::from_bits(value.to_f32().to_bits() + step);
                assert_eq!(Half(x.into()).to_bits(), half::f16::from_f32(x).to_bits(), "{x:e}");
            }
        }
    }
}
