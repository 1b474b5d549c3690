//! MFMA and WMMA against a product on the host, with each layout written out as its guide tabulates it.

use half::{bf16, f16};

use crate::wave;

/// A lane, and the first bit in that lane's registers.
type Place = (usize, usize);

struct Shape {
    target: &'static str,
    /// It takes A from `v40`, B from `v50` and C from `v60`, and leaves D there.
    instruction: &'static str,
    size: usize,
    depth: usize,
    input: &'static str,
    output: &'static str,
    /// Of A's row or B's column, and k.
    factor: fn(usize, usize) -> Place,
    /// Of a row and a column.
    sum: fn(usize, usize) -> Place,
}

macro_rules! shapes {
    ($($target:literal $instruction:literal $size:literal $depth:literal $input:ident $output:ident,
        $factor:expr, $sum:expr;)*) => {
        &[$(Shape {
            target: $target, instruction: $instruction, size: $size, depth: $depth,
            input: stringify!($input), output: stringify!($output), factor: $factor, sum: $sum,
        }),*]
    };
}

const SHAPES: &[Shape] = shapes! {
    "gfx90a" "v_mfma_f32_16x16x4f32 v[60:63], v40, v50, v[60:63]" 16 4 f32 f32,
        |i, k| (16 * k + i, 0), |i, j| (i / 4 * 16 + j, i % 4 * 32);
    "gfx942" "v_mfma_f32_32x32x8_f16 v[60:75], v[40:41], v[50:51], v[60:75]" 32 8 f16 f32,
        |i, k| (k / 4 * 32 + i, k % 4 * 16), |i, j| (i / 4 % 2 * 32 + j, (i / 8 * 4 + i % 4) * 32);
    "gfx942" "v_mfma_f32_16x16x16_bf16 v[60:63], v[40:41], v[50:51], v[60:63]" 16 16 bf16 f32,
        |i, k| (k / 4 * 16 + i, k % 4 * 16), |i, j| (i / 4 * 16 + j, i % 4 * 32);
    "gfx942" "v_mfma_i32_16x16x32_i8 v[60:63], v[40:41], v[50:51], v[60:63]" 16 32 i8 i32,
        |i, k| (k / 8 * 16 + i, k % 8 * 8), |i, j| (i / 4 * 16 + j, i % 4 * 32);
    "gfx942" "v_mfma_f64_16x16x4_f64 v[60:67], v[40:41], v[50:51], v[60:67]" 16 4 f64 f64,
        |i, k| (16 * k + i, 0), |i, j| (i % 4 * 16 + j, i / 4 * 64);
    "gfx950" "v_mfma_f32_16x16x32_f16 v[60:63], v[40:43], v[50:53], v[60:63]" 16 32 f16 f32,
        |i, k| (k / 8 * 16 + i, k % 8 * 16), |i, j| (i / 4 * 16 + j, i % 4 * 32);
    "gfx1100" "v_wmma_f32_16x16x16_f16 v[60:67], v[40:47], v[50:57], v[60:67]" 16 16 f16 f32,
        |i, k| (i, k * 16), |i, j| (i % 2 * 16 + j, i / 2 * 32);
    "gfx1100" "v_wmma_f16_16x16x16_f16 v[60:67], v[40:47], v[50:57], v[60:67] op_sel:[0,0,1]" 16 16 f16 f16,
        |i, k| (i, k * 16), |i, j| (i % 2 * 16 + j, i / 2 * 32 + 16);
    "gfx1100" "v_wmma_i32_16x16x16_iu8 v[60:67], v[40:43], v[50:53], v[60:67] neg_lo:[1,1,0]" 16 16 i8 i32,
        |i, k| (i, k * 8), |i, j| (i % 2 * 16 + j, i / 2 * 32);
    "gfx1100-w64" "v_wmma_f32_16x16x16_bf16 v[60:63], v[40:47], v[50:57], v[60:63]" 16 16 bf16 f32,
        |i, k| (i, k * 16), |i, j| (i % 4 * 16 + j, i / 4 * 32);
    "gfx1200" "v_wmma_f32_16x16x16_f16 v[60:67], v[40:43], v[50:53], v[60:67]" 16 16 f16 f32,
        |i, k| (k / 4 % 2 * 16 + i, (k / 8 * 4 + k % 4) * 16), |i, j| (i / 8 * 16 + j, i % 8 * 32);
    "gfx1200" "v_wmma_f16_16x16x16_f16 v[60:63], v[40:43], v[50:53], v[60:63]" 16 16 f16 f16,
        |i, k| (k / 4 % 2 * 16 + i, (k / 8 * 4 + k % 4) * 16), |i, j| (i / 8 * 16 + j, i % 8 * 16);
    "gfx1200-w64" "v_wmma_f32_16x16x16_f16 v[60:63], v[40:41], v[50:51], v[60:63]" 16 16 f16 f32,
        |i, k| (k / 4 * 16 + i, k % 4 * 16), |i, j| ([0, 32, 16, 48][i / 4] + j, i % 4 * 32);
};

