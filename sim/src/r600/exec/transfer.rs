//! Runs fetches, stores and LDS operations. Lanes take effect in order.

use super::core::Core;
use super::observer::Access;
use super::wave::Halt;
use crate::global_memory::GlobalMemory;
use crate::r600::ir::*;
use crate::row::{Row, active_lanes};
use crate::{FaultCause, LineNumber};

/// The fault for a read past the end of the tables or the arguments.
#[cold]
fn beyond(space: Space, address: u32, bytes: u32, size: usize) -> FaultCause {
    let nearest = match space {
        Space::Tables => format!("it reads the constant tables, which have {size} bytes"),
        _ => format!("it reads the arguments, which have {size} bytes; does the launch give them all?"),
    };
    FaultCause::OutsideBuffers { address: address.into(), bytes, nearest }
}

/// The address and the bytes of the buffer that holds `address`, or no bytes.
#[inline]
fn around(memory: &mut GlobalMemory, address: u32) -> (u32, &mut [u8]) {
    let Some(index) = memory.position(address.into()) else { return (0, &mut []) };
    let buffer = &mut memory.allocations[index];
    (buffer.address() as u32, buffer.bytes_mut())
}

/// The `N` bytes at an address in a memory that starts at `base`.
#[inline(always)]
fn cell<const N: usize>(memory: &[u8], base: u32, address: u32) -> Option<&[u8; N]> {
    memory.get(address.wrapping_sub(base) as usize..)?.first_chunk()
}

/// A little-endian number of up to four bytes.
#[inline(always)]
fn number(bytes: &[u8]) -> u32 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}

/// Loads lanes until one is outside the memory, and gives the lanes that are left.
#[inline(always)]
fn load<const N: usize>(memory: &[u8], base: u32, addresses: &Row, rows: &mut [Row], lanes: u64) -> u64 {
    let rows = &mut rows[..N.div_ceil(4)];
    for lane in active_lanes(lanes) {
        let Some(bytes) = cell::<N>(memory, base, addresses[lane]) else { return lanes >> lane << lane };
        rows.iter_mut().zip(bytes.chunks(4)).for_each(|(row, word)| row[lane] = number(word));
    }
    0
}

impl Core<'_> {
    #[inline(never)]
    pub fn fetch(&mut self, fetch: &Fetch) -> Result<(), Box<Halt>> {
        let Fetch { space, line, .. } = *fetch;
        let addresses =
            Row(self.wave[Reg::new(fetch.address, 0)].map(|a| a.wrapping_add(fetch.offset.into())));
        let (lanes, bytes) = (self.wave.active, u32::from(fetch.bytes));
        let rows = &mut self.wave.rows[Reg::new(fetch.dst, 0).0.into()..];
        let load = match bytes {
            1 => load::<1>,
            2 => load::<2>,
            4 => load::<4>,
            8 => load::<8>,
            _ => load::<16>,
        };
        let mut left = lanes;
        while let Some(lane) = active_lanes(left).next() {
            let address = addresses[lane];
            let (base, memory) = match space {
                Space::Global => {
                    let (base, memory) = around(self.memory, address);
                    (base, &*memory)
                }
                Space::Tables => (0, self.dispatch.tables),
                Space::Arguments => (0, &self.dispatch.arguments[..]),
            };
            let (size, rest) = (memory.len(), load(memory, base, &addresses, rows, left));
            if std::mem::replace(&mut left, rest) == rest {
                let cause = match space {
                    Space::Global => self.memory.outside(address.into(), bytes),
                    _ => beyond(space, address, bytes, size),
                };
                return Err(Halt::at(cause, line, lane));
            }
        }
        self.observer.fetch(fetch, Access { addresses: &addresses, bytes, lanes });
        Ok(())
    }

    #[inline(never)]
    pub fn store(&mut self, store: &Store) -> Result<(), Box<Halt>> {
        let (lanes, data) = (self.wave.active, &self.wave.rows[Reg::new(store.data, 0).0.into()..][..4]);
        let places = &self.wave[Reg::new(store.address, 0)];
        // LLVM gives an atomic a byte address, and any other store the index of a word.
        let shift = if let StoreKind::Atomic(_) = store.kind { 0 } else { 2 };
        let addresses = Row(places.map(|place| place << shift));
        let bytes = if let StoreKind::Words(count) = store.kind { 4 * u32::from(count) } else { 4 };
        let access = Access { addresses: &addresses, bytes, lanes };
        let (mut base, mut memory): (u32, &mut [u8]) = (0, &mut []);
        for lane in active_lanes(lanes) {
            let (address, bytes) = access.written(store, data, lane);
            let span = |base: u32| {
                address.wrapping_sub(base) as usize..address.wrapping_sub(base) as usize + bytes as usize
            };
            if span(base).end > memory.len() {
                (base, memory) = around(self.memory, address);
            }
            let Some(cell) = memory.get_mut(span(base)) else {
                return Err(Halt::at(self.memory.outside(address.into(), bytes), store.line, lane));
            };
            let (x, w) = (data[0][lane], data[3][lane]);
            match store.kind {
                StoreKind::Words(_) => {
                    cell.as_chunks_mut()
                        .0
                        .iter_mut()
                        .zip(data)
                        .for_each(|(word, row)| *word = row[lane].to_le_bytes());
                }
                StoreKind::MaskOr => {
                    for (byte, place) in cell.iter_mut().zip(address % 4..) {
                        *byte = *byte & !(w >> (8 * place)) as u8 | (x >> (8 * place)) as u8;
                    }
                }
                StoreKind::Atomic(op) => {
                    let (old, [a, b]) =
                        (number(&cell[..4]), if op == Atomic::Compare { [w, x] } else { [x, 0] });
                    cell.copy_from_slice(&op.combine()(old, a, b).to_le_bytes());
                }
            }
        }
        self.observer.store(store, access, data);
        Ok(())
    }
}

