//! Kernels whose loops and addresses follow the data.

use std::collections::VecDeque;

use crate::builtin::setup::{Setup, offsets, value};
use crate::check::Tolerance;
use crate::random::Random;

/// A length from 1 to `longest`, with short ones the most common.
fn skewed(random: &mut Random, longest: u32) -> usize {
    let bound = 1 + random.below(longest);
    1 + random.below(bound) as usize
}

fn row(first: &[u32], index: usize) -> std::ops::Range<usize> {
    first[index] as usize..first[index + 1] as usize
}

pub(super) fn bfs(s: &mut Setup) {
    let count = s.size;
    let first_edge = offsets(s.random.list(count, |r| 1 + skewed(r, 16)));
    let edges = s.random.list(first_edge[count as usize], |r| r.below(count));
    let mut start = vec![-1; count as usize];
    start[0] = 0;
    let mut depths = start.clone();
    let mut queue = VecDeque::from([0]);
    while let Some(vertex) = queue.pop_front() {
        for neighbour in edges[row(&first_edge, vertex)].iter().map(|&v| v as usize) {
            if depths[neighbour] < 0 {
                depths[neighbour] = depths[vertex] + 1;
                queue.push_back(neighbour);
            }
        }
    }
    let deepest = depths.iter().copied().fold(0, i32::max);
    let graph =
        [s.input("first_edge", first_edge), s.input("edges", edges), s.updated("depths", start, depths)];
    // A host learns that the search is over from a last level that finds nothing.
    for level in 0..=deepest {
        s.launch(&[count], &[256], &[&graph[..], &[value(count), value(level)]].concat());
    }
}

pub(super) fn spmv(s: &mut Setup) {
    let rows = s.size;
    let first = offsets(s.random.list(rows, |r| skewed(r, 40) - 1));
    let columns = s.random.list(first[rows as usize], |r| r.below(rows));
    let values = s.random.list(first[rows as usize], |r| r.between(-1.0, 1.0));
    let x = s.random.list(rows, |r| r.between(-1.0, 1.0));
    let product = |entry: usize| f64::from(values[entry]) * f64::from(x[columns[entry] as usize]);
    let y = (0..rows as usize).map(|index| row(&first, index).map(product).sum::<f64>() as f32).collect();
    s.tolerance = Tolerance { relative: 1e-5, absolute: 1e-5 };
    let matrix = [s.input("first_entry", first), s.input("columns", columns), s.input("values", values)];
    let rest = [s.input("x", x), s.output("y", y), value(rows)];
    s.launch(&[rows], &[256], &[matrix, rest].concat());
}

/// Distinct even keys in order, and queries of which a `density` share are among them. The others are odd.
fn keys_and_queries(s: &mut Setup, entries: u32) -> (Vec<u32>, Vec<u32>) {
    let mut last = 0;
    let keys = s.random.list(entries, |r| {
        last += 2 + 2 * r.below(100);
        last
    });
    let density = s.knobs.get("density");
    let queries = s.random.list(s.size, |r| r.pick(&keys) + u32::from(!r.chance(density)));
    (keys, queries)
}

pub(super) fn bsearch(s: &mut Setup) {
    let (table, keys) = keys_and_queries(s, s.size);
    let positions = keys.iter().map(|key| table.binary_search(key).map_or(-1, |at| at as i32)).collect();
    let buffers = [s.input("table", table), s.input("keys", keys), s.output("positions", positions)];
    s.launch(&[s.size], &[256], &[&buffers[..], &[value(s.size), value(s.size)]].concat());
}

pub(super) fn hashprobe(s: &mut Setup) {
    const LOAD: f64 = 0.6;
    let capacity = s.size.next_power_of_two().max(4);
    let (stored, keys) = keys_and_queries(s, (f64::from(capacity) * LOAD) as u32);
    let values = s.random.list(stored.len() as u32, |r| 1 + r.below(1 << 30));
    let mut slots = vec![[0u32; 2]; capacity as usize];
    let mut longest = 0;
    for (&key, &value) in stored.iter().zip(&values) {
        let slot = |probe: u32| (((key.wrapping_mul(0x9e37_79b1) >> 8) + probe) % capacity) as usize;
        let probe = (0..).take_while(|&probe| slots[slot(probe)][0] != 0).count() as u32;
        slots[slot(probe)] = [key, value];
        longest = longest.max(probe);
    }
    let want = keys.iter().map(|key| stored.binary_search(key).map_or(0, |at| values[at])).collect();
    let buffers = [s.input("slots", slots.into_flattened()), s.input("keys", keys), s.output("values", want)];
    s.launch(&[s.size], &[256], &[buffers, [value(capacity - 1), value(longest), value(s.size)]].concat());
}
