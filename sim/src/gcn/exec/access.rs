//! Runs memory instructions: forms each lane's address, and finds the memory that it names.

use std::ops::Range;

use super::descriptor::DescriptorFormat;
use super::journal::apply_atomic;
use super::observer::{Addresses, Observer, Space};
use super::space::{AddressSpace, FLAT_SCRATCH_APERTURE, PRIVATE_APERTURE, SHARED_APERTURE};
use super::transfer::{Pattern, Reach, Sink, store};
use super::wave::{Halt, RowId, Scalar, Wave};
use crate::FaultCause;
use crate::gcn::isa::Transfer;
use crate::row::{MAX_LANES, Row, active_lanes};

/// How a vector memory instruction forms its addresses, before its constant offset.
#[derive(Clone, Copy)]
pub(super) enum Addressing {
    /// A 64-bit address in each lane.
    Pointer {
        rows: RowId,
        is_flat: bool,
    },
    /// A scalar base and an unsigned offset in each lane.
    Based {
        base: Scalar,
        row: RowId,
    },
    /// A scalar base and a signed offset in each lane, in units of `scale` bytes.
    Scaled {
        base: Scalar,
        row: RowId,
        scale: u8,
        is_flat: bool,
    },
    Lds(RowId),
    /// Two accesses, the second at this offset.
    LdsPair(RowId, u32),
    Scratch {
        base: Scalar,
        row: Option<RowId>,
        scale: u8,
    },
    Buffer(BufferAddressing),
}

#[derive(Clone, Copy)]
pub(super) struct BufferAddressing {
    /// The first of the descriptor's four SGPRs.
    pub descriptor: usize,
    pub scalar_offset: Scalar,
    pub index: Option<RowId>,
    pub offset: Option<RowId>,
    pub format: DescriptorFormat,
}

/// What moves, and between which registers.
#[derive(Clone, Copy)]
pub(super) struct Payload {
    pub transfer: Transfer,
    pub bytes: u32,
    /// What is stored, or an atomic's operands.
    pub data: [RowId; 2],
    pub dest: Option<RowId>,
}

pub(super) struct MemoryStep {
    pub addressing: Addressing,
    pub offset: i64,
    pub payload: Payload,
}

/// All that a memory instruction touches.
pub(super) struct Port<'p, 'a> {
    pub wave: &'p mut Wave,
    pub space: &'p mut AddressSpace<'a>,
    pub lds: &'p mut [u8],
    /// Unless it has no use for addresses.
    pub observer: Option<&'p mut dyn Observer>,
}

struct RegionSink<'s, 'a>(&'s mut AddressSpace<'a>, usize);

impl Sink for RegionSink<'_, '_> {
    #[inline(always)]
    fn cell(&mut self, span: Range<usize>) -> Result<&mut [u8], Box<Halt>> {
        self.0.write(self.1, span)
    }
}

/// The offsets at which an access of `bytes` fits in a memory of `size`.
fn fitting(size: usize, bytes: u32) -> Range<u32> {
    0..(size as u32 + 1).saturating_sub(bytes)
}

impl Port<'_, '_> {
    #[inline(always)]
    pub fn vector_access(&mut self, step: &MemoryStep) -> Result<(), Box<Halt>> {
        let (lanes, payload) = (self.wave.exec(), &step.payload);
        if lanes == 0 {
            return Ok(());
        }
        self.wave.has_accessed = true;
        self.access(step, lanes, payload)
    }

