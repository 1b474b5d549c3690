//! Kernels whose work-items cooperate through LDS.

use wavetune_sim::Argument;

use crate::builtin::setup::{Setup, pixels, value};
use crate::check::Tolerance;

const GROUP: u32 = 256;

pub(super) fn histogram(s: &mut Setup) {
    const LOWEST: i32 = -2048;
    const BIN_WIDTH: i32 = 16;
    const SAMPLES_PER_ITEM: u32 = 8;
    let density = s.knobs.get("density");
    let samples = s.random.list(s.size, |r| {
        let bell = LOWEST + (r.below(2048) + r.below(2048)) as i32;
        if r.chance(density) { bell } else { bell + r.pick(&[-4096, 4096]) }
    });
    let mut counts = vec![0u32; GROUP as usize];
    for sample in samples.iter().filter(|sample| (LOWEST..-LOWEST).contains(sample)) {
        counts[((sample - LOWEST) / BIN_WIDTH) as usize] += 1;
    }
    let (samples, counts) = (s.input("samples", samples), s.updated("counts", vec![0; counts.len()], counts));
    let args = [samples, counts, value(s.size), value(LOWEST), value(BIN_WIDTH.ilog2())];
    s.launch(&[s.size.div_ceil(SAMPLES_PER_ITEM)], &[GROUP], &args);
}

pub(super) fn reduce(s: &mut Setup) {
    let mut values = s.random.list(s.size, |r| r.below(61) as i32 - 30);
    let mut from = s.input("values", values.clone());
    for pass in 1.. {
        let count = values.len() as u32;
        values = values.chunks(GROUP as usize).map(|tile| tile.iter().sum()).collect();
        let name = if values.len() == 1 { "sum".into() } else { format!("sums{pass}") };
        let to = s.output(&name, values.clone());
        s.launch(&[count], &[GROUP], &[from, to.clone(), value(count)]);
        from = to;
        if values.len() == 1 {
            break;
        }
    }
}

pub(super) fn bitonic(s: &mut Setup) {
    let keys = s.random.list(s.size.next_multiple_of(GROUP), |r| r.below(u32::MAX));
    let mut sorted = keys.clone();
    sorted.chunks_mut(GROUP as usize).for_each(<[u32]>::sort_unstable);
    let args = [s.updated("keys", keys, sorted), Argument::Local(4 * GROUP)];
    s.launch(&[s.size], &[GROUP], &args);
}

pub(super) fn matmul(s: &mut Setup) {
    let side = s.size;
    let [a, b] = [(); 2].map(|()| s.random.list(side * side, |r| r.between(-1.0, 1.0)));
    let at = |matrix: &[f32], row: u32, column: u32| f64::from(matrix[(row * side + column) as usize]);
    let dot = |(column, row)| (0..side).map(|k| at(&a, row, k) * at(&b, k, column)).sum::<f64>() as f32;
    let c = pixels(side).map(dot).collect();
    s.tolerance = Tolerance { relative: 1e-5, absolute: 1e-6 * f64::from(side) };
    let args = [s.input("a", a), s.input("b", b), s.output("c", c), value(side)];
    s.launch(&[side; 2], &[16, 16], &args);
}
