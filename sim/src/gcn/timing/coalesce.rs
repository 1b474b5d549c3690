//! From lanes' addresses to cache lines and LDS bank conflicts.

use super::Costs;
use super::trace::{Touch, Trace};
use crate::gcn::exec::Addresses;
use crate::row::{MAX_LANES, Row, Simd, active_lanes, flag};

const GOLDEN: u32 = 0x9e37_79b9;
const SLOTS: usize = 1024;
const SHAPES: usize = 128;

/// The distinct numbers among those of one access. A new round empties it at no cost.
struct Seen {
    /// The round above the number.
    slots: Box<[u64; SLOTS]>,
    round: u64,
}

impl Seen {
    #[inline(always)]
    fn clear(&mut self) {
        self.round = self.round.wrapping_add(1 << 32);
        if self.round == 0 {
            (*self.slots, self.round) = ([0; SLOTS], 1 << 32);
        }
    }

    /// The number's slot, and whether it is new.
    #[inline(always)]
    fn insert(&mut self, number: u32) -> (usize, bool) {
        let entry = self.round | u64::from(number);
        let mut slot = (number.wrapping_mul(GOLDEN) >> (32 - SLOTS.ilog2())) as usize;
        // It is taken by another number of this round if only the low word differs.
        while (self.slots[slot] ^ entry).wrapping_sub(1) < u32::MAX.into() {
            slot = (slot + 1) % SLOTS;
        }
        (slot, std::mem::replace(&mut self.slots[slot], entry) != entry)
    }
}

/// The passes of an LDS access, which are the same wherever in LDS its lanes lie in the same way.
struct Shape {
    /// Each active lane's element, counted from the first one's.
    elements: Row,
    lanes: u64,
    size_log2: u32,
    passes: u32,
}

pub(super) struct Coalescer {
    line_log2: u32,
    banks_log2: u32,
    wave_lanes: u32,
    simd: Simd,
    seen: Seen,
    /// Recent shapes, by their hashes.
    shapes: [Option<Box<Shape>>; SHAPES],
}

impl Coalescer {
    pub fn new(costs: &Costs, simd: Simd) -> Coalescer {
        Coalescer {
            line_log2: costs.p.line_log2,
            banks_log2: costs.p.lds_banks_log2,
            wave_lanes: costs.target.wave().lanes(),
            simd,
            seen: Seen { slots: Box::new([0; SLOTS]), round: 0 },
            shapes: [const { None }; SHAPES],
        }
    }

    /// Records the distinct lines of a global access.
    #[inline]
    pub fn global(
        &mut self,
        trace: &mut Trace,
        addresses: Addresses<'_>,
        bytes: u32,
        lanes: u64,
        atomic: bool,
    ) {
        let bytes = u64::from(bytes.max(1));
        match addresses {
            Addresses::Uniform(address) => {
                self.span(trace, address, bytes, if atomic { lanes.count_ones() as u8 } else { 1 }, false)
            }
            Addresses::Contiguous(base) => {
                let (first, end) = (u64::from(lanes.trailing_zeros()), u64::from(64 - lanes.leading_zeros()));
                self.span(trace, base.wrapping_add(first * bytes), (end - first) * bytes, 1, false);
            }
            Addresses::Scattered { base, offsets } if atomic => self.colliding(trace, base, offsets, lanes),
            Addresses::Scattered { base, offsets } => self.scattered(trace, base, offsets, lanes, false),
        }
    }

    /// Records the lines of a scratch access, in which the lanes' dwords are interleaved.
    pub fn scratch(&mut self, trace: &mut Trace, addresses: Addresses<'_>, bytes: u32, lanes: u64) {
        let (row, dwords) = (4 * self.wave_lanes, bytes.div_ceil(4).max(1));
        if let Addresses::Uniform(offset) = addresses {
            return self.span(trace, offset / 4 * u64::from(row), (dwords * row).into(), 1, true);
        }
        for dword in 0..dwords {
            let placed = |lane: usize| {
                let offset = addresses.of_lane(lane, bytes) as u32;
                (offset / 4 + dword).wrapping_mul(row).wrapping_add(4 * lane as u32)
            };
            self.scattered(trace, 0, &Row(std::array::from_fn(placed)), lanes, true);
        }
    }