    #[inline(never)]
    fn access(&mut self, step: &MemoryStep, lanes: u64, payload: &Payload) -> Result<(), Box<Halt>> {
        self.wave.simd.run(
            #[inline(always)]
            || {
                let mut reach = Reach::new(self.wave.simd, lanes, payload.bytes);
                match step.addressing {
                    Addressing::Pointer { rows, is_flat } => {
                        let (low, high) = (self.wave.row(rows), self.wave.row(rows.plus(1)));
                        let (window, is_together) =
                            (high[reach.first()], self.wave.simd.is_uniform(high, lanes));
                        let base = (u64::from(window) << 32).wrapping_add_signed(step.offset);
                        let may_be_global = is_together && window < SHARED_APERTURE;
                        if may_be_global && let Some(region) = aim_global(&mut reach, self.space, base, low) {
                            return self.global(region, &reach, payload);
                        }
                        let pointer = |lane: usize| u64::from(low[lane]) | u64::from(high[lane]) << 32;
                        let addresses =
                            std::array::from_fn(|lane| pointer(lane).wrapping_add_signed(step.offset));
                        self.anywhere(&addresses, lanes, is_flat, payload)
                    }
                    Addressing::Based { base, row } => {
                        let base = self.wave.get(base).wrapping_add_signed(step.offset);
                        if let Some(region) = aim_global(&mut reach, self.space, base, self.wave.row(row)) {
                            return self.global(region, &reach, payload);
                        }
                        self.based(base, &self.wave.row(row).clone(), lanes, payload)
                    }
                    Addressing::Scaled { base, row, scale, is_flat } => {
                        let base = self.wave.get(base).wrapping_add_signed(step.offset);
                        let (row, scale) = (self.wave.row(row), i64::from(scale));
                        let addresses =
                            row.map(|index| base.wrapping_add_signed(i64::from(index as i32) * scale));
                        self.anywhere(&addresses, lanes, is_flat, payload)
                    }
                    Addressing::Lds(row) => {
                        match aim_lds(&mut reach, self.lds, self.wave.row(row), step.offset as u32) {
                            Ok(()) => self.local(&reach, payload),
                            Err(overrun) => self.load_zeros(&mut reach, payload).ok_or(overrun),
                        }
                    }
                    Addressing::LdsPair(row, offset) => {
                        // Both are aimed first, as a load may overwrite its address.
                        let mut second = Reach::new(self.wave.simd, lanes, payload.bytes);
                        aim_lds(&mut reach, self.lds, self.wave.row(row), step.offset as u32)?;
                        aim_lds(&mut second, self.lds, self.wave.row(row), offset)?;
                        let dest = payload.dest.map(|dest| dest.plus(payload.bytes as usize / 4));
                        for (reach, payload) in [
                            (&reach, payload),
                            (&second, &Payload { data: [payload.data[1]; 2], dest, ..*payload }),
                        ] {
                            self.local(reach, payload)?;
                        }
                        Ok(())
                    }
                    Addressing::Scratch { base, row, scale } => {
                        let scaled =
                            |row| Row(self.wave.row(row).map(|index| index.wrapping_mul(scale.into())));
                        let offsets = row.map_or(Row::ZERO, scaled);
                        self.private(
                            &offsets,
                            (self.wave.get(base) as u32).wrapping_add(step.offset as u32),
                            lanes,
                            payload,
                        )
                    }
                    Addressing::Buffer(addressing) => self.buffer(addressing, step.offset as u32, payload),
                }
            },
        )
    }

    /// An access to global memory at `base + offsets`.
    #[inline(never)]
    pub fn based(
        &mut self,
        base: u64,
        offsets: &Row,
        lanes: u64,
        payload: &Payload,
    ) -> Result<(), Box<Halt>> {
        let mut reach = Reach::new(self.wave.simd, lanes, payload.bytes);
        match aim_global(&mut reach, self.space, base, offsets) {
            Some(region) => self.global(region, &reach, payload),
            None => {
                self.anywhere(&offsets.map(|offset| base.wrapping_add(offset.into())), lanes, false, payload)
            }
        }
    }

