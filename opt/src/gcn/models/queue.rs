//! What a cycle is worth to waves that share a SIMD.
//!
//! A wave's own stalls matter less the more waves there are, since the others issue meanwhile, and its use
//! of an ALU matters more, since it holds them all up. The weights come from a closed queueing model: the
//! resident waves each go round the vector ALU, the scalar ALU and everything else.

use std::ops::{Add, Mul, Sub};

/// A wave's cycles by where it spends them, or a weight for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Time {
    pub stall: f64,
    pub vector: f64,
    pub scalar: f64,
}

impl Time {
    pub fn total(self) -> f64 {
        self.stall + self.vector + self.scalar
    }

    pub fn weighed(self, weights: Time) -> f64 {
        self.stall * weights.stall + self.vector * weights.vector + self.scalar * weights.scalar
    }

    /// What one more cycle of each kind adds to the time of a wave, if so many like it share the SIMD.
    pub fn weights(self, waves: u32) -> Time {
        if self.total() <= 0.0 {
            return Time { stall: 1.0, vector: 1.0, scalar: 1.0 };
        }
        let (step, base) = (self.total() * 1e-4, self.among(waves));
        let slope = |longer: Time| (longer.among(waves) - base) / step;
        Time {
            stall: slope(Time { stall: self.stall + step, ..self }),
            vector: slope(Time { vector: self.vector + step, ..self }),
            scalar: slope(Time { scalar: self.scalar + step, ..self }),
        }
    }

    /// The time with queueing, by mean value analysis.
    fn among(self, waves: u32) -> f64 {
        let (mut queued, mut time) = ([0.0; 2], 0.0);
        for resident in 1..=waves {
            let at_units = [self.vector * (1.0 + queued[0]), self.scalar * (1.0 + queued[1])];
            time = self.stall + at_units[0] + at_units[1];
            queued = at_units.map(|at_unit| f64::from(resident) * at_unit / time);
        }
        time
    }
}

impl Add for Time {
    type Output = Time;

    fn add(self, other: Time) -> Time {
        Time {
            stall: self.stall + other.stall,
            vector: self.vector + other.vector,
            scalar: self.scalar + other.scalar,
        }
    }
}

impl Sub for Time {
    type Output = Time;

    fn sub(self, other: Time) -> Time {
        self + other * -1.0
    }
}

impl Mul<f64> for Time {
    type Output = Time;

    fn mul(self, factor: f64) -> Time {
        Time { stall: self.stall * factor, vector: self.vector * factor, scalar: self.scalar * factor }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(got: Time, want: [f64; 3]) {
        let is_near = [got.stall, got.vector, got.scalar].iter().zip(want).all(|(a, b)| (a - b).abs() < 0.01);
        assert!(is_near, "{got:?} is not {want:?}");
    }

    #[test]
    fn a_lone_wave_pays_for_each_cycle_once() {
        assert_near(Time { stall: 50.0, vector: 30.0, scalar: 20.0 }.weights(1), [1.0, 1.0, 1.0]);
    }

    /// The bottleneck law: with a unit that is never idle, a round of N waves takes N times its demand.
    #[test]
    fn only_the_saturated_unit_counts() {
        assert_near(Time { stall: 10.0, vector: 5.0, scalar: 100.0 }.weights(16), [0.0, 0.0, 16.0]);
        assert_near(Time { stall: 10.0, vector: 100.0, scalar: 5.0 }.weights(16), [0.0, 16.0, 0.0]);
    }
}