    /// The passes over the banks that an LDS access needs. Lanes that read one address share a pass, and
    /// those of an atomic do not.
    #[inline]
    pub fn lds(&mut self, addresses: Addresses<'_>, bytes: u32, lanes: u64, atomic: bool) -> u32 {
        let size_log2 = bytes.next_power_of_two().ilog2().clamp(2, 4);
        match addresses {
            Addresses::Uniform(_) if atomic => lanes.count_ones(),
            Addresses::Uniform(_) | Addresses::Contiguous(_) => self.batches(lanes, size_log2).count() as u32,
            Addresses::Scattered { offsets, .. } if atomic => self.conflicts(offsets, lanes, size_log2, true),
            Addresses::Scattered { offsets, .. } => self.simd.run(
                #[inline(always)]
                || self.recalled_conflicts(offsets, lanes, size_log2),
            ),
        }
    }

    /// The sets of lanes that are served together: as many as could fill the banks.
    #[inline(always)]
    fn batches(&self, lanes: u64, size_log2: u32) -> impl Iterator<Item = u64> + use<> {
        let log2 = self.banks_log2 + 2 - size_log2;
        let batch = move |index: u32| lanes & (u64::MAX >> (64 - (1 << log2)) << (index << log2));
        (0..64 >> log2).map(batch).filter(|&batch| batch != 0)
    }

    #[inline(always)]
    fn recalled_conflicts(&mut self, offsets: &Row, lanes: u64, size_log2: u32) -> u32 {
        let origin = offsets[lanes.trailing_zeros() as usize % MAX_LANES] >> size_log2;
        let (mut elements, mut hash) = (Row::ZERO, (lanes ^ lanes >> 29) as u32);
        for lane in 0..MAX_LANES {
            elements[lane] = (offsets[lane] >> size_log2).wrapping_sub(origin) & flag(lanes, lane);
            hash = hash.wrapping_add(elements[lane].wrapping_mul(2 * lane as u32 + 1));
        }
        let index = (hash.wrapping_mul(GOLDEN) >> (32 - SHAPES.ilog2())) as usize;
        if let Some(shape) = &self.shapes[index]
            && (shape.lanes, shape.size_log2) == (lanes, size_log2)
            && shape.elements == elements
        {
            return shape.passes;
        }
        let passes = self.conflicts(offsets, lanes, size_log2, false);
        self.shapes[index] = Some(Box::new(Shape { elements, lanes, size_log2, passes }));
        passes
    }

    #[inline(never)]
    fn conflicts(&mut self, offsets: &Row, lanes: u64, size_log2: u32, atomic: bool) -> u32 {
        let banks = (1 << (self.banks_log2 + 2 - size_log2)) - 1;
        let mut passes = 0;
        for batch in self.batches(lanes, size_log2) {
            self.seen.clear();
            let mut queued = [0u8; 64];
            for lane in active_lanes(batch) {
                let element = offsets[lane] >> size_log2;
                queued[(element & banks) as usize % 64] += u8::from(atomic || self.seen.insert(element).1);
            }
            passes += u32::from(queued.into_iter().fold(0, u8::max));
        }
        passes
    }

    #[inline]
    fn span(&self, trace: &mut Trace, address: u64, bytes: u64, collisions: u8, scratch: bool) {
        let first = address >> self.line_log2;
        let count = ((address % (1 << self.line_log2) + bytes - 1) >> self.line_log2) as u8 + 1;
        trace.push_touch(Touch::Lines { first, count, collisions, scratch });
    }

