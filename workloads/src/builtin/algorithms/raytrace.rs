//! The ray tracer's scene and its reference, in double precision.

use crate::builtin::setup::{Setup, pixels, value};
use crate::check::Tolerance;

const SPHERES: u32 = 16;
const AMBIENT: f64 = 0.1;
const LIGHT: [f32; 3] = [0.48, -0.6, -0.64];
/// A ray this near to a boundary may fall on either side of it in single precision.
const MARGIN: f64 = 1e-3;

type Vector = [f64; 3];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The vector from a sphere's centre to a point.
fn from_centre(sphere: &[f32; 4], point: Vector) -> Vector {
    [0, 1, 2].map(|axis| point[axis] - f64::from(sphere[axis]))
}

/// Traces one pixel, and notes whether any of its decisions was close.
struct Tracer<'a> {
    spheres: &'a [[f32; 4]],
    close: bool,
}

impl Tracer<'_> {
    fn positive(&mut self, x: f64) -> bool {
        self.close |= x.abs() < MARGIN;
        x > 0.0
    }

    /// The nearer root of |origin + t direction - centre| = radius, if it lies ahead.
    fn entry(&mut self, sphere: usize, origin: Vector, direction: Vector) -> Option<f64> {
        let (offset, radius) =
            (from_centre(&self.spheres[sphere], origin), f64::from(self.spheres[sphere][3]));
        let (a, half_b, c) =
            (dot(direction, direction), dot(offset, direction), dot(offset, offset) - radius * radius);
        let discriminant = half_b * half_b - a * c;
        let t = self.positive(discriminant).then(|| (-half_b - discriminant.sqrt()) / a)?;
        self.positive(t).then_some(t)
    }

    fn shade(&mut self, ray: Vector) -> f64 {
        let all = 0..self.spheres.len();
        let mut hits: Vec<_> = all.clone().filter_map(|s| Some((self.entry(s, [0.0; 3], ray)?, s))).collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some(&(t, hit)) = hits.first() else { return 0.0 };
        self.close |= hits.get(1).is_some_and(|second| second.0 - t < MARGIN);
        let (point, light) = (ray.map(|x| x * t), LIGHT.map(f64::from));
        let diffuse = dot(from_centre(&self.spheres[hit], point), light) / f64::from(self.spheres[hit][3]);
        let lit = diffuse > 0.0 && all.filter(|&s| s != hit).all(|s| self.entry(s, point, light).is_none());
        AMBIENT + if lit { diffuse } else { 0.0 }
    }
}

pub(super) fn raytrace(s: &mut Setup) {
    let side = s.size;
    let spheres = s.random.list(SPHERES, |r| {
        [r.between(-2.0, 2.0), r.between(-2.0, 2.0), r.between(4.0, 7.0), r.between(0.4, 0.9)]
    });
    let step = 1.0 / side as f32;
    let mut image = Vec::new();
    for (column, row) in pixels(side) {
        let [x, y] = [column, row].map(|n| f64::from(step) * f64::from(n) - 0.5);
        let mut tracer = Tracer { spheres: &spheres, close: false };
        image.push(tracer.shade([x, y, 1.0]) as f32);
        s.undecided.extend(tracer.close.then_some(image.len() - 1));
    }
    s.tolerance = Tolerance { relative: 0.0, absolute: 2e-3 };
    let scene = [s.input("spheres", spheres.into_flattened()), s.output("image", image), value(SPHERES)];
    s.launch(&[side; 2], &[8, 8], &[&scene[..], &[value(side), value(step)], &LIGHT.map(value)].concat());
}
