//! Turns an instruction's text into a [`Step`]. Each modifier must be used by something, or it is refused.

mod convert;
mod dpp;
mod matrix;
mod memory;
mod operands;
mod special;
mod vector;

use operands::Decoder;

use super::float_mode::OutputModifiers;
use super::image::Image;
use super::scalar::{FloatStep, operands};
use super::step::Step;
use super::wave::{Scalar, Words};
use crate::gcn::isa::{Control, Form, Opcode, ScalarOp, Semantics};
use crate::gcn::{Class, Condition, Fidelity, Reg, Value};
use crate::row::{Call, Ty};
use crate::{Error, FaultCause, Target};

pub(super) fn decode(image: &Image<'_>, index: usize, target: Target) -> Result<Step, Error> {
    let placed = &image.insts[index];
    let mut decoder = Decoder::new(image, placed, placed.inst, target);
    decoder.check_target()?;
    if placed.inst.op.fidelity == Fidelity::Unsupported {
        return Err(decoder.unsupported_opcode());
    }
    let step = match placed.inst.op.meaning(target) {
        Semantics::Scalar(op, form) => decoder.scalar_alu(op, *form)?,
        Semantics::Vector(op, form) => {
            let first = decoder.vector_alu(op, *form)?;
            match placed.inst.dual() {
                Some(second) => Decoder::new(image, placed, second, target).dual_with(first)?,
                None => Step::Vector([first].into()),
            }
        }
        Semantics::Memory(op) => decoder.memory(*op)?,
        Semantics::Matrix(op) => Step::Matrix(Box::new(decoder.matrix(*op)?)),
        Semantics::Control(control) => decoder.control(*control)?,
        Semantics::Special(special) => decoder.special(*special)?,
        Semantics::Unsupported => return Err(decoder.unsupported_opcode()),
    };
    decoder.finish()?;
    Ok(step)
}

impl Decoder<'_> {
    fn scalar_alu(&mut self, op: &'static ScalarOp, form: Form) -> Result<Step, Error> {
        let words = |ty: Ty| 1 + u16::from(ty.is_wide());
        let dest = op.output.map_or(Ok(Words::SINK), |ty| self.scalar_dest(0, words(ty)))?;
        let mut written = self.inst.dest_count()..self.inst.operands().len();
        let exec = Reg { count: op.output.map_or(1, words), ..Reg::exec(self.target.wave()) };
        let mut sources = [Scalar::ZERO; 3];
        let takes_modifiers = matches!(self.inst.class(), Class::Vector(_));
        for (source, &ty) in sources.iter_mut().zip(op.inputs) {
            *source = match (written.next(), ty, form) {
                (Some(index), ..) if takes_modifiers => self.modified_scalar(index, ty)?,
                (Some(index), ..) => self.scalar(index, ty)?,
                (None, Ty::Flag, _) => Scalar::reg(Reg::SCC),
                (None, _, Form::Tied) => self.scalar(0, ty)?,
                (None, ..) => Scalar::reg(exec),
            };
        }
        let call = |dests| Step::Scalar(Box::new(Call::new(op.routine, operands(sources, dests))));
        if matches!(form, Form::SaveExec | Form::WriteExec) {
            return Ok(call([Words::dest(exec), dest]));
        } else if super::float_mode::sensitivity(op.inputs, op.output) == 0 {
            return Ok(call([dest, Words::SINK]));
        }
        let rounding = self.inst.opcode().rounding();
        let mut step =
            FloatStep { op, sources, dest, rounding, clear: 0, flip: 0, output: OutputModifiers::NONE };
        if takes_modifiers {
            let (source, sign) = (self.operand(1)?, if op.inputs[0].is_16_bit() { 15 } else { 31 });
            [step.clear, step.flip] = [source.abs, source.neg].map(|on| u64::from(on) << sign);
            step.output = self.output_modifiers(op.output)?;
        }
        Ok(Step::ScalarFloat(Box::new(step)))
    }

    fn control(&mut self, control: Control) -> Result<Step, Error> {
        let next = self.placed.address + u64::from(self.inst.size());
        let wave = self.target.wave();
        Ok(match control {
            Control::Nothing => {
                self.ignore_cache_policy();
                Step::Nothing
            }
            Control::Jump => Step::Branch {
                tested: Words::ZERO,
                if_zero: true,
                target: self.branch_target(0, next)?,
                rewind: 0,
            },
            Control::Branch(condition) => {
                let (reg, if_zero) = match condition {
                    Condition::Scc0 | Condition::Scc1 => (Reg::SCC, condition == Condition::Scc0),
                    Condition::Vccz | Condition::Vccnz => (Reg::vcc(wave), condition == Condition::Vccz),
                    Condition::Execz | Condition::Execnz => (Reg::exec(wave), condition == Condition::Execz),
                };
                Step::Branch {
                    tested: Words::source(reg),
                    if_zero,
                    target: self.branch_target(0, next)?,
                    rewind: 0,
                }
            }
            Control::GetPc => {
                let Semantics::Scalar(op, _) = Opcode::SMovB64.row().semantics else {
                    unreachable!("a move has a lane function")
                };
                let operands = operands([Scalar::constant(next); 3], [self.scalar_dest(0, 2)?, Words::SINK]);
                Step::Scalar(Box::new(Call::new(op.routine, operands)))
            }
            Control::SetPc => Step::Call { address: self.scalar(0, Ty::B64)?, link: Words::SINK, next },
            Control::SwapPc => {
                Step::Call { address: self.scalar(1, Ty::B64)?, link: self.scalar_dest(0, 2)?, next }
            }
            Control::Call => {
                let address = self.image.insts[self.branch_target(1, next)? as usize].address;
                Step::Call { address: Scalar::constant(address), link: self.scalar_dest(0, 2)?, next }
            }
            Control::AddPc if self.operand(0)?.reg().is_some() => {
                return Err(self.unsupported(format!("`{}` of a register", self.inst.mnemonic())));
            }
            Control::AddPc => {
                let address = next.wrapping_add(self.scalar(0, Ty::B64)?.constant);
                Step::Call { address: Scalar::constant(address), link: Words::SINK, next }
            }
            Control::End => Step::End,
            Control::Trap => Step::Fault(FaultCause::Trap),
            Control::Sleep => Step::Sleep,
            Control::Barrier => Step::Barrier { signals: true, waits: true },
            Control::BarrierSignal | Control::BarrierWait if self.inst.immediate() == Some(u16::MAX) => {
                Step::Barrier {
                    signals: control == Control::BarrierSignal,
                    waits: control == Control::BarrierWait,
                }
            }
            Control::BarrierSignal | Control::BarrierWait => return Err(self.unsupported("named barriers")),
        })
    }

    fn branch_target(&self, index: usize, next: u64) -> Result<u32, Error> {
        let found = match &self.operand(index)?.value {
            Value::Symbol(label) => self.image.entries.get(label.trim_matches('"')).copied(),
            &Value::Int(words) => self.image.inst_at(next.wrapping_add_signed(4 * i64::from(words as i16))),
            _ => None,
        };
        found.map(|id| id.0).ok_or_else(|| self.malformed("branches to no instruction of this file"))
    }
}
