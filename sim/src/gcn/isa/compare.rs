//! Comparisons: each predicate at each type, as `v_cmp`, `v_cmpx` and, for floats, `s_cmp`.
#![allow(clippy::neg_cmp_op_on_partial_ord, reason = "the negated predicates are true for NaNs")]

use super::op::{Form, Op, ScalarOp, salu};
use super::{Opcode, Property, Rate, float_math::is_in_class};
use crate::row::{Half, VectorOp, vector_op};

/// `v_cmp_NAME` and `v_cmpx_NAME`.
fn both(name: &str, rate: Rate, op: VectorOp) -> [Op; 2] {
    [
        Op { opcode: Opcode::VCmp, ..Op::vector(format!("v_cmp_{name}"), rate, Form::Plain, op) },
        Op { opcode: Opcode::VCmpx, ..Op::vector(format!("v_cmpx_{name}"), rate, Form::CompareExec, op) },
    ]
}

macro_rules! integers {
    ($($name:literal |$a:ident, $b:ident| $test:expr;)*) => {
        [$(
            both(concat!($name, "_i16"), Rate::Full, vector_op!(|$a: i16, $b: i16| $test)),
            both(concat!($name, "_u16"), Rate::Full, vector_op!(|$a: u16, $b: u16| $test)),
            both(concat!($name, "_i32"), Rate::Full, vector_op!(|$a: i32, $b: i32| $test)),
            both(concat!($name, "_u32"), Rate::Full, vector_op!(|$a: u32, $b: u32| $test)),
            both(concat!($name, "_i64"), Rate::Wide, vector_op!(|$a: i64, $b: i64| $test))
                .map(|op| op.with(&[Property::SignExtends])),
            both(concat!($name, "_u64"), Rate::Wide, vector_op!(|$a: u64, $b: u64| $test)),
        )*]
    };
}

macro_rules! floats {
    ($($name:literal $single:literal $half:literal |$a:ident, $b:ident| $test:expr;)*) => {{
        let vector = [$(
            both(concat!($name, "_f16"), Rate::Full, vector_op!(|a: Half, b: Half| { let ($a, $b) = (a.0, b.0); $test })),
            both(concat!($name, "_f32"), Rate::Full, vector_op!(|$a: f32, $b: f32| $test)),
            both(concat!($name, "_f64"), Rate::Double, vector_op!(|$a: f64, $b: f64| $test)),
        )*];
        let scalar = salu! {$(
            $single |$a: f32, $b: f32| $test;
            $half |a: Half, b: Half| { let ($a, $b) = (a.0, b.0); $test };
        )*};
        vector.into_iter().flatten().chain(scalar)
    }};
}

pub(super) fn table() -> Vec<Op> {
    let integers = integers! {
        "lt" |a, b| a < b;
        "eq" |a, b| a == b;
        "le" |a, b| a <= b;
        "gt" |a, b| a > b;
        "ne" |a, b| a != b;
        "ge" |a, b| a >= b;
    };
    let floats = floats! {
        "lt"  "s_cmp_lt_f32"  "s_cmp_lt_f16"  |a, b| a < b;
        "eq"  "s_cmp_eq_f32"  "s_cmp_eq_f16"  |a, b| a == b;
        "le"  "s_cmp_le_f32"  "s_cmp_le_f16"  |a, b| a <= b;
        "gt"  "s_cmp_gt_f32"  "s_cmp_gt_f16"  |a, b| a > b;
        "lg"  "s_cmp_lg_f32"  "s_cmp_lg_f16"  |a, b| (a < b) | (a > b);
        "ge"  "s_cmp_ge_f32"  "s_cmp_ge_f16"  |a, b| a >= b;
        "o"   "s_cmp_o_f32"   "s_cmp_o_f16"   |a, b| !a.is_nan() & !b.is_nan();
        "u"   "s_cmp_u_f32"   "s_cmp_u_f16"   |a, b| a.is_nan() | b.is_nan();
        "nge" "s_cmp_nge_f32" "s_cmp_nge_f16" |a, b| !(a >= b);
        "nlg" "s_cmp_nlg_f32" "s_cmp_nlg_f16" |a, b| !((a < b) | (a > b));
        "ngt" "s_cmp_ngt_f32" "s_cmp_ngt_f16" |a, b| !(a > b);
        "nle" "s_cmp_nle_f32" "s_cmp_nle_f16" |a, b| !(a <= b);
        "neq" "s_cmp_neq_f32" "s_cmp_neq_f16" |a, b| a != b;
        "nlt" "s_cmp_nlt_f32" "s_cmp_nlt_f16" |a, b| !(a < b);
    };
    // These take bits, as no denormal mode applies to them.
    let classes = [
        both(
            "class_f16",
            Rate::Full,
            vector_op!(|a: u16, classes: u16| is_in_class(a.into(), 16, 10, classes.into())),
        ),
        both(
            "class_f32",
            Rate::Full,
            vector_op!(|a: u32, classes: u32| is_in_class(a.into(), 32, 23, classes)),
        ),
        both("class_f64", Rate::Double, vector_op!(|a: u64, classes: u32| is_in_class(a, 64, 52, classes))),
    ];
    integers.into_iter().chain(classes).flatten().chain(floats).collect()
}
