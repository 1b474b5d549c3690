//! The instruction tables. The reader, the executor, timing and the optimizer all learn an opcode from
//! its one row here.

mod alias;
mod class;
mod compare;
mod control;
mod convert;
mod element;
mod family;
mod float;
mod float_math;
mod integer;
mod matrix;
mod memory;
mod minifloat;
mod newer;
mod op;
mod opcode;
mod packed;
pub(crate) mod presence;
mod rounding;
mod scalar;
pub(crate) mod spelling;
mod variant;

use std::sync::LazyLock;

pub use class::{Access, Class, Fidelity, Rate};
pub use control::Condition;
pub(crate) use control::{Control, Special};
pub(crate) use convert::{Conversion, next_seed};
pub(crate) use element::Element;
use hashbrown::HashMap;
pub(crate) use matrix::MatrixOp;
pub(crate) use memory::{AtomicFn, MemoryOp, Part, Routine, Segment, Transfer, Transposition};
pub(crate) use minifloat::Format;
pub(crate) use op::{Form, Implicit, Op, ScalarOp, Semantics};
pub(crate) use opcode::Properties;
pub use opcode::{Opcode, Property};
pub(crate) use rounding::{Direction, Rounder, Rounding};

use crate::Target;

static OPS: LazyLock<Vec<Op>> = LazyLock::new(|| {
    let tables = [
        scalar::table,
        control::table,
        integer::table,
        float::table,
        compare::table,
        packed::table,
        newer::table,
        convert::table,
        matrix::table,
        memory::table,
    ];
    let mut ops: Vec<_> = tables.into_iter().flat_map(|table| table()).collect();
    for &(name, meaning, properties) in alias::ALIASES {
        let meaning = ops.iter().find(|op| op.name == meaning).expect("an alias names a row");
        ops.push(meaning.alias(name, properties));
    }
    ops
});

static FAMILIES: LazyLock<Vec<Op>> = LazyLock::new(family::table);

static BY_NAME: LazyLock<HashMap<&'static str, &'static Op>> =
    LazyLock::new(|| OPS.iter().map(|op| (&*op.name, op)).collect());

/// The row for a mnemonic that has lost its encoding suffix.
pub(crate) fn lookup(name: &str, target: Target) -> Option<&'static Op> {
    let name = spelling::of_generation(name, target);
    BY_NAME.get(name).or_else(|| BY_NAME.get(&*spelling::canonical(name))).copied()
}

/// The row that stands for a mnemonic that has none of its own.
pub(crate) fn family(name: &str) -> &'static Op {
    let name = format!("{name}_");
    FAMILIES.iter().find(|family| name.starts_with(&*family.name)).expect("the last prefix is empty")
}

impl Opcode {
    /// Its row. The variants that stand for many have none, and panic.
    pub(crate) fn row(self) -> &'static Op {
        BY_NAME[opcode::NAMED[self as usize].0]
    }
}

impl Op {
    /// The row for this integer opcode with `clamp`.
    pub fn saturating(&self) -> Option<&'static Op> {
        BY_NAME.get(&*format!("{} clamp", self.name)).copied()
    }
}

/// Every opcode in the tables, in alphabetical order and in its gfx9 spelling where it has one. A name
/// that ends in `_` stands for all that start with it.
pub fn opcodes() -> Vec<(&'static str, Fidelity)> {
    let listed = OPS.iter().chain(FAMILIES.iter()).filter(|op| op.name.len() > 2 && !op.name.contains(' '));
    let mut all: Vec<_> = listed.map(|op| (&*op.name, op.fidelity)).collect();
    all.sort_by_key(|&(name, _)| name);
    all
}

/// Every mnemonic that LLVM's assembler takes for a GCN or RDNA target, in alphabetical order.
pub fn opcodes_of(target: Target) -> Vec<(&'static str, Fidelity)> {
    let fidelity = |name: &str| {
        let row = lookup(&name.replace("v_dual_", "v_"), target);
        row.map_or(Fidelity::Unsupported, |op| op.fidelity)
    };
    let mut all: Vec<_> = presence::mnemonics(target).map(|name| (name, fidelity(name))).collect();
    all.sort_by_key(|&(name, _)| name);
    all
}

#[cfg(test)]
mod tests {
    use super::{OPS, Semantics};
    use crate::row::{Call, Operands, Registers, Row, RowId, Simd, Source, Words};

    #[test]
    fn every_vector_opcode_gives_the_same_bits_on_each_host_path() {
        // Zeros, infinities, NaNs and denormals of each width, small integers, and random bits.
        let edges =
            [0, 1, 31, 32, 0x7c00, 0xfe00_8001, 0x7f80_0000, 0x7ff0_0000, 0x7f80_0001, 1 << 31, u32::MAX];
        let word = |seed: usize| {
            let bits = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
            edges.get(bits as usize % (2 * edges.len())).copied().unwrap_or((bits >> 32) as u32)
        };
        for round in 0..20 {
            let row =
                |row: usize| Box::new(Row(std::array::from_fn(|lane| word(round << 10 | row << 6 | lane))));
            let source = |slot: usize| Source {
                constant: word(round << 3 | slot) << 31,
                ..Source::row(RowId(slot as u16))
            };
            let (sources, scalar_dests) = (std::array::from_fn(source), [Words { low: 0, high: 1 }; 2]);
            let operands = Operands { sources, scalar_dests, writes_all: false, ..Operands::NONE };
            let exec = [u64::MAX, 0x1234_5678, 0x1234_5678_9abc_def0][round % 3];
            for op in OPS.iter() {
                let Semantics::Vector(vector_op, _) = &op.semantics else { continue };
                let mut results = Simd::all().map(|simd| {
                    let rows = (0..RowId::TEMPORARIES.into()).map(row).collect();
                    let mut registers = Registers { rows, ..Registers::new(u64::MAX, simd) };
                    Call::run_all(&[vector_op.routine.call(simd, operands)], &mut registers, exec);
                    (registers.rows, registers.scalars)
                });
                let plain = results.next().unwrap();
                assert!(results.all(|result| result == plain), "{}", op.name);
            }
        }
    }

    #[test]
    fn every_named_opcode_has_its_row() {
        for &(name, opcode) in super::opcode::NAMED {
            assert_eq!(super::BY_NAME.get(name).map(|op| op.opcode), Some(opcode), "{name}");
        }
    }

    #[test]
    fn no_opcode_is_declared_twice() {
        let twice: Vec<_> = super::OPS
            .iter()
            .filter(|op| !std::ptr::eq(*op, super::BY_NAME[&*op.name]))
            .map(|op| &op.name)
            .collect();
        assert!(twice.is_empty(), "{twice:?}");
    }
}
