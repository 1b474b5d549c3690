//! Decodes DPP's controls into the lane that each lane reads.

use super::operands::Decoder;
use crate::Error;
use crate::gcn::exec::vector::Movement;
use crate::row::{MAX_LANES, VectorOp};

/// The source of a lane under a control with a number, or `None` if it has none.
type Rule = fn(lane: i32, n: i32) -> Option<i32>;

/// A lane of the same row of 16.
fn in_row(lane: i32, position: i32) -> Option<i32> {
    (0..16).contains(&position).then_some(lane & !15 | position)
}

const RULES: &[(&str, Rule)] = &[
    ("row_shl", |lane, n| in_row(lane, lane % 16 + n)),
    ("row_shr", |lane, n| in_row(lane, lane % 16 - n)),
    ("row_ror", |lane, n| in_row(lane, (lane - n) & 15)),
    ("row_mirror", |lane, _| Some(lane ^ 15)),
    ("row_half_mirror", |lane, _| Some(lane ^ 7)),
    ("row_share", in_row),
    ("row_newbcast", in_row),
    ("row_xmask", |lane, n| in_row(lane, (lane % 16) ^ n)),
    // The last lane of the row, or of the half, before.
    ("row_bcast", |lane, n| Some((lane & !n) - 1)),
    ("wave_shl", |lane, _| Some(lane + 1)),
    ("wave_shr", |lane, _| Some(lane - 1)),
    ("wave_rol", |lane, _| Some((lane + 1) & 63)),
    ("wave_ror", |lane, _| Some((lane - 1) & 63)),
];

impl Decoder<'_> {
    pub fn movement(&mut self, op: &VectorOp) -> Result<Option<Movement>, Error> {
        if self.inst.modifiers().is_empty() {
            return Ok(None);
        }
        let is_dpp8 = self.inst.modifiers().iter().any(|modifier| &*modifier.name == "dpp8");
        let Some(lanes) = self.source_lanes()? else { return Ok(None) };
        let (rows, banks) = (self.number("row_mask")?.unwrap_or(15), self.number("bank_mask")?.unwrap_or(15));
        let enabled = (0..MAX_LANES).filter(|lane| rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1 != 0);
        Ok(Some(Movement {
            from: self.modified_rows(self.inst.dest_count(), 1 + u16::from(op.inputs[0].is_wide()))?,
            lanes,
            enabled: enabled.fold(0, |mask, lane| mask | 1 << lane),
            // `bound_ctrl:0` is an old spelling of `bound_ctrl:1`.
            zero_fills: self.flag("bound_ctrl") || is_dpp8,
            reads_inactive: self.number("fi")?.is_some_and(|fi| fi != 0),
        }))
    }

    fn source_lanes(&mut self) -> Result<Option<[Option<u8>; MAX_LANES]>, Error> {
        for (name, size) in [("quad_perm", 4), ("dpp8", 8)] {
            if let Some(picks) = self.list(name, size)? {
                let size = usize::from(size);
                if picks.len() != size {
                    return Err(self.malformed(format!("needs {size} lanes in `{name}`")));
                }
                return Ok(Some(std::array::from_fn(|lane| {
                    Some((lane / size * size) as u8 + picks[lane % size])
                })));
            }
        }
        let found = RULES.iter().find_map(|&(name, rule)| Some((name, self.modifier(name)?, rule)));
        let Some((name, text, rule)) = found else { return Ok(None) };
        let is_valid = |&n: &i64| match name {
            "row_shl" | "row_shr" | "row_ror" => (1..16).contains(&n),
            "row_bcast" => n == 15 || n == 31,
            "row_mirror" | "row_half_mirror" => n == 0,
            _ if name.starts_with("wave_") => n == 1,
            _ => (0..16).contains(&n),
        };
        let number = if text.is_empty() { Some(0) } else { crate::syntax::integer(text) };
        let number =
            number.filter(is_valid).ok_or_else(|| self.malformed("has a DPP control out of range"))?;
        let source = |lane: usize| rule(lane as i32, number as i32).filter(|from| (0..64).contains(from));
        Ok(Some(std::array::from_fn(|lane| source(lane).map(|from| from as u8))))
    }
}
