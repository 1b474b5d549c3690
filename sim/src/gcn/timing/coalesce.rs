//! From the addresses of an access to the cache lines and LDS passes that a trace holds.

use super::Costs;
use super::trace::{Touch, Trace};
use crate::gcn::exec::Addresses;
use crate::row::{MAX_LANES, Row, Simd};
use crate::timing::Footprints;

#[derive(Clone)]
pub(super) struct Coalescer {
    line_log2: u32,
    wave_lanes: u32,
    splits_misaligned: bool,
    simd: Simd,
    footprints: Footprints,
}

impl Coalescer {
    pub fn new(costs: &Costs, simd: Simd) -> Coalescer {
        let footprints = Footprints::new(costs.p.line_log2, costs.p.lds_banks_log2, MAX_LANES.ilog2(), simd);
        Coalescer {
            line_log2: costs.p.line_log2,
            wave_lanes: costs.target.wave().lanes(),
            splits_misaligned: costs.p.lds_misaligned == 1,
            simd,
            footprints,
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
            Addresses::Scattered { base, offsets } => {
                if bytes <= 4 && self.breaks_a_quad(offsets, lanes, bytes as u32) {
                    trace.mark_scattered();
                }
                self.scattered(trace, base, offsets, lanes, false)
            }
        }
    }

    /// Whether a lane has neither the address of the one before it in its quad, nor the next.
    #[inline]
    fn breaks_a_quad(&self, offsets: &Row, lanes: u64, bytes: u32) -> bool {
        let breaks = self.lanes_where(lanes, |lane| {
            offsets[lane].wrapping_sub(offsets[lane.saturating_sub(1)]) & !bytes != 0
        });
        breaks & lanes << 1 & 0xeeee_eeee_eeee_eeee != 0
    }

    #[inline(always)]
    fn lanes_where(&self, lanes: u64, test: impl Fn(usize) -> bool) -> u64 {
        self.simd.run(
            #[inline(always)]
            || {
                let mut flags = Row::ZERO;
                for lane in 0..MAX_LANES {
                    flags[lane] = u32::from(test(lane)).wrapping_neg();
                }
                self.simd.mask(&flags, lanes >> 32 != 0) & lanes
            },
        )
    }

    #[inline]
    fn is_misaligned(&self, addresses: Addresses<'_>, lanes: u64, size: u32) -> bool {
        match addresses {
            Addresses::Uniform(first) | Addresses::Contiguous(first) => first as u32 & (size - 1) != 0,
            Addresses::Scattered { offsets, .. } => {
                self.lanes_where(lanes, |lane| offsets[lane] & (size - 1) != 0) != 0
            }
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
        if size_log2 > 2 && self.splits_misaligned && self.is_misaligned(addresses, lanes, 1 << size_log2) {
            return lanes.count_ones();
        }
        match addresses {
            Addresses::Uniform(_) if atomic => lanes.count_ones(),
            Addresses::Uniform(_) | Addresses::Contiguous(_) => {
                self.footprints.batches(lanes, size_log2).count() as u32
            }
            Addresses::Scattered { offsets, .. } => self.footprints.passes(offsets, lanes, size_log2, atomic),
        }
    }

    #[inline]
    fn span(&self, trace: &mut Trace, address: u64, bytes: u64, collisions: u8, scratch: bool) {
        let first = address >> self.line_log2;
        let count = ((address % (1 << self.line_log2) + bytes - 1) >> self.line_log2) as u8 + 1;
        trace.push_touch(Touch::Lines { first, count, collisions, scratch });
    }

    fn scattered(&mut self, trace: &mut Trace, base: u64, offsets: &Row, lanes: u64, scratch: bool) {
        self.footprints.lines(offsets, lanes, |line, count| {
            let first = (base >> self.line_log2) + u64::from(line);
            trace.push_touch(Touch::Lines { first, count, collisions: 1, scratch });
        });
    }

    fn colliding(&mut self, trace: &mut Trace, base: u64, offsets: &Row, lanes: u64) {
        self.footprints.colliding(offsets, lanes, |line, collisions| {
            let first = (base >> self.line_log2) + u64::from(line);
            trace.push_touch(Touch::Lines { first, count: 1, collisions, scratch: false });
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::Machine;
    use crate::row::active_lanes;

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
                while let Some(Touch::Lines { first, count, .. }) = trace.next_touch(false) {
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
