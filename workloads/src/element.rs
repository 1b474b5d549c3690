//! The types of a buffer's elements.

use std::fmt;

use half::{bf16, f16};

/// What an element's bits mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Signed,
    Unsigned,
    Float,
    BrainFloat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Element {
    /// Its name in a workload file.
    pub name: &'static str,
    /// Its name in OpenCL C.
    pub opencl: &'static str,
    pub class: Class,
    pub size: usize,
}

/// The value of an element of any type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
}

impl Number {
    pub fn to_f64(self) -> f64 {
        match self {
            Number::Integer(n) => n as f64,
            Number::Float(x) => x,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Integer(n) => write!(f, "{n}"),
            Number::Float(x) => write!(f, "{x:?}"),
        }
    }
}

impl Element {
    pub const U8: Element = Element::new("u8", "uchar", Class::Unsigned, 1);
    pub const I32: Element = Element::new("i32", "int", Class::Signed, 4);
    pub const U32: Element = Element::new("u32", "uint", Class::Unsigned, 4);
    pub const F32: Element = Element::new("f32", "float", Class::Float, 4);
    pub const ALL: [Element; 12] = [
        Element::new("i8", "char", Class::Signed, 1),
        Element::U8,
        Element::new("i16", "short", Class::Signed, 2),
        Element::new("u16", "ushort", Class::Unsigned, 2),
        Element::I32,
        Element::U32,
        Element::new("i64", "long", Class::Signed, 8),
        Element::new("u64", "ulong", Class::Unsigned, 8),
        Element::new("f16", "half", Class::Float, 2),
        Element::new("bf16", "__bf16", Class::BrainFloat, 2),
        Element::F32,
        Element::new("f64", "double", Class::Float, 8),
    ];

    const fn new(name: &'static str, opencl: &'static str, class: Class, size: usize) -> Element {
        Element { name, opencl, class, size }
    }

    pub fn named(name: &str) -> Option<Element> {
        Element::ALL.into_iter().find(|e| e.name.eq_ignore_ascii_case(name))
    }

    /// The element and the vector length of an OpenCL type such as `float4` or `uint*`.
    pub fn of_opencl(type_name: &str) -> Option<(Element, usize)> {
        let name = type_name.trim_end_matches(['*', ' ']);
        Element::ALL.into_iter().find_map(|element| match name.strip_prefix(element.opencl)? {
            "" => Some((element, 1)),
            length => Some((element, length.parse().ok().filter(|n| (2..=16).contains(n))?)),
        })
    }

    pub fn is_float(self) -> bool {
        matches!(self.class, Class::Float | Class::BrainFloat)
    }

    /// Reads one element from its little-endian bytes.
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> Number {
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let unused = 64 - 8 * self.size;
        match (self.class, self.size) {
            (Class::Unsigned, _) => Number::Integer(bits.into()),
            (Class::Signed, _) => Number::Integer(((bits << unused) as i64 >> unused).into()),
            (Class::BrainFloat, _) => Number::Float(bf16::from_bits(bits as u16).into()),
            (Class::Float, 2) => Number::Float(f16::from_bits(bits as u16).into()),
            (Class::Float, 4) => Number::Float(f32::from_bits(bits as u32).into()),
            (Class::Float, _) => Number::Float(f64::from_bits(bits)),
        }
    }

    /// One element as text, in no more digits than its type has.
    pub fn show(self, bytes: &[u8]) -> String {
        match self.decode(bytes) {
            Number::Float(x) if self.size < 8 => format!("{:?}", x as f32),
            number => number.to_string(),
        }
    }

    /// Appends a number, rounded or truncated to this type.
    pub fn push(self, number: Number, bytes: &mut Vec<u8>) {
        // The `const` conversions are software, so they round alike on every host.
        let bits: u64 = match (self.class, self.size, number) {
            (Class::BrainFloat, ..) => bf16::from_f64_const(number.to_f64()).to_bits().into(),
            (Class::Float, 2, _) => f16::from_f64_const(number.to_f64()).to_bits().into(),
            (Class::Float, 4, _) => (number.to_f64() as f32).to_bits().into(),
            (Class::Float, ..) => number.to_f64().to_bits(),
            (.., Number::Integer(n)) => n as u64,
            (.., Number::Float(x)) => x as i128 as u64,
        };
        bytes.extend_from_slice(&bits.to_le_bytes()[..self.size]);
    }

    /// What a number becomes in this type, unless it would overflow or lose a fraction.
    pub fn fit(self, number: Number) -> Option<Number> {
        let mut bytes = Vec::new();
        self.push(number, &mut bytes);
        let stored = self.decode(&bytes);
        let fits = match (stored, number) {
            (Number::Float(x), _) => x.is_finite() == number.to_f64().is_finite(),
            (Number::Integer(n), Number::Float(x)) => n as f64 == x,
            _ => stored == number,
        };
        fits.then_some(stored)
    }
}
