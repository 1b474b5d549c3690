//! What a built-in's host code is written with.

use bytemuck::Pod;
use wavetune_sim::{Argument, Launch};

use crate::check::{Expectation, Tolerance};
use crate::element::Element;
use crate::knob::Knobs;
use crate::random::Random;
use crate::{Input, Instance};

/// Fills outputs at the start, so that a lost store cannot pass for a right zero.
const UNWRITTEN: u8 = 0xcd;

pub(super) trait Scalar: Pod {
    const ELEMENT: Element;
}

impl Scalar for u8 {
    const ELEMENT: Element = Element::U8;
}
impl Scalar for i32 {
    const ELEMENT: Element = Element::I32;
}
impl Scalar for u32 {
    const ELEMENT: Element = Element::U32;
}
impl Scalar for f32 {
    const ELEMENT: Element = Element::F32;
}

/// An argument passed by value.
pub(super) fn value(scalar: impl Scalar) -> Argument {
    Argument::Value(bytemuck::bytes_of(&scalar).to_vec())
}

/// Where each of some consecutive runs starts, and where the last ends.
pub(super) fn offsets(lengths: impl IntoIterator<Item = usize>) -> Vec<u32> {
    let ends = lengths.into_iter().scan(0, |end, length| {
        *end += length as u32;
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

/// The column and row of every pixel, row by row.
pub(super) fn pixels(side: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..side).flat_map(move |row| (0..side).map(move |column| (column, row)))
}

pub(super) struct Setup<'a> {
    pub random: Random,
    /// The `size` knob.
    pub size: u32,
    pub knobs: &'a Knobs,
    /// How near the results that are declared from now on must be.
    pub tolerance: Tolerance,
    /// The elements of the next result that have no one right value.
    pub undecided: Vec<usize>,
    kernel: &'static str,
    instance: Instance,
}

impl<'a> Setup<'a> {
    pub fn new(kernel: &'static str, knobs: &'a Knobs, input: Input) -> Setup<'a> {
        Setup {
            random: Random::new(knobs.get("seed") as u64, input),
            size: knobs.get("size") as u32,
            knobs,
            tolerance: Tolerance::default(),
            undecided: Vec::new(),
            kernel,
            instance: Instance::default(),
        }
    }

    pub fn finish(self) -> Instance {
        self.instance
    }

    /// A buffer whose final contents are not checked.
    pub fn input<T: Scalar>(&mut self, name: &str, data: Vec<T>) -> Argument {
        self.add(name, T::ELEMENT, into_bytes(data), None)
    }

    /// A buffer that the kernel must fill with `want`.
    pub fn output<T: Scalar>(&mut self, name: &str, want: Vec<T>) -> Argument {
        let start = vec![UNWRITTEN; size_of_val(want.as_slice())];
        let expectation = self.expectation(want);
        self.add(name, T::ELEMENT, start, Some(expectation))
    }

    /// A buffer that the kernel must turn from `start` into `want`.
    pub fn updated<T: Scalar>(&mut self, name: &str, start: Vec<T>, want: Vec<T>) -> Argument {
        let expectation = self.expectation(want);
        self.add(name, T::ELEMENT, into_bytes(start), Some(expectation))
    }

    /// Launches enough whole groups to cover `items`.
    pub fn launch(&mut self, items: &[u32], group: &[u32], args: &[Argument]) {
        let grid: Vec<u32> =
            items.iter().zip(group).map(|(items, &group)| items.next_multiple_of(group)).collect();
        self.instance.launches.push(Launch::new(self.kernel, &grid, group, args.to_vec()));
    }

    fn expectation<T: Scalar>(&mut self, want: Vec<T>) -> Expectation {
        let undecided = std::mem::take(&mut self.undecided);
        Expectation { bytes: into_bytes(want), tolerance: self.tolerance, undecided }
    }

    fn add(&mut self, name: &str, element: Element, bytes: Vec<u8>, want: Option<Expectation>) -> Argument {
        Argument::Buffer(
            self.instance.add(name, element, bytes, want).expect("the knobs' limits keep buffers small"),
        )
    }
}

/// Takes the vector, so that only one buffer at a time exists twice.
fn into_bytes<T: Scalar>(data: Vec<T>) -> Vec<u8> {
    bytemuck::cast_slice(&data).to_vec()
}
