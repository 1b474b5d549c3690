//! One instruction.

use std::fmt;
use std::sync::Arc;

use super::effects::Effects;
use super::{Operand, Value, encoding, wait};
use crate::gcn::isa::{self, Class, Control, Form, Op, Semantics};
use crate::row::Ty;
use crate::syntax::{excerpt, split_outside};
use crate::{Error, Generation, LineNumber, Target};

/// A word after the operands, such as `glc` or `offset:16`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier {
    /// The part before the colon, in lower case.
    pub name: Box<str>,
    /// The part after it, or nothing.
    pub value: Box<str>,
}

/// What a conditional branch tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named as the instructions are")]
pub enum Condition {
    Scc0,
    Scc1,
    Vccz,
    Vccnz,
    Execz,
    Execnz,
}

/// Where control goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow<'a> {
    /// To the next instruction.
    Next,
    /// To a label.
    Jump(&'a str),
    /// To a label or the next instruction.
    Branch(Condition, &'a str),
    /// To a function, and then to the next instruction.
    Call,
    /// To an address in a register (a return, a tail call or a long branch), or to a numeric offset.
    Indirect,
    /// Nowhere: the wave ends.
    End,
}

/// A parsed instruction. It prints as it was written, without its comment.
#[derive(Clone, Debug)]
pub struct Inst {
    pub(crate) op: Option<&'static Op>,
    pub(super) target: Target,
    class: Class,
    pub(super) effects: Effects,
    size: u32,
    written: Arc<Written>,
}

/// What a walk over a whole file seldom reads. Kept apart, it leaves the rest dense in the cache.
#[derive(Clone, Debug)]
struct Written {
    text: Box<str>,
    mnemonic: Box<str>,
    operands: Vec<Operand>,
    modifiers: Vec<Modifier>,
    dual: Option<Box<Inst>>,
}

const PREFIXES: &[&str] =
    &["s_", "v_", "ds_", "flat_", "global_", "scratch_", "buffer_", "tbuffer_", "image_", "lds_"];
const SUFFIXES: &[&str] = &["_e64_dpp", "_e32", "_e64", "_sdwa", "_dpp"];

impl Inst {
    /// Reads one instruction. A well-formed one that the tables lack has [`Class::Unknown`].
    pub fn parse(text: &str, target: Target) -> Result<Inst, Error> {
        Inst::read(text.trim(), target).map_err(|message| Error::syntax(LineNumber(1), message))
    }

    pub(super) fn read(text: &str, target: Target) -> Result<Inst, String> {
        let inst = Inst::single_or_pair(text, target)?;
        Ok(Inst { size: encoding::size(&inst), ..inst })
    }

    fn single_or_pair(text: &str, target: Target) -> Result<Inst, String> {
        let Some((first, second)) = text.split_once("::") else {
            let inst = Inst::single(text, target)?;
            if inst.mnemonic().starts_with("v_dual_") {
                return Err(format!("`{}` needs `::` and a second half", inst.mnemonic()));
            }
            return Ok(inst);
        };
        let (first, second) = (Inst::single(first.trim(), target)?, Inst::single(second.trim(), target)?);
        if !first.mnemonic().starts_with("v_dual_") || !second.mnemonic().starts_with("v_dual_") {
            return Err("`::` joins two `v_dual_` instructions".into());
        }
        let class = if second.class == Class::Unknown { Class::Unknown } else { first.class };
        let effects = first.effects.with(&second.effects);
        let written = Written {
            text: text.into(),
            dual: Some(Box::new(second)),
            ..Arc::unwrap_or_clone(first.written)
        };
        Ok(Inst { class, effects, written: Arc::new(written), ..first })
    }

    fn single(text: &str, target: Target) -> Result<Inst, String> {
        let (mnemonic, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let mnemonic = mnemonic.to_ascii_lowercase();
        let name = without_suffix(&mnemonic);
        let op = match name.strip_prefix("v_dual_") {
            Some(half) => isa::lookup(&format!("v_{half}"), target)
                .filter(|op| matches!(op.semantics, Semantics::Vector(..))),
            None => isa::lookup(name, target),
        };
        let is_word = name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        if op.is_none() && !(is_word && PREFIXES.iter().any(|prefix| name.starts_with(prefix))) {
            return Err(format!("`{}` is not an instruction", excerpt(&mnemonic)));
        }
        let class = op.map_or_else(|| isa::class_by_prefix(name), |op| op.class);
        let (operands, modifiers) = match op {
            Some(op) if wait::has_fields(&op.name) => (vec![wait::fields_operand(rest.trim())], Vec::new()),
            _ => read_operands(rest, class != Class::Cache)?,
        };
        let written = Arc::new(Written {
            text: text.into(),
            mnemonic: mnemonic.into(),
            operands,
            modifiers,
            dual: None,
        });
        let mut inst = Inst { op, target, class, effects: Effects::default(), size: 0, written };
        inst.check_operands()?;
        inst.effects = Effects::of(&inst);
        Ok(inst)
    }

    fn check_operands(&self) -> Result<(), String> {
        let Some(op) = self.op else { return Ok(()) };
        let (inputs, form) = match op.semantics {
            Semantics::Scalar(scalar, form) => (scalar.inputs, form),
            Semantics::Vector(vector, form) => (vector.inputs, form),
            Semantics::Control(Control::Jump | Control::Branch(_)) => (&[Ty::B16][..], Form::Plain),
            _ if self.class == Class::Wait || wait::has_fields(&op.name) => return self.check_fields(),
            _ => return Ok(()),
        };
        let implied = matches!(
            form,
            Form::Tied | Form::SaveExec | Form::WriteExec | Form::LaneIndex | Form::Selected(_)
        );
        let most = self.dest_count() + inputs.len() - usize::from(implied);
        let least = most - usize::from(inputs.last() == Some(&Ty::Flag));
        match self.operands().len() {
            count if (least..=most).contains(&count) => Ok(()),
            count => Err(format!("`{}` takes {most} operands, not {count}", self.mnemonic())),
        }
    }

    /// How many of the leading operands it writes.
    pub(crate) fn dest_count(&self) -> usize {
        let Some(op) = self.op else {
            return usize::from(self.class == Class::Image && !self.mnemonic().contains("store"));
        };
        match (op.semantics, self.class) {
            (Semantics::Vector(_, Form::CompareExec), _) => {
                (self.target.generation() < Generation::Gfx10).into()
            }
            (_, Class::VectorMemory(isa::Access::Atomic) | Class::Flat(isa::Access::Atomic)) => {
                let returns = |m: &Modifier| matches!(&*m.name, "glc" | "sc0") || m.value.contains("RETURN");
                self.modifiers().iter().any(returns).into()
            }
            (_, Class::VectorMemory(_)) if self.modifiers().iter().any(|m| &*m.name == "lds") => 0,
            _ => op.dests.into(),
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.written.text
    }

    /// The name as written, in lower case, with any `_e32`, `_e64`, `_sdwa` or `_dpp`.
    pub fn mnemonic(&self) -> &str {
        &self.written.mnemonic
    }

    /// The name without that suffix, in its gfx9 spelling where gfx9 has it: `s_andn2_b32` for
    /// `s_and_not1_b32`. For a VOPD pair it is the first half's ordinary name.
    pub fn opcode(&self) -> &str {
        self.op.map_or_else(|| without_suffix(self.mnemonic()), |op| &op.name)
    }

    /// The kind of work that it does.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Whether it is an `s_*_saveexec`.
    pub fn saves_exec(&self) -> bool {
        self.op.is_some_and(|op| matches!(op.semantics, Semantics::Scalar(_, Form::SaveExec)))
    }

    /// The operands, as written. For a VOPD pair they are the first half's.
    pub fn operands(&self) -> &[Operand] {
        &self.written.operands
    }

    /// The modifiers, as written.
    pub fn modifiers(&self) -> &[Modifier] {
        &self.written.modifiers
    }

    /// The second half of a VOPD pair.
    pub fn dual(&self) -> Option<&Inst> {
        self.written.dual.as_deref()
    }

    /// The operands of both halves of a VOPD pair, or those of any other instruction.
    pub(crate) fn all_operands(&self) -> impl Iterator<Item = &Operand> {
        self.operands().iter().chain(self.dual().into_iter().flat_map(Inst::operands))
    }

    /// Its encoded size in bytes.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Where control goes next.
    pub fn flow(&self) -> Flow<'_> {
        let Some(&Op { semantics: Semantics::Control(control), .. }) = self.op else { return Flow::Next };
        let label = self.operands().first().and_then(Operand::symbol).map(|name| name.trim_matches('"'));
        match control {
            Control::Jump => label.map_or(Flow::Indirect, Flow::Jump),
            Control::Branch(condition) => {
                label.map_or(Flow::Indirect, |label| Flow::Branch(condition, label))
            }
            Control::SetPc => Flow::Indirect,
            Control::SwapPc => Flow::Call,
            Control::End => Flow::End,
            _ => Flow::Next,
        }
    }
}

fn without_suffix(mnemonic: &str) -> &str {
    SUFFIXES.iter().find_map(|suffix| mnemonic.strip_suffix(suffix)).unwrap_or(mnemonic)
}

/// Commas separate operands. Spaces after an operand separate modifiers.
fn read_operands(text: &str, takes_operands: bool) -> Result<(Vec<Operand>, Vec<Modifier>), String> {
    let (mut operands, mut modifiers) = (Vec::new(), Vec::new());
    for piece in split_outside(text, |byte| byte == b',') {
        // An expression, whose spaces separate nothing.
        let has_operator = piece.contains(['+', '*', '/', '&', '<', '>']) || piece.contains(" - ");
        if has_operator && !piece.contains([':', '[']) {
            operands.push(Operand::parse(piece)?);
            continue;
        }
        for (index, word) in split_outside(piece, |byte| byte.is_ascii_whitespace()).enumerate() {
            if let Some(list) = word.strip_prefix('[').and_then(|w| w.strip_suffix(']')) {
                // An image's scattered address registers.
                split_outside(list, |b| b == b',')
                    .try_for_each(|r| Operand::parse(r).map(|r| operands.push(r)))?;
                continue;
            }
            let (name, value) = word.split_once(':').filter(|(name, _)| !name.contains(['[', '('])).unzip();
            let operand = Operand::parse(word)?;
            let is_bare_word = matches!(operand.value, Value::Symbol(_)) && (index > 0 || !takes_operands);
            if name.is_some() || is_bare_word {
                let name = name.unwrap_or(word).to_ascii_lowercase().into();
                modifiers.push(Modifier { name, value: value.unwrap_or("").into() });
            } else {
                operands.push(operand);
            }
        }
    }
    Ok((operands, modifiers))
}

impl fmt::Display for Inst {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}
