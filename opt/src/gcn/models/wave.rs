//! A clock for the average of the waves at one point, which also follows their loads.

use wavetune_sim::gcn::{Access, Class, Inst};

use super::Hardware;
use super::clock::Clock;

#[derive(Clone)]
pub(super) struct Wave<'h> {
    pub clock: Clock<'h>,
    /// The share of visits with some lane active.
    pub active: f64,
    /// When the latest vector load returns, and the latest scalar or LDS one.
    loads: [f64; 2],
}

impl<'h> Wave<'h> {
    /// One with lanes, and nothing pending.
    pub fn new(hardware: &'h Hardware<'h>) -> Wave<'h> {
        Wave { clock: Clock::new(hardware), active: 1.0, loads: [0.0; 2] }
    }

    pub fn step(&mut self, inst: &Inst, hardware: &Hardware<'_>) {
        if let Some(wait) = inst.wait() {
            let limits = [wait.load, wait.lds.or(wait.scalar)];
            let ready = limits.iter().zip(self.loads).filter_map(|(limit, ready)| limit.and(Some(ready)));
            self.clock.now = ready.fold(self.clock.now, f64::max);
        }
        let mut empty = (self.active < 1.0).then(|| self.clock.clone());
        self.clock.step(inst, true);
        if let Some(empty) = &mut empty {
            empty.step(inst, false);
            self.clock.mix(empty, 1.0 - self.active);
        }
        let latency = || f64::from(hardware.costs.latency(inst, true));
        let (counter, latency) = match inst.class() {
            Class::VectorMemory(Access::Load) | Class::Flat(Access::Load) => (0, self.active * latency()),
            Class::Lds(_) => (1, self.active * latency()),
            Class::ScalarMemory(_) => (1, latency()),
            _ => return,
        };
        self.loads[counter] = self.loads[counter].max(self.clock.now + latency);
    }

    /// Counts time from now.
    pub fn restart(&mut self) {
        self.loads = self.loads.map(|ready| (ready - self.clock.now).max(0.0));
        self.clock.restart();
    }

    pub fn mix(&mut self, other: &Wave<'h>, share: f64) {
        self.clock.mix(&other.clock, share);
        self.active += share * (other.active - self.active);
        self.loads =
            [0, 1].map(|counter| self.loads[counter] + share * (other.loads[counter] - self.loads[counter]));
    }
}
