//! Decodes vector ALU instructions: how each source is modified, and where the result goes.

use super::operands::Decoder;
use crate::gcn::exec::float_mode::{OutputModifiers, sensitivity};
use crate::gcn::exec::modifiers::{Field, INSERT, KEEP, SHUFFLE, WIDEN};
use crate::gcn::exec::step::Step;
use crate::gcn::exec::vector::{Extras, Operation, VectorStep};
use crate::gcn::exec::wave::{RowId, Scalar, Unusual, Words};
use crate::gcn::isa::{Form, Op, Opcode, Rounding, Semantics};
use crate::gcn::{Property, Reg};
use crate::row::{Operands, SLOTS, Source, Ty, VectorOp};
use crate::{Error, Feature};

/// The per-source bits of VOP3 and VOP3P modifiers.
#[derive(Clone, Copy)]
struct Selects {
    op_sel: u8,
    op_sel_hi: u8,
    neg_lo: u8,
    neg_hi: u8,
}

fn bit(bits: u8, index: usize) -> bool {
    bits >> index & 1 != 0
}

pub(super) fn move_op() -> &'static VectorOp {
    vector_op(Opcode::VMovB32.row()).expect("a move has a lane function")
}

fn vector_op(op: &'static Op) -> Option<&'static VectorOp> {
    match &op.semantics {
        Semantics::Vector(op, _) => Some(op),
        _ => None,
    }
}

/// What every vector instruction cares about.
const ALWAYS: u8 = Unusual::INDEXED | Unusual::STEPWISE;

/// An operation on a source and some constants, into a temporary.
fn operation(op: &'static VectorOp, dest: RowId, from: Source, constants: &[u32]) -> Operation {
    let mut operands = Operands { dest, ..Operands::NONE };
    let sources = [from].into_iter().chain(constants.iter().map(|&constant| Source::constant(constant)));
    operands.sources.iter_mut().zip(sources).for_each(|(slot, source)| *slot = source);
    Operation { op, operands }
}

impl VectorStep {
    fn new(op: &'static VectorOp) -> VectorStep {
        VectorStep {
            before: Vec::new(),
            main: Operation { op, operands: Operands { writes_all: false, ..Operands::NONE } },
            after: Vec::new(),
            sensitive: Unusual(sensitivity(op.inputs, op.output) | ALWAYS),
            extras: None,
            rounding: Rounding::Ignored,
        }
    }

    fn source(&mut self, slot: usize) -> &mut Source {
        &mut self.main.operands.sources[slot]
    }

    /// Points a slot at its own temporary, which `op` fills from what the slot was.
    fn change(&mut self, slot: usize, op: &'static VectorOp, constants: &[u32]) {
        let into = RowId(slot as u16);
        let from = std::mem::replace(self.source(slot), Source::row(into));
        self.before.push(operation(op, into, from, constants));
    }

    /// Takes a field of a slot's words, and clears or flips their sign bits.
    fn select(&mut self, slot: usize, field: Field, sign: u32, abs: bool, neg: bool) {
        if field != Field::WORD {
            let (op, constants) = field.extraction();
            self.change(slot, op, &constants);
        }
        if abs {
            self.change(slot, &KEEP, &[!sign]);
        }
        self.source(slot).constant ^= if neg { sign } else { 0 };
    }

    /// Sends the result to a field of the destination, whose other bits stay if it `preserves` them.
    fn narrow(&mut self, field: Field, preserves: bool) {
        let (result, operands) = (Source::row(RowId::RESULT), &mut self.main.operands);
        let dest = std::mem::replace(&mut operands.dest, RowId::RESULT);
        operands.writes_all = true;
        if field.signed {
            let (op, constants) = Field { offset: 0, ..field }.extraction();
            self.after.push(operation(op, RowId::RESULT, result, &constants));
        }
        let filled = if field.signed { u32::MAX } else { u32::MAX >> (32 - field.width) } << field.offset;
        let mut insert = operation(&INSERT, dest, result, &[0, field.offset.into(), !filled]);
        insert.operands.sources[1].row = if preserves { dest } else { RowId::ZERO };
        insert.operands.writes_all = false;
        self.after.push(insert);
    }

    fn reads(&self, row: RowId) -> bool {
        self.operations().flat_map(|operation| &operation.operands.sources).any(|source| source.row == row)
    }
}

impl Decoder<'_> {
    pub fn vector_alu(&mut self, mut op: &'static VectorOp, form: Form) -> Result<VectorStep, Error> {
        if !op.output.is_some_and(Ty::is_float) && self.flag("clamp") {
            let saturating = self.inst.op.saturating().and_then(vector_op);
            op = saturating
                .ok_or_else(|| self.unsupported(format!("`clamp` on `{}`", self.inst.mnemonic())))?;
        }
        let mut step = VectorStep { rounding: self.inst.opcode().rounding(), ..VectorStep::new(op) };
        if self.inst.has(Property::Chooses) && !self.target.has(Feature::ChoicesFlush) {
            step.sensitive = Unusual(ALWAYS);
        }
        let selects = self.selects(op, form)?;
        let movement = self.movement(op)?;
        let mut written = self.inst.dest_count()..self.inst.operands().len();

        for (slot, &ty) in op.inputs.iter().enumerate() {
            match (written.next(), ty, form) {
                (index, Ty::Flag, _) => {
                    let vcc = Ok(Scalar::reg(Reg::vcc(self.target.wave())));
                    let [low, high] = index.map_or(vcc, |index| self.scalar(index, ty))?.sources();
                    (*step.source(slot), *step.source(slot + SLOTS)) = (low, high);
                }
                (Some(index), ..) => {
                    self.source(&mut step, slot, index, form, selects, movement.is_some() && slot == 0)?
                }
                (None, _, Form::LaneIndex) => *step.source(slot) = Source::row(RowId::LANES),
                (None, _, Form::Selected(name)) => {
                    let value =
                        if name == "neg_lo" { self.bits(name)?.map(i64::from) } else { self.number(name)? };
                    step.source(slot).constant = value.unwrap_or(0) as u32;
                }
                (None, ..) => self.source(&mut step, slot, 0, form, selects, false)?,
            }
        }

        if op.output.is_some_and(Ty::is_16_bit) {
            step.main.operands.dest = self.half_row(0)?;
        } else if step.dest_words() > 0 {
            step.main.operands.dest = self.rows(0, step.dest_words() as u16)?;
        }
        let index = usize::from(op.output.is_some());
        if op.has_flag && index < self.inst.dest_count() {
            step.main.operands.scalar_dests[0] = self.scalar_dest(index, self.mask_words())?;
        }
        if form == Form::CompareExec {
            step.main.operands.scalar_dests[1] = Words::dest(Reg::exec(self.target.wave()));
        }
        let (field, preserves) = self.dest_field(op, form, selects)?;
        if field != Field::WORD {
            step.narrow(field, preserves);
        }
        let output = self.output_modifiers(op.output)?;
        if output.has_any() || movement.is_some() {
            step.extras = Some(Box::new(Extras { movement, output }));
        }
        Ok(step)
    }

    fn selects(&mut self, op: &VectorOp, form: Form) -> Result<Selects, Error> {
        let mut selects = Selects { op_sel: 0, op_sel_hi: 0, neg_lo: 0, neg_hi: 0 };
        if matches!(form, Form::Packed | Form::Mix | Form::MixHigh) {
            selects.op_sel = self.bits("op_sel")?.unwrap_or(0);
            selects.op_sel_hi = self.bits("op_sel_hi")?.unwrap_or(if form == Form::Packed { 7 } else { 0 });
        } else if op.inputs.iter().chain(&op.output).any(|ty| ty.is_16_bit()) {
            selects.op_sel = self.bits("op_sel")?.unwrap_or(0);
        }
        if form == Form::Packed && (op.inputs[0].is_float() || self.inst.has(Property::Bf16)) {
            (selects.neg_lo, selects.neg_hi) =
                (self.bits("neg_lo")?.unwrap_or(0), self.bits("neg_hi")?.unwrap_or(0));
        }
        Ok(selects)
    }

    /// Decodes operand `index` into a slot. A source that DPP `moved` is already in the slot's temporaries.
    fn source(
        &mut self,
        step: &mut VectorStep,
        slot: usize,
        index: usize,
        form: Form,
        selects: Selects,
        moved: bool,
    ) -> Result<(), Error> {
        let operand = self.operand(index)?;
        let is_mixed_half = matches!(form, Form::Mix | Form::MixHigh) && bit(selects.op_sel_hi, slot);
        let half = if self.inst.has(Property::Bf16) { Ty::B16 } else { Ty::F16 };
        let ty = if is_mixed_half { half } else { step.main.op.inputs[slot] };
        if !ty.is_16_bit() {
            self.refuse_high_half(index)?;
        }
        let words = 1 + usize::from(ty.is_wide());
        let picks_words = form == Form::Packed && ty.is_wide();
        let picked = [bit(selects.op_sel, slot), bit(selects.op_sel_hi, slot)];
        for (word, &pick) in picked.iter().enumerate().take(words) {
            let (slot, high) = (slot + SLOTS * word, if picks_words { pick } else { word == 1 });
            *step.source(slot) = if moved {
                Source::row(RowId(slot as u16))
            } else if self.is_vector(index)? {
                Source::row(self.modified_rows(index, words as u16)?.plus(high.into()))
            } else {
                self.modified_scalar(index, ty)?.sources()[usize::from(high)]
            };
        }

        let negated = [bit(selects.neg_lo, slot), bit(selects.neg_hi, slot)];
        if form == Form::Packed && operand.is_modified() {
            return Err(self.malformed("takes `neg_lo` and `neg_hi`, not modified operands"));
        } else if picks_words {
            (0..2).for_each(|word| {
                step.select(slot + SLOTS * word, Field::WORD, 1 << 31, false, negated[word])
            });
        } else if form == Form::Packed && (slot < 2 || matches!(ty, Ty::PairB16 | Ty::PairF16)) {
            if picked != [false, true] {
                step.change(slot, &SHUFFLE, &picked.map(|high| 16 * u32::from(high)));
            }
            step.source(slot).constant ^= u32::from(negated[0]) << 15 | u32::from(negated[1]) << 31;
        } else {
            let field = match self.sdwa_field(["src0_sel", "src1_sel", "src2_sel"][slot])? {
                Some(field) => Field { signed: operand.sext, ..field },
                None if ty.is_16_bit() && operand.high.unwrap_or(picked[0]) => Field::half(true),
                None => Field::WORD,
            };
            let sign = if ty.is_16_bit() { 1 << 15 } else { 1 << 31 };
            step.select(slot + SLOTS * (words - 1), field, sign, operand.abs, operand.neg || negated[0]);
            if is_mixed_half && half == Ty::F16 {
                step.change(slot, &WIDEN, &[]);
            } else if is_mixed_half {
                step.change(slot, &SHUFFLE, &[0, 0]);
                step.change(slot, &KEEP, &[0xffff_0000]);
            }
        }
        Ok(())
    }

    pub fn sdwa_field(&mut self, name: &str) -> Result<Option<Field>, Error> {
        let Some(value) = self.modifier(name) else { return Ok(None) };
        let (offset, width) = match value.to_ascii_uppercase().as_bytes() {
            b"DWORD" => (0, 32),
            [b'W', b'O', b'R', b'D', b'_', n @ b'0'..=b'1'] => (16 * (n - b'0'), 16),
            [b'B', b'Y', b'T', b'E', b'_', n @ b'0'..=b'3'] => (8 * (n - b'0'), 8),
            _ => return Err(self.malformed(format!("has an unknown `{name}`"))),
        };
        Ok(Some(Field { offset, width, signed: false }))
    }

    /// The bits of the destination that the result fills, and whether the others keep their values.
    fn dest_field(&mut self, op: &VectorOp, form: Form, selects: Selects) -> Result<(Field, bool), Error> {
        let Some(ty) = op.output else { return Ok((Field::WORD, false)) };
        if let Some(field) = self.sdwa_field("dst_sel")? {
            let unused = self.modifier("dst_unused").unwrap_or("UNUSED_PRESERVE").to_ascii_uppercase();
            return match unused.as_str() {
                "UNUSED_PAD" | "UNUSED_PRESERVE" => Ok((field, unused == "UNUSED_PRESERVE")),
                "UNUSED_SEXT" => Ok((Field { signed: true, ..field }, false)),
                _ => Err(self.malformed("has an unknown `dst_unused`")),
            };
        }
        // The destination's bit of `op_sel` follows those of the sources.
        let sources = op.inputs.iter().filter(|&&ty| ty != Ty::Flag).count().min(3);
        let high = match form {
            Form::Mix | Form::MixHigh => form == Form::MixHigh,
            _ => self.operand(0)?.high.unwrap_or(bit(selects.op_sel, sources)),
        };
        let keeps = ty.is_16_bit() && (high || self.inst.keeps_other_half());
        Ok((if keeps { Field::half(high) } else { Field::WORD }, keeps))
    }

    pub fn output_modifiers(&mut self, output: Option<Ty>) -> Result<OutputModifiers, Error> {
        if !output.is_some_and(Ty::is_float) {
            return Ok(OutputModifiers::NONE);
        }
        let factor = match (self.number("mul")?, self.number("div")?) {
            (None, None | Some(1)) => 1.0,
            (Some(factor @ (1 | 2 | 4)), None) => factor as f64,
            (None, Some(2)) => 0.5,
            _ => return Err(self.malformed("may be scaled only by `mul:2`, `mul:4` or `div:2`")),
        };
        let always_scales = self.target.has(Feature::ScalesInEveryMode);
        Ok(OutputModifiers { factor, always_scales, clamp: self.flag("clamp") })
    }

    /// Decodes this half of a VOPD pair, and orders the two.
    pub fn dual_with(mut self, mut first: VectorStep) -> Result<Step, Error> {
        let Semantics::Vector(op, form) = &self.inst.op.semantics else {
            return Err(self.unsupported_opcode());
        };
        let second = self.vector_alu(op, *form)?;
        self.finish()?;
        let (words, dest) = (0..first.dest_words(), first.after.last().unwrap_or(&first.main).operands.dest);
        if !words.clone().any(|word| second.reads(dest.plus(word))) {
            return Ok(Step::Vector([first, second].into()));
        }
        if first.extras.is_some() || !first.after.is_empty() {
            return Err(self.malformed("cannot be paired with that instruction"));
        }
        (first.main.operands.dest, first.main.operands.writes_all) = (RowId::HELD, true);
        let deliveries = words.map(|word| {
            let mut delivery = VectorStep::new(move_op());
            *delivery.source(0) = Source::row(RowId::HELD.plus(word));
            delivery.main.operands.dest = dest.plus(word);
            delivery
        });
        Ok(Step::Vector([first, second].into_iter().chain(deliveries).collect()))
    }
}
