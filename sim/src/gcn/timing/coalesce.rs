//! From lanes' addresses to cache lines and LDS bank conflicts.

use super::Costs;
use super::trace::{Touch, Trace};
use crate::gcn::exec::Addresses;
use crate::row::MAX_LANES;

/// More than the dwords of any LDS.
const LDS_DWORDS: usize = 1 << 16;

/// The lanes that are on in a mask, lowest first.
fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % MAX_LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

pub(super) struct Coalescer {
    line_log2: u32,
    banks_log2: u32,
    wave_lanes: u64,
    /// The last pass to have touched each dword of LDS.
    touched: Vec<u32>,
    pass: u32,
}

impl Coalescer {
    pub fn new(costs: &Costs) -> Coalescer {
        Coalescer {
            line_log2: costs.p.line_log2,
            banks_log2: costs.p.lds_banks_log2,
            wave_lanes: costs.target.wave().lanes().into(),
            touched: vec![0; LDS_DWORDS],
            pass: 0,
        }
    }

    /// Records the distinct lines of a global access.
    #[inline]
    pub fn global(&self, trace: &mut Trace, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        let bytes = u64::from(bytes.max(1));
        match addresses {
            Addresses::Uniform(address) => self.span(trace, address, bytes, lanes.count_ones() as u8, false),
            Addresses::Contiguous(base) => {
                let (first, end) = (u64::from(lanes.trailing_zeros()), u64::from(64 - lanes.leading_zeros()));
                self.span(trace, base.wrapping_add(first * bytes), (end - first) * bytes, 1, false);
            }
            Addresses::Scattered(addresses) => self.scattered(trace, addresses, lanes, false),
        }
    }

    /// Records the lines of a scratch access, in which the lanes' dwords are interleaved.
    pub fn scratch(&self, trace: &mut Trace, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        let (row, dwords) = (4 * self.wave_lanes, u64::from(bytes.div_ceil(4).max(1)));
        let offset = |lane: usize| match addresses {
            Addresses::Uniform(offset) => offset,
            Addresses::Contiguous(base) => base.wrapping_add(lane as u64 * u64::from(bytes)),
            Addresses::Scattered(offsets) => offsets[lane],
        };
        if let Addresses::Uniform(offset) = addresses {
            return self.span(trace, offset / 4 * row, dwords * row, 1, true);
        }
        for dword in 0..dwords {
            let placed = |lane| (u64::from(offset(lane) as u32) / 4 + dword) * row + 4 * lane as u64;
            self.scattered(trace, &std::array::from_fn(placed), lanes, true);
        }
    }

    /// The passes over the banks that an LDS access needs. Lanes that read one address share a pass, and
    /// those of an atomic do not.
    #[inline]
    pub fn lds(&mut self, addresses: Addresses<'_>, bytes: u32, lanes: u64, atomic: bool) -> u32 {
        let size_log2 = bytes.next_power_of_two().ilog2().clamp(2, 4);
        // As many lanes are served together as could fill the banks.
        let together = 1 << (self.banks_log2 + 2 - size_log2);
        let batches = (0..64).step_by(together).map(|first| lanes & (u64::MAX >> (64 - together) << first));
        let batches = batches.filter(|&batch| batch != 0);
        match addresses {
            Addresses::Uniform(_) if atomic => lanes.count_ones(),
            Addresses::Uniform(_) | Addresses::Contiguous(_) => batches.count() as u32,
            Addresses::Scattered(addresses) => {
                batches.map(|batch| self.conflicts(addresses, batch, size_log2, together - 1, atomic)).sum()
            }
        }
    }

    #[inline]
    fn conflicts(
        &mut self,
        addresses: &[u64; MAX_LANES],
        lanes: u64,
        size_log2: u32,
        banks: usize,
        atomic: bool,
    ) -> u32 {
        let touched: &mut [u32; LDS_DWORDS] =
            self.touched.as_mut_slice().try_into().expect("its size is fixed");
        self.pass = self.pass.wrapping_add(1);
        let (mut queued, mut most) = ([0u8; 64], 1);
        for lane in each(lanes) {
            let element = (addresses[lane] >> size_log2) as usize % LDS_DWORDS;
            let shared = std::mem::replace(&mut touched[element], self.pass) == self.pass;
            let queue = &mut queued[(element & banks) % 64];
            *queue += u8::from(atomic | !shared);
            most = most.max(*queue);
        }
        most.into()
    }

    #[inline]
    fn span(&self, trace: &mut Trace, address: u64, bytes: u64, collisions: u8, scratch: bool) {
        let first = address >> self.line_log2;
        let count = ((address % (1 << self.line_log2) + bytes - 1) >> self.line_log2) as u8 + 1;
        trace.push_touch(Touch::Lines { first, count, collisions, scratch });
    }

    /// A lane's access is taken to lie in the line of its first byte.
    fn scattered(&self, trace: &mut Trace, addresses: &[u64; MAX_LANES], lanes: u64, scratch: bool) {
        // Each distinct line, with the dwords of it that are touched and the lanes that touch it.
        let (mut lines, mut dwords, mut users) = ([0u64; MAX_LANES], [0u64; MAX_LANES], [0u8; MAX_LANES]);
        let (mut count, mut current) = (0, 0);
        let mut table = [u8::MAX; 256];
        for lane in each(lanes) {
            let line = addresses[lane] >> self.line_log2;
            if count == 0 || line != lines[current % MAX_LANES] {
                let mut place = (line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
                while lines.get(usize::from(table[usize::from(place)])).is_some_and(|&other| other != line) {
                    place = place.wrapping_add(1);
                }
                let entry = &mut table[usize::from(place)];
                let is_new = *entry == u8::MAX;
                current = if is_new { count } else { usize::from(*entry) };
                (*entry, lines[current % MAX_LANES]) = (current as u8, line);
                count += usize::from(is_new);
            }
            dwords[current % MAX_LANES] |= 1 << (addresses[lane] / 4 % 64);
            users[current % MAX_LANES] += 1;
        }
        for index in 0..count {
            let collisions =
                if users[index] == 1 { 1 } else { users[index] - dwords[index].count_ones() as u8 + 1 };
            trace.push_touch(Touch::Lines { first: lines[index], count: 1, collisions, scratch });
        }
    }
}
