//! Kernels that guard stretches of pure arithmetic, where an instruction-count threshold has its say.

use std::f64::consts::FRAC_2_SQRT_PI;

use crate::builtin::setup::{Setup, value};
use crate::check::Tolerance;

/// How many times a work-item goes round its loop, so that a cold instruction cache does not decide the cycles.
const ROUNDS: u32 = 16;

/// Newton's method on the error function's power series. The function is concave, so the steps never overshoot.
fn inverse_erf(x: f64) -> f64 {
    let mut y = 0.0_f64;
    loop {
        let (mut sum, mut term, mut odd) = (0.0, y, 1.0);
        while term > sum * 1e-12 {
            odd += 2.0;
            (sum, term) = (sum + term, term * 2.0 * y * y / odd);
        }
        let step = x.abs() * (y * y).exp() / FRAC_2_SQRT_PI - sum;
        y += step;
        if step < 1e-4 {
            return y.copysign(x);
        }
    }
}

pub(super) fn erfinv(s: &mut Setup) {
    let x = s.random.list(4 * s.size, |r| r.between(-0.9999, 0.9999));
    let want = x.iter().map(|&x| inverse_erf(x.into()) as f32).collect();
    s.tolerance = Tolerance { relative: 1e-5, absolute: 1e-6 };
    let args = [s.input("x", x), s.output("y", want), value(s.size)];
    s.launch(&[s.size.div_ceil(ROUNDS)], &[64], &args);
}

pub(super) fn utf8(s: &mut Setup) {
    /// The first code point and the size of the alphabet of paragraphs in Latin, Cyrillic and Han.
    const SCRIPTS: [(u32, u32); 4] = [(0x61, 26), (0x61, 26), (0x430, 32), (0x4e00, 0x5000)];
    let mut script = SCRIPTS[0];
    let points = s.random.list(4 * s.size, |r| {
        if r.below(1000) == 0 {
            script = r.pick(&SCRIPTS);
        }
        match r.below(1000) {
            0 => 0x1f600 + r.below(80),
            1..150 => b' '.into(),
            _ => script.0 + r.below(script.1),
        }
    });
    let encode = |&point: &u32| {
        let mut bytes = [0; 4];
        char::from_u32(point).expect("no script reaches the surrogates").encode_utf8(&mut bytes);
        u32::from_le_bytes(bytes)
    };
    let want = points.iter().map(encode).collect();
    let args = [s.input("points", points), s.output("words", want), value(s.size)];
    s.launch(&[s.size.div_ceil(ROUNDS)], &[64], &args);
}

const BOX: i32 = 16384;

fn fall([x, y, vx, vy]: [i32; 4]) -> [i32; 4] {
    const PEG: i32 = 2048;
    let mut velocity = [vx, vy - 2];
    let mut at = [x + velocity[0], y + velocity[1]];
    // The floor comes before the walls, and the box has no lid.
    for (axis, far) in [(1, i32::MAX), (0, BOX)] {
        if !(0..=far).contains(&at[axis]) {
            at[axis] = 2 * at[axis].clamp(0, far) - at[axis];
            velocity[axis] = -velocity[axis] * 3 / 4;
            velocity[1 - axis] = velocity[1 - axis] * 7 / 8;
        }
    }
    let normal = at.map(|at| at - BOX / 2);
    let along = |vector: [i32; 2]| vector[0] * normal[0] + vector[1] * normal[1];
    if along(normal) < PEG * PEG && along(velocity) < 0 {
        velocity = [0, 1].map(|axis| velocity[axis] - 2 * (along(velocity) / PEG) * normal[axis] / PEG);
    }
    [at[0], at[1], velocity[0], velocity[1]]
}

pub(super) fn bounce(s: &mut Setup) {
    const STEPS: u32 = 64;
    let start = s.random.list(s.size, |r| {
        [
            r.below(BOX as u32) as i32,
            r.below(BOX as u32) as i32,
            r.below(129) as i32 - 64,
            r.below(129) as i32 - 64,
        ]
    });
    let want = start.iter().flat_map(|&particle| (0..STEPS).fold(particle, |now, _| fall(now))).collect();
    let args = [s.updated("particles", start.into_flattened(), want), value(s.size), value(STEPS)];
    s.launch(&[s.size], &[64], &args);
}