    /// The general case: lanes in several memories, or in none.
    #[inline(never)]
    pub fn anywhere(
        &mut self,
        addresses: &[u64; MAX_LANES],
        mut lanes: u64,
        is_flat: bool,
        payload: &Payload,
    ) -> Result<(), Box<Halt>> {
        let words = Row(addresses.map(|address| address as u32));
        let is_own_scratch =
            |lane: &usize| (addresses[*lane] >> 32) as u32 == FLAT_SCRATCH_APERTURE | (*lane as u32) << 20;
        if is_flat && addresses.iter().any(|address| address >> 58 != 0) {
            let private = active_lanes(lanes).filter(is_own_scratch).fold(0, |mask, lane| mask | 1 << lane);
            if private != 0 {
                self.private(&words, 0, private, payload)?;
            }
            lanes &= !private;
        }
        while let Some(first) = active_lanes(lanes).next() {
            // The lanes that lie in `size` bytes from `start` go together.
            let (address, bytes) = (addresses[first], payload.bytes);
            let aperture = Some((address >> 32) as u32).filter(|_| is_flat);
            let (region, start, size) = match aperture {
                Some(SHARED_APERTURE | PRIVATE_APERTURE) => (None, address >> 32 << 32, 1 << 32),
                _ => {
                    let Some((region, span)) = self.space.find(address, bytes) else {
                        return Err(Box::new(Halt::Fault(
                            self.space.memory().outside(address, bytes),
                            Some(first),
                        )));
                    };
                    let fits = fitting(self.space.region(region).bytes().len(), bytes);
                    (Some(region), address - span.start as u64, fits.end.into())
                }
            };
            let together = active_lanes(lanes)
                .filter(|&lane| addresses[lane].wrapping_sub(start) < size)
                .fold(0, |mask, lane| mask | 1 << lane);
            lanes &= !together;
            let mut reach = Reach::new(self.wave.simd, together, bytes);
            if let Some(region) = region {
                reach.aim(&words, (start as u32).wrapping_neg(), 0..size as u32);
                self.global(region, &reach, payload)?;
            } else if aperture == Some(SHARED_APERTURE) {
                aim_lds(&mut reach, self.lds, &words, 0)?;
                self.local(&reach, payload)?;
            } else {
                self.private(&words, 0, together, payload)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn report(&mut self, space: Space, base: u64, reach: &Reach) {
        let Some(observer) = &mut self.observer else { return };
        let first = base + u64::from(reach.offsets[reach.first()]);
        let shifted;
        let addresses = match reach.pattern {
            Pattern::Uniform => Addresses::Uniform(first),
            Pattern::Contiguous if first >= (reach.first() * reach.bytes) as u64 => {
                Addresses::Contiguous(first - (reach.first() * reach.bytes) as u64)
            }
            _ if base.is_multiple_of(256) => Addresses::Scattered { base, offsets: &reach.offsets },
            _ => {
                shifted = Row(reach.offsets.map(|offset| offset.wrapping_add(base as u32 % 256)));
                Addresses::Scattered { base: base & !255, offsets: &shifted }
            }
        };
        observer.access(space, addresses, reach.bytes as u32, reach.lanes);
    }

    #[inline(always)]
    fn global(&mut self, region: usize, reach: &Reach, payload: &Payload) -> Result<(), Box<Halt>> {
        self.report(Space::Global, self.space.region(region).address(), reach);
        let done = match payload.transfer {
            Transfer::Load { signed, part } => {
                let memory = self.space.read(region, || reach.hull())?;
                if let Some(dest) = payload.dest {
                    self.wave.load(memory, reach, dest, signed, part);
                }
                Ok(())
            }
            Transfer::Store { part } => match self.space.writable(region) {
                Some(memory) => store(memory, reach, self.wave.data(payload), part),
                None => store(&mut RegionSink(self.space, region), reach, self.wave.data(payload), part),
            },
            Transfer::Atomic { update, .. } => self.wave.atomic(reach, payload, |span, operands| {
                self.space.update(region, span, update, operands, payload.dest.is_some())
            }),
        };
        done.map_err(|halt| halt.in_lane(reach.first()))
    }

    #[inline(always)]
    fn local(&mut self, reach: &Reach, payload: &Payload) -> Result<(), Box<Halt>> {
        self.report(Space::Lds, 0, reach);
        self.wave.transfer(self.lds, reach, payload)
    }

    /// Hardware reads zeros beyond LDS, and Tensile clears registers so, from one round address that no slip of an
    /// index would give. Any other overrun is a fault.
    #[cold]
    fn load_zeros(&mut self, reach: &mut Reach, payload: &Payload) -> Option<()> {
        let Transfer::Load { signed, part } = payload.transfer else { return None };
        let address = reach.offsets[reach.first()];
        let is_meant = reach.pattern == Pattern::Uniform && address > 0 && address.is_multiple_of(1 << 20);
        let dest = payload.dest.filter(|_| is_meant)?;
        reach.aim(&Row::ZERO, 0, 0..1);
        self.wave.load(&[0; 16], reach, dest, signed, part);
        Some(())
    }

    /// An access at `words + shift` in each lane's own scratch memory.
    #[inline(never)]
    pub fn private(
        &mut self,
        words: &Row,
        shift: u32,
        lanes: u64,
        payload: &Payload,
    ) -> Result<(), Box<Halt>> {
        let mut reach = Reach::new(self.wave.simd, lanes, payload.bytes);
        let (size, bytes) = (self.wave.scratch.len() / self.wave.lanes(), payload.bytes);
        if !reach.aim(words, shift, fitting(size, bytes)) {
            return Err(overrun(&reach, size, |address| FaultCause::ScratchOverrun {
                address,
                bytes,
                size: size as u32,
            }));
        }
        self.report(Space::Scratch, 0, &reach);
        reach.offsets.update(true, |lane, offset| offset.wrapping_add((lane * size) as u32));
        reach.pattern = Pattern::Scattered;
        let mut scratch = std::mem::take(&mut self.wave.scratch);
        let done = self.wave.transfer(&mut scratch, &reach, payload);
        self.wave.scratch = scratch;
        done
    }
}

/// Aims at `base + words`, and gives the region if every lane is inside that of the first.
#[inline(always)]
fn aim_global(reach: &mut Reach, space: &mut AddressSpace<'_>, base: u64, words: &Row) -> Option<usize> {
    let region = space.locate(base.wrapping_add(words[reach.first()].into()))?;
    let allocation = space.region(region);
    let fits = fitting(allocation.bytes().len(), reach.bytes as u32);
    let shift = base.wrapping_sub(allocation.address()) as i64;
    // Only these offsets can be reached without the 32-bit sum wrapping.
    let clip = |offset: i64| offset.clamp(0, fits.end.into()) as u32;
    reach.aim(words, shift as u32, clip(shift)..clip(shift + (1 << 32))).then_some(region)
}

#[inline(always)]
fn aim_lds(reach: &mut Reach, lds: &[u8], words: &Row, shift: u32) -> Result<(), Box<Halt>> {
    let (size, bytes) = (lds.len(), reach.bytes as u32);
    if reach.aim(words, shift, fitting(size, bytes)) {
        return Ok(());
    }
    Err(overrun(reach, size, |address| FaultCause::LdsOverrun { address, bytes, size: size as u32 }))
}

#[cold]
fn overrun(reach: &Reach, size: usize, cause: impl FnOnce(u64) -> FaultCause) -> Box<Halt> {
    let lane = active_lanes(reach.lanes)
        .find(|&lane| reach.cell(lane).end > size)
        .expect("some lane was out of range");
    Box::new(Halt::Fault(cause(reach.offsets[lane].into()), Some(lane)))
}

impl Wave {
    #[inline(always)]
    fn data(&self, payload: &Payload) -> &[Box<Row>] {
        &self.rows[payload.data[0].index()..]
    }

    #[inline(always)]
    fn transfer(&mut self, memory: &mut [u8], reach: &Reach, payload: &Payload) -> Result<(), Box<Halt>> {
        match payload.transfer {
            Transfer::Load { signed, part } => {
                if let Some(dest) = payload.dest {
                    self.load(memory, reach, dest, signed, part);
                }
                Ok(())
            }
            Transfer::Store { part } => store(memory, reach, self.data(payload), part),
            Transfer::Atomic { update, .. } => self.atomic(reach, payload, |span, operands| {
                Ok(apply_atomic(&mut memory[span], update, operands))
            }),
        }
    }

    /// Lanes take their turns from the lowest.
    #[inline(never)]
    fn atomic(
        &mut self,
        reach: &Reach,
        payload: &Payload,
        mut perform: impl FnMut(Range<usize>, [u64; 2]) -> Result<u64, Box<Halt>>,
    ) -> Result<(), Box<Halt>> {
        let words = reach.bytes / 4;
        for lane in active_lanes(reach.lanes) {
            let word = |row: RowId| u64::from(self.row(row)[lane]);
            let operand = |row: RowId| word(row) | if words == 2 { word(row.plus(1)) << 32 } else { 0 };
            let old = perform(reach.cell(lane), [operand(payload.data[0]), operand(payload.data[1])])?;
            if let Some(dest) = payload.dest {
                (0..words).for_each(|word| self.row_mut(dest.plus(word))[lane] = (old >> (32 * word)) as u32);
            }
        }
        Ok(())
    }
}
