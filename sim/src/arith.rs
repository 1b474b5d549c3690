//! Lane arithmetic that takes more than a line, shared by the GCN and R600 tables.
//!
//! Everything here is inlined into row loops, so it avoids branches and host library calls where it can.

/// Zeroes a denormal, keeping its sign.
#[inline(always)]
pub(crate) fn flush(x: f32) -> f32 {
    f32::from_bits(if x.to_bits() & 0x7f80_0000 == 0 { x.to_bits() & 0x8000_0000 } else { x.to_bits() })
}

/// The unfused multiply-add, which never sees or gives a denormal.
#[inline(always)]
pub(crate) fn mad(a: f32, b: f32, c: f32) -> f32 {
    flush(flush(flush(a) * flush(b)) + flush(c))
}

/// Direct3D 9's multiply: zero times anything is zero.
#[inline(always)]
pub(crate) fn mul_legacy(a: f32, b: f32) -> f32 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

/// Minimum and maximum as the hardware orders floats: -0 is below +0.
pub(crate) trait Ordered: Copy {
    /// The smaller, or the one that is not a NaN.
    fn least(self, other: Self) -> Self;
    /// The larger, or the one that is not a NaN.
    fn most(self, other: Self) -> Self;
    /// The smaller, or a NaN if either is.
    fn least_or_nan(self, other: Self) -> Self;
    /// The larger, or a NaN if either is.
    fn most_or_nan(self, other: Self) -> Self;
    /// The median, or the minimum if any is a NaN.
    fn median(self, b: Self, c: Self) -> Self;
}

macro_rules! ordered {
    ($($float:ident),*) => {$(
        impl Ordered for $float {
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                let tie = $float::from_bits(self.to_bits() | other.to_bits());
                if self == other { tie } else if (self < other) | other.is_nan() { self } else { other }
            }

            #[inline(always)]
            fn most(self, other: Self) -> Self {
                let tie = $float::from_bits(self.to_bits() & other.to_bits());
                if self == other { tie } else if (self > other) | other.is_nan() { self } else { other }
            }

            #[inline(always)]
            fn least_or_nan(self, other: Self) -> Self {
                if self.is_nan() | other.is_nan() { $float::NAN } else { self.least(other) }
            }

            #[inline(always)]
            fn most_or_nan(self, other: Self) -> Self {
                if self.is_nan() | other.is_nan() { $float::NAN } else { self.most(other) }
            }

            #[inline(always)]
            fn median(self, b: Self, c: Self) -> Self {
                let any_nan = self.is_nan() | b.is_nan() | c.is_nan();
                if any_nan { self.least(b).least(c) } else { self.least(b).most(self.most(b).least(c)) }
            }
        }
    )*};
}
ordered!(f32, f64);

#[inline(always)]
pub(crate) fn median<T: Ord + Copy>(a: T, b: T, c: T) -> T {
    a.min(b).max(a.max(b).min(c))
}

/// `x - floor(x)`, kept below 1.
#[inline(always)]
pub(crate) fn fract(x: f32) -> f32 {
    let fraction = x - x.floor();
    if fraction >= 1.0 { 1.0f32.next_down() } else { fraction }
}

/// The sine of an angle in turns.
#[inline]
pub(crate) fn sin_turns(turns: f64) -> f64 {
    // Folding to a quarter turn first makes the zeros exact.
    let near = turns - turns.round_ties_even();
    let folded = if near.abs() > 0.25 { 0.5f64.copysign(near) - near } else { near };
    if turns == 0.0 { turns } else { libm::sin(folded * std::f64::consts::TAU) }
}

/// The cosine of an angle in turns.
#[inline]
pub(crate) fn cos_turns(turns: f64) -> f64 {
    sin_turns(0.25 - (turns - turns.round_ties_even()).abs())
}

/// Truncates and saturates, with 0 for a NaN. Unlike `as`, this vectorizes.
#[inline(always)]
pub(crate) fn to_integer(x: f64, min: f64, max: f64) -> u32 {
    let x = if x.is_nan() { 0.0 } else { x };
    let x = if x < min { min } else { x };
    let x = if x > max { max } else { x };
    // The sum's low bits are the integer, in two's complement.
    (x.trunc() + (3u64 << 51) as f64).to_bits() as u32
}

#[inline(always)]
pub(crate) fn to_i32(x: impl Into<f64>) -> u32 {
    to_integer(x.into(), i32::MIN.into(), i32::MAX.into())
}

#[inline(always)]
pub(crate) fn to_u32(x: impl Into<f64>) -> u32 {
    to_integer(x.into(), 0.0, u32::MAX.into())
}

/// `width` bits of `value` from bit `offset`. Only the low five bits of each count.
#[inline(always)]
pub(crate) fn bfe_u32(value: u32, offset: u32, width: u32) -> u32 {
    value >> (offset & 31) & bfm(width, 0)
}

/// [`bfe_u32`], sign-extended.
#[inline(always)]
pub(crate) fn bfe_i32(value: i32, offset: u32, width: u32) -> i32 {
    let spare = width.wrapping_neg() & 31;
    if width & 31 == 0 { 0 } else { value >> (offset & 31) << spare >> spare }
}

/// A mask of `width` bits from bit `offset`.
#[inline(always)]
pub(crate) fn bfm(width: u32, offset: u32) -> u32 {
    !(u32::MAX << (width & 31)) << (offset & 31)
}

/// The low word of `high:low` shifted right.
#[inline(always)]
pub(crate) fn align_bits(high: u32, low: u32, shift: u32) -> u32 {
    low >> (shift & 31) | high << 1 << (31 - (shift & 31))
}

/// A count of leading or trailing zeros, or -1 if that is all `bits` of them.
#[inline(always)]
pub(crate) fn found(zeros: u32, bits: u32) -> u32 {
    if zeros == bits { u32::MAX } else { zeros }
}

#[inline(always)]
pub(crate) fn i24(x: u32) -> i64 {
    ((x << 8) as i32 >> 8).into()
}

#[inline(always)]
pub(crate) fn u24(x: u32) -> u64 {
    (x & 0xff_ffff).into()
}

#[inline(always)]
pub(crate) fn mul_hi_u32(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}

#[inline(always)]
pub(crate) fn mul_hi_i32(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 32) as i32
}

/// `a + b + carry`, and the carry out. Unlike `overflowing_add`, this vectorizes.
#[inline(always)]
pub(crate) fn add_carry(a: u32, b: u32, carry: bool) -> (u32, bool) {
    let sum = a.wrapping_add(b).wrapping_add(carry.into());
    (sum, ((a & b | (a | b) & !sum) as i32) < 0)
}

/// `a - b - borrow`, and the borrow out.
#[inline(always)]
pub(crate) fn sub_borrow(a: u32, b: u32, borrow: bool) -> (u32, bool) {
    let difference = a.wrapping_sub(b).wrapping_sub(borrow.into());
    (difference, ((!a & b | (!a | b) & difference) as i32) < 0)
}
