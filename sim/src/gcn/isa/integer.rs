//! Vector moves, and integer and bit arithmetic.

use super::Rate;
use super::op::{Form, Op, valu};
use crate::arith::{
    add_carry, align_bits, bfe_i32, bfe_u32, bfm, found, i24, median, mul_hi_i32, mul_hi_u32, sub_borrow, u24,
};
use crate::row::{Flag, Pair};

pub(super) fn table() -> Vec<Op> {
    [bits(), arithmetic(), sixteen_bit()].into_iter().flatten().collect()
}

/// One byte of `v_perm_b32`.
#[inline(always)]
fn pick_byte(high: u32, low: u32, selector: u32) -> u32 {
    let n = selector & 0xff;
    let byte = if n & 4 != 0 { high } else { low } >> (8 * (n & 3)) & 0xff;
    let sign = (if n & 2 != 0 { high } else { low } << (16 * (!n & 1))) as i32 >> 31;
    match n {
        0..8 => byte,
        8..12 => sign as u32 & 0xff,
        12 => 0,
        _ => 0xff,
    }
}

/// Builds a word from a function of each byte's bit position.
#[inline(always)]
fn bytewise(byte: impl Fn(u32) -> u32) -> u32 {
    byte(0) | byte(8) << 8 | byte(16) << 16 | byte(24) << 24
}

/// The sum of the bytes' absolute differences, over the bytes of `b` that `counts`.
#[inline(always)]
fn byte_distance(a: u32, b: u32, counts: impl Fn(u8) -> bool) -> u32 {
    let pairs = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
    pairs.map(|(a, b)| if counts(b) { u32::from(a.abs_diff(b)) } else { 0 }).sum()
}

/// Any function of three bits, from its truth table.
#[inline(always)]
pub(super) fn truth_table(a: u32, b: u32, c: u32, table: u32) -> u32 {
    let literal = |x: u32, on: u32| if on != 0 { x } else { !x };
    let term = |row: u32| literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1);
    (0..8).fold(0, |sum, row| sum | term(row) & (table >> row & 1).wrapping_neg())
}

/// The bits of a word that stand for lanes below `lane`, if bit 0 is lane `first`.
#[inline(always)]
fn below(lane: u32, first: u32) -> u32 {
    !(u64::MAX << lane.saturating_sub(first).min(32)) as u32
}

