//! Decodes the instructions that reach across lanes or into hardware registers, and matrix products.

use super::operands::Decoder;
use super::vector::move_op;
use crate::gcn::asm::{self, Message, call};
use crate::gcn::exec::modifiers::Field;
use crate::gcn::exec::special::{HardwareRegister, Route, SpecialStep};
use crate::gcn::exec::step::Step;
use crate::gcn::isa::{Form, Opcode, Special};
use crate::row::Ty;
use crate::syntax::integer;
use crate::{Error, Feature};

/// The offset field of `ds_swizzle_b32`, for the patterns that stay within 32 lanes by masks or quads.
fn swizzle_pattern(text: &str) -> Option<u16> {
    let Some(args) = call(text, "swizzle") else {
        return u16::try_from(integer(text)?).ok().filter(|&bits| bits < 0xc000);
    };
    let number = |index: usize| u16::try_from(integer(args.get(index)?)?).ok().filter(|&n| n <= 32);
    let masks = |and: u16, or: u16, xor: u16| and & 31 | (or & 31) << 5 | (xor & 31) << 10;
    match *args.first()? {
        "QUAD_PERM" => {
            (0..4).try_fold(0x8000, |bits, lane| Some(bits | (number(lane + 1)? & 3) << (2 * lane)))
        }
        "SWAP" => Some(masks(31, 0, number(1)?)),
        "REVERSE" => Some(masks(31, 0, number(1)?.checked_sub(1)?)),
        "BROADCAST" => Some(masks(32 - number(1)?, number(2)?, 0)),
        "BITMASK_PERM" => {
            let bits = |chosen: &str| {
                args.get(1).map(|text| {
                    text.trim_matches('"')
                        .chars()
                        .take(5)
                        .fold(0, |all, c| all << 1 | u16::from(chosen.contains(c)))
                })
            };
            Some(masks(bits("pi")?, bits("1")?, bits("i")?))
        }
        _ => None,
    }
}