/// Runs an LDS operation, and leaves what it returns in `result`.
#[inline(never)]
pub(super) fn lds(
    lds: Lds,
    memory: &mut [u8],
    [addresses, a, b]: [&Row; 3],
    result: &mut Row,
    lanes: u64,
    line: LineNumber,
) -> Result<(), Box<Halt>> {
    #[inline(always)]
    fn each<const N: usize>(
        (memory, addresses, lanes, line): (&mut [u8], &Row, u64, LineNumber),
        mut work: impl FnMut(usize, &mut [u8; N]),
    ) -> Result<(), Box<Halt>> {
        let size = memory.len() as u32;
        for lane in active_lanes(lanes) {
            let address = addresses[lane];
            let overrun = || FaultCause::LdsOverrun { address: address.into(), bytes: N as u32, size };
            let cell = memory.get_mut(address as usize..).and_then(|rest| rest.first_chunk_mut());
            work(lane, cell.ok_or_else(|| Halt::at(overrun(), line, lane))?);
        }
        Ok(())
    }
    let at = (memory, addresses, lanes, line);
    match lds {
        Lds::Read { bytes: 1, signed: true } => {
            each(at, |lane, cell| result[lane] = i8::from_le_bytes(*cell) as u32)
        }
        Lds::Read { bytes: 2, signed: true } => {
            each(at, |lane, cell| result[lane] = i16::from_le_bytes(*cell) as u32)
        }
        Lds::Read { bytes: 1, .. } => each::<1>(at, |lane, cell| result[lane] = number(cell)),
        Lds::Read { bytes: 2, .. } => each::<2>(at, |lane, cell| result[lane] = number(cell)),
        Lds::Read { .. } => each::<4>(at, |lane, cell| result[lane] = number(cell)),
        Lds::Write { bytes: 1 } => each(at, |lane, cell| *cell = [a[lane] as u8]),
        Lds::Write { bytes: 2 } => each(at, |lane, cell| *cell = (a[lane] as u16).to_le_bytes()),
        Lds::Write { .. } => each(at, |lane, cell| *cell = a[lane].to_le_bytes()),
        Lds::Atomic { op, .. } => each(at, |lane, cell| {
            result[lane] = u32::from_le_bytes(*cell);
            *cell = op.combine()(result[lane], a[lane], b[lane]).to_le_bytes();
        }),
    }
}