    /// A lane's access is taken to lie in the line of its first byte.
    fn scattered(&mut self, trace: &mut Trace, base: u64, offsets: &Row, lanes: u64, scratch: bool) {
        let (log2, wide, simd) = (self.line_log2, lanes >> 32 != 0, self.simd);
        let repeats = simd.run(
            #[inline(always)]
            || {
                let mut same = Row::ZERO;
                for lane in 1..MAX_LANES {
                    same[lane] = u32::from((offsets[lane] ^ offsets[lane - 1]) >> log2 == 0).wrapping_neg();
                }
                simd.mask(&same, wide)
            },
        );
        self.seen.clear();
        let (mut lines, mut count) = ([0; MAX_LANES], 0);
        for lane in active_lanes(lanes & !(repeats & lanes << 1)) {
            let line = offsets[lane] >> log2;
            lines[count % MAX_LANES] = line;
            count += usize::from(self.seen.insert(line).1);
        }
        for run in lines[..count].chunk_by(|line, next| line + 1 == *next) {
            let first = (base >> log2) + u64::from(run[0]);
            trace.push_touch(Touch::Lines { first, count: run.len() as u8, collisions: 1, scratch });
        }
    }

    /// Records the lines of an atomic, each with one more collision than it has lanes at a repeated dword.
    fn colliding(&mut self, trace: &mut Trace, base: u64, offsets: &Row, lanes: u64) {
        let (mut lines, mut count) = ([(0, 0u64, 1u8); MAX_LANES], 0);
        let mut index_of = [0u8; SLOTS];
        self.seen.clear();
        for lane in active_lanes(lanes) {
            let line = offsets[lane] >> self.line_log2;
            let (slot, is_new) = self.seen.insert(line);
            if is_new {
                (index_of[slot], lines[count].0) = (count as u8, line);
                count += 1;
            }
            let (_, dwords, collisions) = &mut lines[usize::from(index_of[slot])];
            let dword = 1 << (offsets[lane] / 4 % 64);
            *collisions += u8::from(*dwords & dword != 0);
            *dwords |= dword;
        }
        for &(line, _, collisions) in &lines[..count] {
            let first = (base >> self.line_log2) + u64::from(line);
            trace.push_touch(Touch::Lines { first, count: 1, collisions, scratch: false });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::Machine;

    fn accesses() -> impl Strategy<Value = Vec<(Row, u64)>> {
        let lanes = prop_oneof![Just(u64::MAX), 1..u64::MAX];
        let access = (0..40u32, 1..65u32, 0..64u32, lanes).prop_map(|(stride, period, start, lanes)| {
            (Row(std::array::from_fn(|lane| 4 * (start + lane as u32 % period * stride))), lanes)
        });
        prop::collection::vec(access, 1..40)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn lines_and_passes_are_those_of_plain_sets(accesses in accesses(), host_simd: bool, atomic: bool) {
            let costs = Costs::new(&Machine::for_target("gfx900".parse().unwrap())).unwrap();
            let mut coalescer = Coalescer::new(&costs, Simd::detect(host_simd));
            for (offsets, lanes) in accesses.iter().chain(&accesses) {
                let addresses = Addresses::Scattered { base: 0, offsets };
                let (mut trace, mut lines) = (Trace::default(), Vec::new());
                coalescer.global(&mut trace, addresses, 4, *lanes, atomic);
                while let Some(Touch::Lines { first, count, .. }) = trace.next_touch() {
                    lines.extend(first as u32..first as u32 + u32::from(count));
                }
                lines.sort_unstable();
                let distinct = |lanes, size: u32| BTreeSet::from_iter(active_lanes(lanes).map(|l| offsets[l] / size));
                prop_assert_eq!(lines, Vec::from_iter(distinct(*lanes, 64)));

                let in_bank = |half: u64, bank| distinct(lanes & half, 4).iter().filter(|&dword| dword % 32 == bank).count();
                let passes = [u32::MAX.into(), !0 << 32].map(|half| (0..32).map(|bank| in_bank(half, bank)).max().unwrap());
                prop_assert_eq!(coalescer.lds(addresses, 4, *lanes, false) as usize, passes[0] + passes[1]);
            }
        }
    }
}