impl Decoder<'_> {
    pub fn special(&mut self, special: Special) -> Result<Step, Error> {
        let step = match special {
            Special::ReadLane | Special::ReadFirstLane => {
                let lane = if special == Special::ReadLane { Some(self.scalar(2, Ty::B32)?) } else { None };
                SpecialStep::ReadLane { dest: self.scalar_dest(0, 1)?, from: self.rows(1, 1)?, lane }
            }
            Special::WriteLane => SpecialStep::WriteLane {
                dest: self.rows(0, 1)?,
                value: self.scalar(1, Ty::B32)?,
                lane: self.scalar(2, Ty::B32)?,
            },
            Special::Permute16 { across, variable } => {
                let route = match variable {
                    true => Route::Register { selectors: self.rows(2, 1)?, across },
                    false => Route::Nibbles {
                        selectors: [self.scalar(2, Ty::B32)?, self.scalar(3, Ty::B32)?],
                        across,
                    },
                };
                let controls = self.bits("op_sel")?.unwrap_or(0);
                self.permute(1, route, controls & 1 != 0, controls & 2 != 0)?
            }
            Special::Permute64 if self.mask_words() == 1 => return Ok(Step::Nothing),
            Special::Permute64 => self.permute(1, Route::OtherHalf, true, false)?,
            Special::Gather => {
                let route = self.address_route()?;
                self.permute(2, route, false, true)?
            }
            Special::Scatter => SpecialStep::Scatter {
                route: self.address_route()?,
                dest: self.rows(0, 1)?,
                from: self.rows(2, 1)?,
            },
            Special::Swizzle => {
                let pattern = self.modifier("offset").map_or(Some(0), swizzle_pattern);
                self.permute(
                    1,
                    Route::Swizzle(pattern.ok_or_else(|| self.unsupported("this swizzle pattern"))?),
                    false,
                    true,
                )?
            }
            Special::SwapRows(lanes) => SpecialStep::SwapRows {
                first: self.rows(0, 1)?,
                second: self.rows(1, 1)?,
                lanes: lanes.into(),
            },
            Special::Swap => {
                let side = |index| {
                    Ok::<_, Error>((
                        self.half_row(index)?,
                        self.operand(index)?.high.map_or(Field::WORD, Field::half),
                    ))
                };
                SpecialStep::Swap([side(0)?, side(1)?])
            }
            Special::MoveRelative { source, dest } => {
                self.expect_operands(2)?;
                let step = self.vector_alu(move_op(), Form::Plain)?;
                return Ok(Step::Relative { step: Box::new(step), source, dest });
            }
            Special::ScalarMoveRelative { source, words } => SpecialStep::ScalarRelative {
                dest: self.sgprs(0, words.into())?.first as u8,
                source: self.scalar(1, if words == 2 { Ty::B64 } else { Ty::B32 })?,
                words,
                indexes_source: source,
            },
            Special::IndexOn => SpecialStep::Index {
                index: Some(self.scalar(0, Ty::B32)?),
                operands: Some(self.indexed_operands(1)?),
                on: Some(true),
            },
            Special::IndexOff => SpecialStep::Index { index: None, operands: None, on: Some(false) },
            Special::IndexValue => {
                SpecialStep::Index { index: Some(self.scalar(0, Ty::B32)?), operands: None, on: None }
            }
            Special::IndexMode => {
                SpecialStep::Index { index: None, operands: Some(self.indexed_operands(0)?), on: None }
            }
            Special::GetRegister => {
                let (register, field) = self.hardware_register()?;
                SpecialStep::GetRegister { dest: self.scalar_dest(0, 1)?, register, field }
            }
            Special::SetRegister => match self.hardware_register()? {
                (HardwareRegister::Mode, field) => {
                    SpecialStep::SetMode { value: self.scalar(1, Ty::B32)?, field }
                }
                (HardwareRegister::Zero, _) => return Ok(Step::Nothing),
                _ => return Err(self.malformed("writes a read-only register")),
            },
            Special::SetMode(offset) => SpecialStep::SetMode {
                value: self.scalar(0, Ty::B32)?,
                field: Field { offset, width: 4, signed: false },
            },
            Special::SetSkip => {
                SpecialStep::SetSkip { bits: self.scalar(0, Ty::B32)?, which: self.scalar(1, Ty::B32)? }
            }
            Special::Convert(conversion) => SpecialStep::Convert(self.conversion(conversion)?),
            Special::Clock if self.inst.message().is_some_and(|message| message != Message::RealTime) => {
                return Err(self.unsupported(format!("`{}`", self.inst)));
            }
            Special::Clock => SpecialStep::GetRegister {
                dest: self
                    .scalar_dest(0, if self.inst.opcode() == Opcode::SSendmsgRtnB32 { 1 } else { 2 })?,
                register: HardwareRegister::Clock,
                field: Field { width: 64, ..Field::WORD },
            },
            // Giving up the VGPRs early changes no result.
            Special::Message if self.inst.message() == Some(Message::ReleaseVgprs) => {
                return Ok(Step::Nothing);
            }
            // The doorbell of a call to the host, which is served while the wave sleeps.
            Special::Message if self.inst.message() == Some(Message::Interrupt) => return Ok(Step::Sleep),
            Special::Message => return Err(self.unsupported(format!("`{}`", self.inst))),
        };
        Ok(Step::Special(Box::new(step)))
    }

    fn permute(
        &self,
        from: usize,
        route: Route,
        reads_inactive: bool,
        zero_fills: bool,
    ) -> Result<SpecialStep, Error> {
        Ok(SpecialStep::Permute {
            dest: self.rows(0, 1)?,
            from: self.rows(from, 1)?,
            route,
            reads_inactive,
            zero_fills,
        })
    }

    fn address_route(&mut self) -> Result<Route, Error> {
        let is_split = self.target.has(Feature::PermutesByHalf);
        let span = if is_split { 32 } else { self.target.wave().lanes() as usize };
        Ok(Route::Address {
            addresses: self.rows(1, 1)?,
            offset: self.number("offset")?.unwrap_or(0) as u32,
            span,
        })
    }

    fn indexed_operands(&self, index: usize) -> Result<u32, Error> {
        let operand = self.operand(index)?;
        let bit = |name: &&str| {
            ["SRC0", "SRC1", "SRC2", "DST"].iter().position(|known| known.eq_ignore_ascii_case(name))
        };
        let named = || {
            call(operand.symbol()?, "gpr_idx")?.iter().try_fold(0, |bits, name| Some(bits | 1 << bit(name)?))
        };
        operand
            .int()
            .map(|bits| bits as u32)
            .or_else(named)
            .ok_or_else(|| self.malformed("has a malformed `gpr_idx`"))
    }

    fn hardware_register(&self) -> Result<(HardwareRegister, Field), Error> {
        use asm::HardwareRegister::{
            Cluster, CyclesHigh, CyclesLow, FlatScratchHigh, FlatScratchLow, MemoryBases, Mode, Scheduling,
        };
        let refusal = || self.unsupported(format!("`{}`", self.inst));
        let (register, offset, width) = self.inst.hardware_register().ok_or_else(refusal)?;
        let register = match register {
            Mode => HardwareRegister::Mode,
            MemoryBases => HardwareRegister::Apertures,
            CyclesLow => HardwareRegister::Clock,
            FlatScratchLow | FlatScratchHigh | CyclesHigh | Scheduling => HardwareRegister::Zero,
            // No launch has clusters.
            Cluster if (offset, width) == (6, 4) => HardwareRegister::Zero,
            _ => return Err(refusal()),
        };
        Ok((register, Field { offset, width, signed: false }))
    }
}
