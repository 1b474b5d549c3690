//! A row of the tables, and the macros that write rows.

use std::borrow::Cow;
use std::ops::BitOr;

use super::{Class, Control, Fidelity, MatrixOp, MemoryOp, Opcode, Properties, Property, Rate, Special};
use crate::row::{Routine, Ty, VectorOp};

/// One opcode. A row named `OPCODE clamp` is the saturating form of an integer opcode.
#[derive(Clone, Debug)]
pub(crate) struct Op {
    pub name: Cow<'static, str>,
    pub opcode: Opcode,
    pub properties: Properties,
    pub class: Class,
    pub fidelity: Fidelity,
    /// How many of the leading operands it writes.
    pub dests: u8,
    pub implicit: Implicit,
    pub semantics: Semantics,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Semantics {
    Scalar(ScalarOp, Form),
    Vector(VectorOp, Form),
    Memory(MemoryOp),
    Matrix(MatrixOp),
    Control(Control),
    Special(Special),
    Unsupported,
}

/// How an ALU instruction's operands become the inputs of its lane function. In every form, a last input
/// of type `Flag` that has no operand is SCC for a scalar instruction and VCC for a vector one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The destinations, then the inputs in order.
    Plain,
    /// The destination's old value follows the written inputs.
    Tied,
    /// The last input is EXEC, and the result goes to EXEC. The destination gets EXEC's old value.
    SaveExec,
    /// As `SaveExec`, but the destination gets the new value.
    WriteExec,
    /// A comparison whose result goes to EXEC. Before gfx10 it has a destination too.
    CompareExec,
    /// The last input is the lane's index.
    LaneIndex,
    /// The last input is the number in the named modifier.
    Selected(&'static str),
    /// `op_sel` and `op_sel_hi` choose the halves of each input.
    Packed,
    /// `op_sel_hi` makes an input a half, which `op_sel` chooses. A half result goes to the low half.
    Mix,
    /// As `Mix`, with the result in the high half.
    MixHigh,
}

/// A scalar instruction's function of up to three inputs, to a result and SCC.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScalarOp {
    pub inputs: &'static [Ty],
    pub output: Option<Ty>,
    pub sets_scc: bool,
    pub routine: Routine,
}

/// Registers that an instruction uses without naming them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Implicit(u16);

impl Implicit {
    pub const NONE: Implicit = Implicit(0);
    pub const READS_SCC: Implicit = Implicit(1);
    pub const WRITES_SCC: Implicit = Implicit(1 << 1);
    pub const READS_VCC: Implicit = Implicit(1 << 2);
    pub const READS_EXEC: Implicit = Implicit(1 << 3);
    pub const WRITES_EXEC: Implicit = Implicit(1 << 4);
    pub const READS_M0: Implicit = Implicit(1 << 5);
    pub const WRITES_M0: Implicit = Implicit(1 << 6);
    pub const READS_MODE: Implicit = Implicit(1 << 7);
    pub const WRITES_MODE: Implicit = Implicit(1 << 8);
    pub const READS_DEST: Implicit = Implicit(1 << 9);
    pub const READS_ANY_SGPR: Implicit = Implicit(1 << 10);
    pub const WRITES_ANY_SGPR: Implicit = Implicit(1 << 11);

    pub fn has(self, other: Implicit) -> bool {
        self.0 & other.0 != 0
    }

    pub fn when(self, condition: bool) -> Implicit {
        if condition { self } else { Implicit::NONE }
    }
}

impl BitOr for Implicit {
    type Output = Implicit;

    fn bitor(self, other: Implicit) -> Implicit {
        Implicit(self.0 | other.0)
    }
}

impl Op {
    pub(super) fn new(
        name: impl Into<Cow<'static, str>>,
        class: Class,
        dests: u8,
        implicit: Implicit,
        semantics: Semantics,
    ) -> Op {
        let runs = !matches!(semantics, Semantics::Unsupported);
        let fidelity = if runs { Fidelity::Exact } else { Fidelity::Unsupported };
        let name = name.into();
        let opcode = Opcode::named(&name).unwrap_or(match semantics {
            Semantics::Memory(_) => Opcode::Memory,
            _ => Opcode::Other,
        });
        Op { name, opcode, properties: Properties::default(), class, fidelity, dests, implicit, semantics }
    }

