//! Bandwidth limits.

/// The cycles in a slice of time, and the slices that are kept apart from the window's start on.
const SLICE: u64 = 64;
const SLICES: usize = 32;
const ROOM: u64 = SLICE * Backlog::CYCLE;

/// The work queued at a unit of fixed bandwidth.
///
/// Parts of the chip are simulated one after another over a window of time, so requests arrive out of order.
/// Each takes room in the first slice of time, from its own on, that has any.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Backlog {
    /// The number of the first slice, counted from cycle 0.
    first: u64,
    used: [u32; SLICES],
    /// A bit for each slice that has no room.
    full: u64,
    /// The work queued after the last slice.
    beyond: u64,
}

impl Backlog {
    /// Work is counted in this fraction of a cycle.
    pub const CYCLE: u64 = 1 << 16;

    /// The work of moving some bytes.
    pub fn work(bytes: u32, bytes_per_cycle: u32) -> u64 {
        u64::from(bytes) * Backlog::CYCLE / u64::from(bytes_per_cycle)
    }

    /// Queues work that arrives at `time`, and gives the cycle at which it starts.
    #[inline(always)]
    pub fn start(&mut self, window_start: u64, time: u64, work: u64) -> u64 {
        if window_start / SLICE > self.first {
            self.move_to(window_start / SLICE);
        }
        let own = (time / SLICE).saturating_sub(self.first).min(SLICES as u64);
        let slice = own + u64::from((self.full >> own).trailing_ones());
        let ahead = self.used.get(slice as usize).map_or(self.beyond, |&used| used.into());
        self.pour(slice as usize, work);
        time.max((self.first + slice) * SLICE + ahead / Backlog::CYCLE)
    }

    #[inline(always)]
    fn pour(&mut self, mut slice: usize, mut work: u64) {
        while let Some(used) = self.used.get_mut(slice) {
            work += u64::from(*used);
            *used = work.min(ROOM) as u32;
            let Some(excess) = work.checked_sub(ROOM) else { return };
            self.full |= 1 << slice;
            (slice, work) = (slice + 1, excess);
        }
        self.beyond = self.beyond.saturating_add(work);
    }

    #[inline(never)]
    fn move_to(&mut self, first: u64) {
        let steps = first - std::mem::replace(&mut self.first, first);
        let gone = steps.min(SLICES as u64) as usize;
        self.used.copy_within(gone.., 0);
        self.used[SLICES - gone..].fill(0);
        self.full >>= gone;
        let done = (steps - gone as u64).saturating_mul(ROOM);
        let waiting = std::mem::take(&mut self.beyond).saturating_sub(done);
        self.pour(SLICES - gone, waiting);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_served_from_its_arrival_at_the_full_rate() {
        for (arrival, cycles_each) in [(0, 1), (448, 1), (1472, 3), (64, 100)] {
            let mut backlog = Backlog::default();
            for request in 0..3000 {
                // The window moves on while the queue is long.
                let window_start = request / 1000 * 512;
                let start =
                    backlog.start(window_start, arrival.max(window_start), cycles_each * Backlog::CYCLE);
                assert_eq!(start, arrival + request * cycles_each);
            }
        }
    }

    #[test]
    fn a_later_burst_does_not_hold_up_an_earlier_request_or_outlast_its_work() {
        let mut backlog = Backlog::default();
        backlog.start(0, 1024, 5000 * Backlog::CYCLE);
        assert_eq!(backlog.start(0, 100, Backlog::CYCLE), 100);
        assert_eq!(backlog.start(4096, 4100, Backlog::CYCLE), 6024);
        assert_eq!(backlog.start(10_240, 10_240, Backlog::CYCLE), 10_240);
    }
}
