//! Kernels that interpret their input: state machines, a matcher and a table-driven sort.

use crate::builtin::setup::{Setup, offsets, pixels, value};
use crate::random::Random;

/// The comparators of Batcher's odd-even merge sort, for a power of two.
fn batcher(keys: u32) -> Vec<[u32; 2]> {
    let mut network = Vec::new();
    for run in (0..keys.ilog2()).map(|level| 1u32 << level) {
        for gap in (0..=run.ilog2()).rev().map(|level| 1 << level) {
            let lows = (gap % run..keys - gap).step_by(2 * gap as usize).flat_map(|start| start..start + gap);
            network.extend(
                lows.filter(|low| low / (2 * run) == (low + gap) / (2 * run)).map(|low| [low, low + gap]),
            );
        }
    }
    network
}

pub(super) fn sortnet(s: &mut Setup) {
    const KEYS: u32 = 16;
    let network = batcher(KEYS);
    // A network is not stable, so the keys of a list are made distinct.
    let keys: Vec<u32> =
        (0..s.size * KEYS).map(|index| s.random.below(1 << 24) * KEYS + index % KEYS).collect();
    let argsort = |list: &[u32]| {
        let mut order: Vec<u32> = (0..KEYS).collect();
        order.sort_by_key(|&index| list[index as usize]);
        order
    };
    let order = keys.chunks(KEYS as usize).flat_map(argsort).collect();
    let sizes = [value(network.len() as u32), value(s.size)];
    let buffers =
        [s.input("network", network.into_flattened()), s.input("keys", keys), s.output("order", order)];
    s.launch(&[s.size], &[64], &[&buffers[..], &sizes].concat());
}

fn spell(random: &mut Random, alphabet: &[u8], longest: u32) -> Vec<u8> {
    let length = 1 + random.below(longest);
    random.list(length, |r| r.pick(alphabet))
}

/// A line, and the counts of the tokens that it was written from: words, numbers, strings, and the
/// numbers' sum.
fn line(random: &mut Random) -> (Vec<u8>, [u32; 4]) {
    let (mut text, mut counts) = (Vec::new(), [0; 4]);
    for _ in 0..2 + random.below(6) {
        if !text.is_empty() {
            text.extend(spell(random, b"   ,=(", 2));
        }
        let kind = random.pick(&[0, 0, 0, 1, 1, 2]);
        counts[kind] += 1;
        match kind {
            0 => text.extend([spell(random, b"abenstz", 4), spell(random, b"abenstz09", 3)].concat()),
            1 => {
                let number = random.below(10_000);
                counts[3] += number;
                text.extend(number.to_string().bytes());
            }
            _ => text.extend(
                format!("{:?}", String::from_utf8_lossy(&spell(random, b"some text 1\"", 8))).bytes(),
            ),
        }
    }
    (text, counts)
}

pub(super) fn lexer(s: &mut Setup) {
    let (lines, counts): (Vec<_>, Vec<_>) = s.random.list(s.size, line).into_iter().unzip();
    let (text, first) =
        (s.input("text", lines.concat()), s.input("first_byte", offsets(lines.iter().map(Vec::len))));
    let args = [text, first, s.output("tokens", counts.into_flattened()), value(s.size)];
    s.launch(&[s.size], &[64], &args);
}

/// Appends a closed polygon to a path, and gives its corners.
fn polygon(random: &mut Random, side: u32, path: &mut Vec<i32>) -> Vec<[i32; 2]> {
    let [move_to, line_to, horizontal, vertical, close] = [0, 1, 2, 3, 4];
    let mut at = [(); 2].map(|()| random.below(side) as i32);
    path.extend([move_to, at[0], at[1]]);
    let mut corners = vec![at];
    for _ in 0..5 + random.below(4) {
        let [x, y] = [(); 2].map(|()| random.below(side) as i32);
        let (words, next) = match random.below(4) {
            0 => (vec![horizontal, x], [x, at[1]]),
            1 => (vec![vertical, y], [at[0], y]),
            _ => (vec![line_to, x, y], [x, y]),
        };
        path.extend(words);
        corners.push(next);
        at = next;
    }
    path.push(close);
    corners
}

pub(super) fn pathfill(s: &mut Setup) {
    let side = s.size;
    let mut path = Vec::new();
    let polygons = s.random.list(4, |r| polygon(r, side, &mut path));
    let edges = || polygons.iter().flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)));
    // Each edge that crosses the pixel's row to its right counts with its direction.
    let winding = |(column, row): (u32, u32)| -> i32 {
        let crosses = |&(&[x0, y0], &[x1, y1]): &(&[i32; 2], &[i32; 2])| {
            let run = f64::from((x1 - x0) * (row as i32 - y0)) / f64::from(y1 - y0);
            (y0.min(y1)..y0.max(y1)).contains(&(row as i32)) && run > f64::from(column as i32 - x0)
        };
        edges().filter(crosses).map(|(from, to)| (to[1] - from[1]).signum()).sum()
    };
    let length = value(path.len() as u32);
    let args = [
        s.input("path", path),
        s.output("windings", pixels(side).map(winding).collect()),
        length,
        value(side),
    ];
    s.launch(&[side; 2], &[8, 8], &args);
}

fn matches(pattern: &[u8], name: &[u8]) -> bool {
    match (pattern, name) {
        ([], _) => name.is_empty(),
        ([b'*', rest @ ..], _) => (0..=name.len()).any(|skip| matches(rest, &name[skip..])),
        ([wanted, pattern @ ..], [found, name @ ..]) => {
            [b'?', *found].contains(wanted) && matches(pattern, name)
        }
        (_, []) => false,
    }
}

pub(super) fn glob(s: &mut Setup) {
    const PATTERN: &[u8] = b"s*te?t*.r*";
    let name = |r: &mut Random| {
        let count = 1 + r.below(3);
        let words =
            r.list(count, |r| r.pick(&["test", "text", "term", "set", "main", "util", "io"])).join("_");
        let (folder, extension) =
            (r.pick(&["src", "sim", "sim/src", "doc"]), r.pick(&["rs", "rst", "c", "toml"]));
        format!("{folder}/{words}.{extension}").into_bytes()
    };
    let names = s.random.list(s.size, name);
    let want = names.iter().map(|name| u32::from(matches(PATTERN, name))).collect();
    let first = offsets(names.iter().map(|name| name.len() + 1));
    let names = s.input("names", [names.join(&0), vec![0]].concat());
    let (first, pattern) = (s.input("first_byte", first), s.input("pattern", [PATTERN, &[0]].concat()));
    let args = [names, first, pattern, s.output("matches", want), value(s.size)];
    s.launch(&[s.size], &[64], &args);
}