    pub(super) fn with(self, properties: &[Property]) -> Op {
        Op { properties: self.properties.with(properties), ..self }
    }

    /// Another opcode with the same meaning.
    pub(super) fn alias(&self, name: &'static str, properties: &[Property]) -> Op {
        let same = Op::new(name, self.class, self.dests, self.implicit, self.semantics);
        Op { fidelity: self.fidelity, ..same }.with(properties)
    }

    pub(super) fn scalar(name: &'static str, form: Form, op: ScalarOp) -> Op {
        let implicit = Implicit::READS_SCC.when(op.inputs.last() == Some(&Ty::Flag))
            | Implicit::WRITES_SCC.when(op.sets_scc)
            | Implicit::READS_DEST.when(form == Form::Tied)
            | (Implicit::READS_EXEC | Implicit::WRITES_EXEC)
                .when(matches!(form, Form::SaveExec | Form::WriteExec));
        // gfx12 runs transcendentals of scalars on the vector unit.
        let class = if name.starts_with("v_") { Class::Vector(Rate::Trans) } else { Class::Scalar };
        Op::new(name, class, op.output.is_some().into(), implicit, Semantics::Scalar(op, form))
    }

    pub(super) fn vector(name: impl Into<Cow<'static, str>>, rate: Rate, form: Form, op: VectorOp) -> Op {
        let implicit = Implicit::READS_EXEC
            | Implicit::READS_DEST.when(form == Form::Tied)
            | Implicit::WRITES_EXEC.when(form == Form::CompareExec);
        let dests = u8::from(op.output.is_some()) + u8::from(op.has_flag);
        Op::new(name, Class::Vector(rate), dests, implicit, Semantics::Vector(op, form))
    }

    pub(super) fn within(self, bound: Option<&'static str>) -> Op {
        Op { fidelity: bound.map_or(self.fidelity, Fidelity::Approximate), ..self }
    }
}

/// Rows of `"name" Rate [Form] [~BOUND] [[Properties]] |inputs| result;`. A `bool` result is a lane mask.
macro_rules! valu {
    ($($name:literal $rate:ident $($form:ident $(($key:literal))?)? $(~$bound:ident)? $([$($property:ident)*])?
        |$($arg:ident: $ty:ty),*| $body:expr;)*) => {
        vec![$(
            Op::vector(
                $name,
                Rate::$rate,
                None$(.or(Some(Form::$form$(($key))?)))?.unwrap_or(Form::Plain),
                $crate::row::vector_op!(|$($arg: $ty),*| $body),
            )
            .within(None$(.or(Some($bound)))?)
            .with(&[$($($crate::gcn::isa::Property::$property),*)?])
        ),*]
    };
}
pub(super) use valu;

/// Rows of `"name" [Form] [~BOUND] [[Properties]] |inputs| result;`. A `bool` result is SCC.
macro_rules! salu {
    ($($name:literal $($form:ident)? $(~$bound:ident)? $([$($property:ident)*])?
        |$($arg:ident: $ty:ty),*| $body:expr;)*) => {
        vec![$({
            use $crate::row::{Call, LaneFn, Operands, Registers};
            $crate::row::lane_fn!(|$($arg: $ty),*| $body);
            const FORM: Form = [$(Form::$form,)? Form::Plain][0];
            fn routine(registers: &mut Registers, operands: &Operands, rest: &[Call], exec: u64) {
                let is_of_exec = matches!(FORM, Form::SaveExec | Form::WriteExec);
                registers.scalar::<Lane>(operands, is_of_exec.then_some(matches!(FORM, Form::SaveExec)));
                Call::run_all(rest, registers, exec)
            }
            let (output, sets_scc) = Lane::OUTPUTS;
            Op::scalar($name, FORM, ScalarOp { inputs: Lane::INPUTS, output, sets_scc, routine })
                .within(None$(.or(Some($bound)))?)
                .with(&[$($($crate::gcn::isa::Property::$property),*)?])
        }),*]
    };
}
pub(super) use salu;
