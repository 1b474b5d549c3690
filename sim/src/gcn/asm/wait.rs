//! Wait instructions.

use super::{Inst, Operand, Value};
use crate::Generation;
use crate::gcn::Class;
use crate::syntax::integer;

/// The most operations of each kind that may be outstanding after a wait. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wait {
    /// `vmcnt`, which before gfx10 counts stores too; `loadcnt` on gfx12.
    pub load: Option<u8>,
    /// `vscnt`; `storecnt` on gfx12.
    pub store: Option<u8>,
    /// `lgkmcnt`; `dscnt` on gfx12.
    pub lds: Option<u8>,
    /// `kmcnt`, on gfx12.
    pub scalar: Option<u8>,
    /// `expcnt`.
    pub export: Option<u8>,
}

/// A named field of an immediate: its name, lowest bit and width.
type Field = (&'static str, u32, u32);

const DELAY_FIELDS: &[Field] = &[("instid0", 0, 4), ("instskip", 4, 3), ("instid1", 7, 4)];
const DEPENDENCY_FIELDS: &[Field] = &[
    ("depctr_sa_sdst", 0, 1),
    ("depctr_va_vcc", 1, 1),
    ("depctr_vm_vsrc", 2, 3),
    ("depctr_hold_cnt", 7, 1),
    ("depctr_va_ssrc", 8, 1),
    ("depctr_va_sdst", 9, 3),
    ("depctr_va_vdst", 12, 4),
];
/// The values of `s_delay_alu`'s fields, in the order of their codes.
const DELAY_NAMES: [&str; 2] = [
    "no_dep valu_dep_1 valu_dep_2 valu_dep_3 valu_dep_4 trans32_dep_1 trans32_dep_2 trans32_dep_3 \
     fma_accum_cycle_1 salu_cycle_1 salu_cycle_2 salu_cycle_3",
    "same next skip_1 skip_2 skip_3 skip_4",
];

/// Whether an opcode's operand may be a list such as `vmcnt(0) lgkmcnt(1)`.
pub(super) fn has_fields(opcode: &str) -> bool {
    matches!(opcode, "s_waitcnt" | "s_waitcnt_depctr" | "s_delay_alu")
}

pub(super) fn fields_operand(text: &str) -> Operand {
    Operand::plain(integer(text).map_or_else(|| Value::Symbol(text.to_ascii_lowercase().into()), Value::Int))
}

/// The names and values of such a list, or `None` if it is malformed.
fn named_values(text: &str) -> Option<Vec<(&str, u32)>> {
    let items = text.strip_suffix(')')?.split(')').map(|item| {
        let (name, value) = item.split_once('(')?;
        let code = |names: &str| names.split_whitespace().position(|name| name == value.trim());
        let value =
            integer(value.trim()).or_else(|| DELAY_NAMES.into_iter().find_map(code).map(|c| c as i64))?;
        Some((name.trim_matches([' ', '\t', '&', ',', '|']), u32::try_from(value).ok()?))
    });
    items.collect()
}

fn encode(text: &str, fields: &[Field], default: u16) -> Option<u16> {
    named_values(text)?.into_iter().try_fold(default, |bits, (name, value)| {
        let &(_, low, width) = fields.iter().find(|field| field.0 == name)?;
        (value >> width == 0).then(|| bits & !(((1 << width) - 1) << low) | (value as u16) << low)
    })
}

impl Inst {
    /// The limits of an instruction of [`Class::Wait`].
    pub fn wait(&self) -> Option<Wait> {
        if self.class() != Class::Wait {
            return None;
        }
        let none = Wait::default();
        let count = |shift: u32| Some((self.immediate()? >> shift) as u8 & 0x3f);
        let idle = Wait { load: Some(0), store: Some(0), lds: Some(0), scalar: Some(0), export: Some(0) };
        Some(match self.opcode() {
            // The RDNA4 guide says that its operand is ignored.
            "s_waitcnt" if self.target.generation() >= Generation::Gfx12 => {
                self.combined_wait().and(Some(idle))?
            }
            "s_waitcnt" => self.combined_wait()?,
            "s_waitcnt_vmcnt" | "s_wait_loadcnt" => Wait { load: Some(count(0)?), ..none },
            "s_waitcnt_vscnt" | "s_wait_storecnt" => Wait { store: Some(count(0)?), ..none },
            "s_waitcnt_lgkmcnt" | "s_wait_dscnt" => Wait { lds: Some(count(0)?), ..none },
            "s_waitcnt_expcnt" | "s_wait_expcnt" => Wait { export: Some(count(0)?), ..none },
            "s_wait_kmcnt" => Wait { scalar: Some(count(0)?), ..none },
            "s_wait_loadcnt_dscnt" => Wait { load: Some(count(8)?), lds: count(0), ..none },
            "s_wait_storecnt_dscnt" => Wait { store: Some(count(8)?), lds: count(0), ..none },
            "s_wait_idle" => idle,
            // The counters of image operations, which never run.
            _ => none,
        })
    }

    fn combined_wait(&self) -> Option<Wait> {
        let mut wait = Wait::default();
        match &self.operands().first()?.value {
            Value::Symbol(text) => {
                for (name, value) in named_values(text)? {
                    *match name {
                        "vmcnt" => &mut wait.load,
                        "lgkmcnt" => &mut wait.lds,
                        "expcnt" => &mut wait.export,
                        _ => return None,
                    } = Some(u8::try_from(value).ok().filter(|&count| count < 64)?);
                }
            }
            &Value::Int(bits) => {
                // A field of all ones sets no limit.
                let limit = |value: i64, ones: i64| (value & ones != ones).then_some((value & ones) as u8);
                let split_count = bits & 15 | bits >> 10 & 0x30;
                (wait.load, wait.export, wait.lds) = match self.target.generation() {
                    Generation::Gfx8 => (limit(bits, 15), limit(bits >> 4, 7), limit(bits >> 8, 15)),
                    Generation::Gfx9 => (limit(split_count, 63), limit(bits >> 4, 7), limit(bits >> 8, 15)),
                    Generation::Gfx10 => (limit(split_count, 63), limit(bits >> 4, 7), limit(bits >> 8, 63)),
                    _ => (limit(bits >> 10, 63), limit(bits, 7), limit(bits >> 4, 63)),
                };
            }
            _ => return None,
        }
        Some(wait)
    }

    /// The 16-bit immediate of `s_nop`, `s_sleep`, `s_clause`, `s_delay_alu`, `s_wait_alu` and the like,
    /// encoded as the assembler would from symbolic fields.
    pub fn immediate(&self) -> Option<u16> {
        match (&self.operands().last()?.value, self.opcode()) {
            (&Value::Int(bits), _) => Some(bits as u16),
            (Value::Symbol(text), "s_delay_alu") => encode(text, DELAY_FIELDS, 0),
            (Value::Symbol(text), "s_waitcnt_depctr") => encode(text, DEPENDENCY_FIELDS, 0xff9f),
            _ => None,
        }
    }

    pub(super) fn check_fields(&self) -> Result<(), String> {
        let is_valid =
            if self.class() == Class::Wait { self.wait().is_some() } else { self.immediate().is_some() };
        is_valid.then_some(()).ok_or_else(|| format!("cannot read the counts of `{self}`"))
    }
}
