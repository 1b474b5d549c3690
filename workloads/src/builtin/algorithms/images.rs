//! Kernels over a square of pixels.

use crate::builtin::setup::{Setup, pixels, value};
use crate::check::Tolerance;

pub(super) fn mandelbrot(s: &mut Setup) {
    const LIMIT: u32 = 96;
    let (left, top) = (s.random.between(-2.2, -2.0), s.random.between(-1.5, -1.3));
    let step = s.random.between(2.7, 2.9) / s.size as f32;
    let time = |(column, row): (u32, u32)| {
        let c = (left + step * column as f32, top + step * row as f32);
        let next = |&(x, y): &(f32, f32)| Some((x * x - y * y + c.0, 2.0 * x * y + c.1));
        let orbit = std::iter::successors(Some((0.0, 0.0)), next);
        orbit.take(LIMIT as usize).take_while(|(x, y)| x * x + y * y <= 4.0).count() as u32
    };
    let times = s.output("times", pixels(s.size).map(time).collect());
    s.launch(
        &[s.size; 2],
        &[8, 8],
        &[times, value(s.size), value(left), value(top), value(step), value(LIMIT)],
    );
}

pub(super) fn stencil(s: &mut Setup) {
    const STEPS: usize = 3;
    const RATE: f32 = 0.2;
    let side = s.size;
    let start = s.random.list(side * side, |r| r.between(1.0, 100.0));
    // An insulated border acts as if the cell beyond it were as hot as the cell itself.
    let step = |plate: Vec<f32>, _| {
        let at = |x: u32, y: u32| plate[(y.min(side - 1) * side + x.min(side - 1)) as usize];
        let around = |x: u32, y: u32| {
            at(x.saturating_sub(1), y) + at(x + 1, y) + at(x, y.saturating_sub(1)) + at(x, y + 1)
        };
        pixels(side).map(|(x, y)| (1.0 - 4.0 * RATE) * at(x, y) + RATE * around(x, y)).collect()
    };
    let want = (0..STEPS).fold(start.clone(), step);
    s.tolerance = Tolerance { relative: 1e-5, absolute: 1e-4 };
    let plates = [s.input("plate", start), s.output("result", want)];
    for step in 0..STEPS {
        let args = [plates[step % 2].clone(), plates[1 - step % 2].clone(), value(side), value(RATE)];
        s.launch(&[side; 2], &[16, 16], &args);
    }
}

pub(super) fn peaks(s: &mut Setup) {
    const LEVELS: u32 = 4096;
    let side = s.size;
    let image = s.random.list(side * side, |r| r.below(LEVELS) as i32);
    let floor = ((1.0 - s.knobs.get("density")) * f64::from(LEVELS)) as i32 - 1;
    let at = |x: u32, y: u32| image[(y * side + x) as usize];
    let is_peak = |(x, y): (u32, u32)| {
        let inside = (1..side - 1).contains(&x) && (1..side - 1).contains(&y);
        let rivals = || pixels(3).filter(|&(i, j)| at(x + i - 1, y + j - 1) >= at(x, y)).count();
        u32::from(inside && at(x, y) > floor && rivals() == 1)
    };
    let want: Vec<u32> = pixels(side).map(is_peak).collect();
    let args =
        [s.input("image", image), s.updated("marks", vec![0; want.len()], want), value(side), value(floor)];
    s.launch(&[side; 2], &[16, 16], &args);
}