/// Works word by word, as rows hold the words apart.
#[inline(always)]
fn shift_left(a: u64, n: u32) -> u64 {
    let (low, high) = ((a as u32) << (n & 31), ((a >> 32) as u32) << (n & 31) | a as u32 >> 1 >> (!n & 31));
    let (low, high) = if n & 32 == 0 { (low, high) } else { (0, low) };
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
fn mad_u64(a: u32, b: u32, c: u64) -> (u64, bool) {
    let sum = (u64::from(a) * u64::from(b)).wrapping_add(c);
    (sum, sum < c)
}

/// The flag is bit 64 of the exact sum.
#[inline(always)]
fn mad_i64(a: i32, b: i32, c: i64) -> (i64, bool) {
    let product = i64::from(a) * i64::from(b);
    let sum = product.wrapping_add(c);
    (sum, (product & c | (product | c) & !sum) < 0)
}

#[inline(always)]
fn to_i16(x: i32) -> i16 {
    x.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[inline(always)]
fn to_byte(x: i32, min: i32, max: i32) -> u16 {
    x.clamp(min, max) as u16 & 0xff
}

#[inline(always)]
pub(super) fn saturate_i32(x: i64) -> i32 {
    x.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[inline(always)]
pub(super) fn saturate_u32(x: u64) -> u32 {
    x.min(u32::MAX.into()) as u32
}

#[inline(always)]
pub(super) fn saturating_mad_i16(a: i16, b: i16, c: i16) -> i16 {
    to_i16(i32::from(a) * i32::from(b) + i32::from(c))
}

#[inline(always)]
pub(super) fn saturating_mad_u16(a: u16, b: u16, c: u16) -> u16 {
    (u32::from(a) * u32::from(b) + u32::from(c)).min(0xffff) as u16
}

fn bits() -> Vec<Op> {
    valu! {
        "v_mov_b32"           Full |a: u32| a;
        "v_mov_b64"           Wide |a: u64| a;
        "v_cndmask_b32"       Full |a: u32, b: u32, c: Flag| if c.0 { b } else { a };
        "v_not_b32"           Full |a: u32| !a;
        "v_and_b32"           Full |a: u32, b: u32| a & b;
        "v_or_b32"            Full |a: u32, b: u32| a | b;
        "v_xor_b32"           Full |a: u32, b: u32| a ^ b;
        "v_xnor_b32"          Full |a: u32, b: u32| !(a ^ b);
        "v_or3_b32"           Full |a: u32, b: u32, c: u32| a | b | c;
        "v_xor3_b32"          Full |a: u32, b: u32, c: u32| a ^ b ^ c;
        "v_and_or_b32"        Full |a: u32, b: u32, c: u32| a & b | c;
        "v_lshl_or_b32"       Full |a: u32, n: u32, c: u32| a.wrapping_shl(n) | c;
        "v_lshlrev_b32"       Full |n: u32, a: u32| a.wrapping_shl(n);
        "v_lshrrev_b32"       Full |n: u32, a: u32| a.wrapping_shr(n);
        "v_ashrrev_i32"       Full |n: u32, a: i32| a.wrapping_shr(n);
        "v_lshlrev_b64"       Wide [LongDouble] |n: u32, a: u64| shift_left(a, n);
        "v_lshrrev_b64"       Wide [Long] |n: u32, a: u64| a.wrapping_shr(n);
        "v_ashrrev_i64"       Wide [Long SignExtends] |n: u32, a: i64| a.wrapping_shr(n);
        "v_bfe_u32"           Full |a: u32, offset: u32, width: u32| bfe_u32(a, offset, width);
        "v_bfe_i32"           Full |a: i32, offset: u32, width: u32| bfe_i32(a, offset, width);
        "v_bfi_b32"           Full |mask: u32, a: u32, b: u32| mask & a | !mask & b;
        "v_bfm_b32"           Full [Long] |width: u32, offset: u32| bfm(width, offset);
        "v_bfrev_b32"         Full |a: u32| a.reverse_bits();
        "v_bcnt_u32_b32"      Full [Long] |a: u32, b: u32| a.count_ones().wrapping_add(b);
        "v_ffbh_u32"          Full |a: u32| found(a.leading_zeros(), 32);
        "v_ffbh_i32"          Full |a: i32| found((a ^ a >> 31).leading_zeros(), 32);
        "v_ffbl_b32"          Full |a: u32| found(a.trailing_zeros(), 32);
        "v_alignbit_b32"      Full |high: u32, low: u32, n: u16| align_bits(high, low, n.into());
        "v_alignbyte_b32"     Full |high: u32, low: u32, n: u16| align_bits(high, low, u32::from(n) << 3);
        "v_perm_b32"          Full |a: u32, b: u32, s: u32| bytewise(|at| pick_byte(a, b, s >> at));
        "v_bitop3_b32"        Full Selected("bitop3") |a: u32, b: u32, c: u32, table: u32| truth_table(a, b, c, table);
        "v_mbcnt_lo_u32_b32"  Full LaneIndex [LaneDependent] |a: u32, b: u32, lane: u32| (a & below(lane, 0)).count_ones().wrapping_add(b);
        "v_mbcnt_hi_u32_b32"  Full LaneIndex [LaneDependent] |a: u32, b: u32, lane: u32| (a & below(lane, 32)).count_ones().wrapping_add(b);
    }
}

fn arithmetic() -> Vec<Op> {
    valu! {
        "v_add_u32"           Full |a: u32, b: u32| a.wrapping_add(b);
        "v_add_u32 clamp"     Full |a: u32, b: u32| a.saturating_add(b);
        "v_sub_u32"           Full |a: u32, b: u32| a.wrapping_sub(b);
        "v_sub_u32 clamp"     Full |a: u32, b: u32| a.saturating_sub(b);
        "v_subrev_u32"        Full |a: u32, b: u32| b.wrapping_sub(a);
        "v_subrev_u32 clamp"  Full |a: u32, b: u32| b.saturating_sub(a);
        "v_add_i32"           Full [Long] |a: i32, b: i32| a.wrapping_add(b);
        "v_add_i32 clamp"     Full |a: i32, b: i32| a.saturating_add(b);
        "v_sub_i32"           Full [Long] |a: i32, b: i32| a.wrapping_sub(b);
        "v_sub_i32 clamp"     Full |a: i32, b: i32| a.saturating_sub(b);
        "v_add_co_u32"        Full [LongCarry] |a: u32, b: u32| add_carry(a, b, false);
        "v_add_co_u32 clamp"  Full |a: u32, b: u32| (a.saturating_add(b), add_carry(a, b, false).1);
        "v_sub_co_u32"        Full [LongCarry] |a: u32, b: u32| sub_borrow(a, b, false);
        "v_sub_co_u32 clamp"  Full |a: u32, b: u32| (a.saturating_sub(b), a < b);
        "v_subrev_co_u32"     Full [LongCarry] |a: u32, b: u32| sub_borrow(b, a, false);
        "v_subrev_co_u32 clamp" Full |a: u32, b: u32| (b.saturating_sub(a), b < a);
        "v_addc_co_u32"       Full |a: u32, b: u32, c: Flag| add_carry(a, b, c.0);
        "v_subb_co_u32"       Full |a: u32, b: u32, c: Flag| sub_borrow(a, b, c.0);
        "v_subbrev_co_u32"    Full |a: u32, b: u32, c: Flag| sub_borrow(b, a, c.0);
        "v_add3_u32"          Full |a: u32, b: u32, c: u32| a.wrapping_add(b).wrapping_add(c);
        "v_xad_u32"           Full |a: u32, b: u32, c: u32| (a ^ b).wrapping_add(c);
        "v_lshl_add_u32"      Full |a: u32, n: u32, c: u32| a.wrapping_shl(n).wrapping_add(c);
        "v_lshl_add_u64"      Wide |a: u64, n: u32, c: u64| (a << (n & 7)).wrapping_add(c);
        "v_add_lshl_u32"      Full |a: u32, b: u32, n: u32| a.wrapping_add(b).wrapping_shl(n);
        "v_mul_lo_u32"     Quarter [Long] |a: u32, b: u32| a.wrapping_mul(b);
        "v_mul_hi_u32"     Quarter [Long] |a: u32, b: u32| mul_hi_u32(a, b);
        "v_mul_hi_i32"     Quarter [Long] |a: i32, b: i32| mul_hi_i32(a, b);
        "v_mad_u64_u32"    Quarter |a: u32, b: u32, c: u64| mad_u64(a, b, c);
        "v_mad_i64_i32"    Quarter [SignExtends] |a: i32, b: i32, c: i64| mad_i64(a, b, c);
        "v_mul_u32_u24"       Full |a: u32, b: u32| (u24(a) * u24(b)) as u32;
        "v_mul_i32_i24"       Full |a: u32, b: u32| (i24(a) * i24(b)) as u32;
        "v_mul_hi_u32_u24"    Full |a: u32, b: u32| ((u24(a) * u24(b)) >> 32) as u32;
        "v_mul_hi_i32_i24"    Full |a: u32, b: u32| ((i24(a) * i24(b)) >> 32) as u32;
        "v_mad_u32_u24"       Full |a: u32, b: u32, c: u32| ((u24(a) * u24(b)) as u32).wrapping_add(c);
        "v_mad_u32_u24 clamp" Full |a: u32, b: u32, c: u32| saturate_u32(u24(a) * u24(b) + u64::from(c));
        "v_mad_i32_i24"       Full |a: u32, b: u32, c: u32| ((i24(a) * i24(b)) as u32).wrapping_add(c);
        "v_mad_i32_i24 clamp" Full |a: u32, b: u32, c: i32| saturate_i32(i24(a) * i24(b) + i64::from(c));
        "v_min_u32"           Full |a: u32, b: u32| a.min(b);
        "v_min_i32"           Full |a: i32, b: i32| a.min(b);
        "v_max_u32"           Full |a: u32, b: u32| a.max(b);
        "v_max_i32"           Full |a: i32, b: i32| a.max(b);
        "v_min3_u32"          Full |a: u32, b: u32, c: u32| a.min(b).min(c);
        "v_min3_i32"          Full |a: i32, b: i32, c: i32| a.min(b).min(c);
        "v_max3_u32"          Full |a: u32, b: u32, c: u32| a.max(b).max(c);
        "v_max3_i32"          Full |a: i32, b: i32, c: i32| a.max(b).max(c);
        "v_med3_u32"          Full |a: u32, b: u32, c: u32| median(a, b, c);
        "v_med3_i32"          Full |a: i32, b: i32, c: i32| median(a, b, c);
        "v_minmax_u32"        Full |a: u32, b: u32, c: u32| a.min(b).max(c);
        "v_minmax_i32"        Full |a: i32, b: i32, c: i32| a.min(b).max(c);
        "v_maxmin_u32"        Full |a: u32, b: u32, c: u32| a.max(b).min(c);
        "v_maxmin_i32"        Full |a: i32, b: i32, c: i32| a.max(b).min(c);
        "v_sad_u32"           Full |a: u32, b: u32, c: u32| a.abs_diff(b).wrapping_add(c);
        "v_sad_u8"            Full |a: u32, b: u32, c: u32| byte_distance(a, b, |_| true).wrapping_add(c);
        "v_sad_hi_u8"         Full |a: u32, b: u32, c: u32| (byte_distance(a, b, |_| true) << 16).wrapping_add(c);
        "v_msad_u8"           Full |a: u32, b: u32, c: u32| byte_distance(a, b, |b| b != 0).wrapping_add(c);
        "v_sad_u16"           Full |a: u32, b: u32, c: u32| ((a & 0xffff).abs_diff(b & 0xffff) + (a >> 16).abs_diff(b >> 16)).wrapping_add(c);
        "v_lerp_u8"           Full |a: u32, b: u32, c: u32| bytewise(|at| ((a >> at & 255) + (b >> at & 255) + (c >> at & 1)) >> 1);
        "v_cvt_pk_u16_u32"    Full [Long] |a: u32, b: u32| Pair(a.min(0xffff) as u16, b.min(0xffff) as u16);
        "v_cvt_pk_i16_i32"    Full [Long] |a: i32, b: i32| Pair(to_i16(a), to_i16(b));
        "v_ashr_pk_i8_i32"    Full |a: i32, b: i32, n: u32| to_byte(a.wrapping_shr(n), -128, 127) | to_byte(b.wrapping_shr(n), -128, 127) << 8;
        "v_ashr_pk_u8_i32"    Full |a: i32, b: i32, n: u32| to_byte(a.wrapping_shr(n), 0, 255) | to_byte(b.wrapping_shr(n), 0, 255) << 8;
    }
}

fn sixteen_bit() -> Vec<Op> {
    valu! {
        "v_mov_b16"           Full |a: u16| a;
        "v_cndmask_b16"       Full |a: u16, b: u16, c: Flag| if c.0 { b } else { a };
        "v_not_b16"           Full |a: u16| !a;
        "v_and_b16"           Full |a: u16, b: u16| a & b;
        "v_or_b16"            Full |a: u16, b: u16| a | b;
        "v_xor_b16"           Full |a: u16, b: u16| a ^ b;
        "v_bitop3_b16"        Full Selected("bitop3") |a: u16, b: u16, c: u16, table: u32| truth_table(a.into(), b.into(), c.into(), table) as u16;
        "v_lshlrev_b16"       Full |n: u16, a: u16| a << (n & 15);
        "v_lshrrev_b16"       Full |n: u16, a: u16| a >> (n & 15);
        "v_ashrrev_i16"       Full |n: u16, a: i16| a >> (n & 15);
        "v_add_u16"           Full |a: u16, b: u16| a.wrapping_add(b);
        "v_add_u16 clamp"     Full |a: u16, b: u16| a.saturating_add(b);
        "v_sub_u16"           Full |a: u16, b: u16| a.wrapping_sub(b);
        "v_sub_u16 clamp"     Full |a: u16, b: u16| a.saturating_sub(b);
        "v_subrev_u16"        Full |a: u16, b: u16| b.wrapping_sub(a);
        "v_subrev_u16 clamp"  Full |a: u16, b: u16| b.saturating_sub(a);
        "v_add_i16"           Full [Long KeepsHigh] |a: i16, b: i16| a.wrapping_add(b);
        "v_add_i16 clamp"     Full |a: i16, b: i16| a.saturating_add(b);
        "v_sub_i16"           Full [Long KeepsHigh] |a: i16, b: i16| a.wrapping_sub(b);
        "v_sub_i16 clamp"     Full |a: i16, b: i16| a.saturating_sub(b);
        "v_mul_lo_u16"        Full |a: u16, b: u16| a.wrapping_mul(b);
        "v_mad_u16"           Full |a: u16, b: u16, c: u16| a.wrapping_mul(b).wrapping_add(c);
        "v_mad_u16 clamp"     Full |a: u16, b: u16, c: u16| saturating_mad_u16(a, b, c);
        "v_mad_i16"           Full |a: i16, b: i16, c: i16| a.wrapping_mul(b).wrapping_add(c);
        "v_mad_i16 clamp"     Full |a: i16, b: i16, c: i16| saturating_mad_i16(a, b, c);
        "v_mad_u32_u16"       Full |a: u16, b: u16, c: u32| (u32::from(a) * u32::from(b)).wrapping_add(c);
        "v_mad_i32_i16"       Full |a: i16, b: i16, c: i32| (i32::from(a) * i32::from(b)).wrapping_add(c);
        "v_min_u16"           Full |a: u16, b: u16| a.min(b);
        "v_min_i16"           Full |a: i16, b: i16| a.min(b);
        "v_max_u16"           Full |a: u16, b: u16| a.max(b);
        "v_max_i16"           Full |a: i16, b: i16| a.max(b);
        "v_min3_u16"          Full |a: u16, b: u16, c: u16| a.min(b).min(c);
        "v_min3_i16"          Full |a: i16, b: i16, c: i16| a.min(b).min(c);
        "v_max3_u16"          Full |a: u16, b: u16, c: u16| a.max(b).max(c);
        "v_max3_i16"          Full |a: i16, b: i16, c: i16| a.max(b).max(c);
        "v_med3_u16"          Full |a: u16, b: u16, c: u16| median(a, b, c);
        "v_med3_i16"          Full |a: i16, b: i16, c: i16| median(a, b, c);
        "v_cvt_u32_u16"       Full |a: u16| u32::from(a);
        "v_cvt_i32_i16"       Full |a: i16| i32::from(a);
        "v_sat_pk_u8_i16"     Full |a: u32| to_byte((a as i16).into(), 0, 255) | to_byte(a as i32 >> 16, 0, 255) << 8;
    }
}
