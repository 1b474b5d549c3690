//! A workgroup's barrier.

#[derive(Clone, Debug, Default)]
pub(super) struct Barrier {
    /// The waves that have not ended.
    pub live: u32,
    /// How many times it has opened.
    pub round: u32,
    /// When its waves could go on after it last opened.
    pub opened: u64,
    latency: u64,
    arrived: u32,
    /// When a wave last arrived or ended.
    pub last_arrival: u64,
}

impl Barrier {
    pub fn new(waves: u32, latency: u32) -> Barrier {
        Barrier { live: waves, latency: latency.into(), ..Barrier::default() }
    }

    pub fn arrive(&mut self, time: u64) {
        self.arrived += 1;
        self.open_if_full(time);
    }

    /// A wave that has ended is no longer waited for.
    pub fn leave(&mut self, time: u64) {
        self.live -= 1;
        self.open_if_full(time);
    }

    fn open_if_full(&mut self, time: u64) {
        self.last_arrival = self.last_arrival.max(time);
        if self.arrived >= self.live.max(1) {
            (self.arrived, self.round) = (0, self.round.wrapping_add(1));
            self.opened = self.last_arrival + self.latency;
        }
    }
}
