//! Runs scalar loads, stores and atomics. The scalar cache is taken to be coherent.

use super::access::Port;
use super::descriptor::{Descriptor, DescriptorFormat};
use super::observer::{Addresses, Space};
use super::wave::{Halt, Scalar, Wave};
use crate::gcn::isa::Transfer;

pub(super) struct ScalarAccess {
    /// The first SGPR of the data.
    pub data: usize,
    /// The first SGPR of the pointer or descriptor.
    pub base: usize,
    pub buffer: Option<DescriptorFormat>,
    pub offset: Scalar,
    /// The bytes that one step of `offset` moves.
    pub scale: u32,
    pub displacement: i64,
    pub bytes: u32,
    pub transfer: Transfer,
}

impl ScalarAccess {
    /// The address, and how many of the bytes are in range.
    #[inline(always)]
    fn aim(&self, wave: &Wave) -> (u64, u32) {
        let offset = (wave.get(self.offset) & 0xffff_ffff) * u64::from(self.scale);
        let offset = offset.wrapping_add_signed(self.displacement);
        let (base, bytes) = match self.buffer.map(|format| Descriptor::read(wave, self.base, format)) {
            Some(buffer) => (buffer.base, buffer.size().saturating_sub(offset).min(self.bytes.into()) as u32),
            None => (wave.pair(self.base), self.bytes),
        };
        (base.wrapping_add(offset) & !u64::from(self.bytes.min(4) - 1), bytes)
    }
}

impl Port<'_, '_> {
    #[inline(never)]
    pub fn scalar_update(&mut self, step: &ScalarAccess, returns: bool) -> Result<(), Box<Halt>> {
        let (address, in_range) = step.aim(self.wave);
        // A store keeps the words that are in range, and an atomic needs them all.
        let is_atomic = matches!(step.transfer, Transfer::Atomic { .. });
        let bytes = if is_atomic && in_range < step.bytes { 0 } else { in_range / 4 * 4 };
        let (words, mut old) = (step.bytes as usize / 4, 0);
        if bytes > 0 {
            let found = self.space.find(address, bytes);
            let (region, span) = found.ok_or_else(|| self.space.memory().outside(address, bytes))?;
            self.report_scalar(address, bytes);
            if let Transfer::Atomic { update, .. } = step.transfer {
                let operand = |first: usize| self.wave.pair(first) & u64::MAX >> (64 - 8 * bytes);
                let operands = [operand(step.data), operand(step.data + words)];
                old = self.space.update(region, span, update, operands, returns)?;
            } else {
                let cells = self.space.write(region, span)?.as_chunks_mut().0.iter_mut();
                cells
                    .zip(&self.wave.scalars[step.data..])
                    .for_each(|(cell, word)| *cell = word.to_le_bytes());
            }
        }
        for word in (0..words).filter(|_| returns) {
            self.wave.scalars[step.data + word] = (old >> (32 * word)) as u32;
        }
        Ok(())
    }

    #[inline(always)]
    fn report_scalar(&mut self, address: u64, bytes: u32) {
        if let Some(observer) = &mut self.observer {
            observer.access(Space::Global, Addresses::Uniform(address), bytes, 1);
        }
    }

    #[inline(always)]
    pub fn scalar_load(&mut self, step: &ScalarAccess) -> Result<(), Box<Halt>> {
        let (address, bytes) = step.aim(self.wave);
        let found = self.space.find(address, bytes).filter(|_| bytes == step.bytes && bytes >= 4);
        let Some((region, span)) = found else { return self.partial_load(step, address, bytes) };
        self.report_scalar(address, bytes);
        let (words, _) = self.space.read(region, || span.clone())?[span].as_chunks();
        for (index, &word) in words.iter().enumerate() {
            self.wave.scalars[(step.data + index) % 256] = u32::from_le_bytes(word);
        }
        Ok(())
    }

    /// A load of less than a word, or of which only `bytes` are in range, or fewer in memory.
    #[inline(never)]
    fn partial_load(&mut self, step: &ScalarAccess, address: u64, bytes: u32) -> Result<(), Box<Halt>> {
        let dest = step.data..step.data + step.bytes.div_ceil(4) as usize;
        if bytes == 0 {
            self.wave.scalars[dest].fill(0);
            return Ok(());
        }
        // Compilers widen an aligned load past the end of its object, by less than that alignment.
        let slack = (1 << address.trailing_zeros().min(4)).min(bytes) - 1;
        let found = self.space.find(address, bytes - slack);
        let (region, span) = found.ok_or_else(|| self.space.memory().outside(address, bytes))?;
        self.report_scalar(address, step.bytes);
        let memory = &self.space.read(region, || span.start..span.start + bytes as usize)?[span.start..];
        let (words, tail) = memory[..memory.len().min(bytes as usize)].as_chunks();
        let dest = &mut self.wave.scalars[dest];
        dest.iter_mut().zip(words).for_each(|(into, &word)| *into = u32::from_le_bytes(word));
        if let [partial, rest @ ..] = &mut dest[words.len()..] {
            let value = tail.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            let spare = if matches!(step.transfer, Transfer::Load { signed: true, .. }) {
                32 - 8 * step.bytes
            } else {
                0
            };
            *partial = ((value << spare) as i32 >> spare) as u32;
            rest.fill(0);
        }
        Ok(())
    }
}