/// The registers from `v40` that each lane loads.
const LANE_BYTES: usize = 36 * 4;

fn encode(element: &str, value: i32) -> Vec<u8> {
    match element {
        "i8" => vec![value as u8],
        "i32" => value.to_le_bytes().into(),
        "f16" => f16::from_f32(value as f32).to_le_bytes().into(),
        "bf16" => bf16::from_f32(value as f32).to_le_bytes().into(),
        "f32" => (value as f32).to_le_bytes().into(),
        _ => f64::from(value).to_le_bytes().into(),
    }
}

/// Small whole numbers, so that every order of summing gives the same.
fn entry(matrix: usize, row: usize, column: usize) -> i32 {
    ((matrix * 7919 + row * row * 131 + column * 1009 + row * column * 17) % 101 % 15) as i32 - 7
}

#[test]
fn products_match_the_hosts() {
    let loads = (0..36).map(|n| format!("global_load_dword v{}, v0, s[20:21] offset:{}\n", 40 + n, 4 * n));
    let prologue = format!("v_mul_u32_u24 v0, {LANE_BYTES}, v31\n{}", loads.collect::<String>());
    let names: Vec<_> = (60..76).map(|n| format!("v{n}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    for shape in SHAPES {
        let mut data = vec![0; 64 * LANE_BYTES];
        let mut put = |register: usize, (lane, bit): Place, bytes: Vec<u8>| {
            data[lane * LANE_BYTES + 4 * (register - 40) + bit / 8..][..bytes.len()].copy_from_slice(&bytes);
        };
        let cells = |columns: usize| (0..shape.size).flat_map(move |i| (0..columns).map(move |j| (i, j)));
        // gfx11 wants each factor repeated in every row of 16 lanes.
        let copies = if shape.target.starts_with("gfx11") { 4 } else { 1 };
        for (i, k) in cells(shape.depth) {
            let (lane, bit) = (shape.factor)(i, k);
            for lane in (lane..).step_by(16).take(copies) {
                put(40, (lane, bit), encode(shape.input, entry(0, i, k)));
                put(50, (lane, bit), encode(shape.input, entry(1, k, i)));
            }
        }
        cells(shape.size).for_each(|(i, j)| put(60, (shape.sum)(i, j), encode(shape.output, entry(2, i, j))));

        let body = format!("{prologue}{}", shape.instruction);
        let rows = wave::run(shape.target.parse().unwrap(), &body, &data, &names).unwrap();
        for (i, j) in cells(shape.size) {
            let product: i32 = (0..shape.depth).map(|k| entry(0, i, k) * entry(1, k, j)).sum();
            let (want, (lane, bit)) = (encode(shape.output, product + entry(2, i, j)), (shape.sum)(i, j));
            let got: Vec<_> = rows.iter().flat_map(|row| row[lane].to_le_bytes()).collect();
            assert_eq!(got[bit / 8..][..want.len()], want, "[{i}][{j}] of {}", shape.instruction);
        }
    }
}
