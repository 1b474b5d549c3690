//! Annotations, the timeline and noise.

use std::collections::BTreeMap;

use serde_json::Value;
use wavetune_sim::{Limiter, Share, Timing};

use crate::{HEAD_LINES, Kernel, looped};

fn divergent(target: &str) -> Kernel {
    let inner = "global_load_dword v2, v1, s[4:5] | s_waitcnt vmcnt(0) | v_cmp_gt_u32 vcc, 16, v0
        | s_and_saveexec_b64 s[10:11], vcc | s_cbranch_execz .L | v_rcp_f32 v2, v2 | .L: | s_mov_b64 exec, s[10:11] | s_barrier";
    Kernel::new(target, &looped(5, inner)).grid(40, 128).set("chip.compute_units=2")
}

#[test]
fn annotations_count_each_line_and_add_up_to_the_totals() {
    let kernel = divergent("gfx1030-w64");
    let mut options = kernel.options();
    options.annotate = true;
    let outcome = kernel.simulate(&mut options).unwrap().0;
    let timing = outcome.timing.unwrap();
    let guarded = timing.lines.iter().find(|line| line.line.0 == HEAD_LINES + 8).unwrap();
    assert_eq!((guarded.executions, guarded.active_lanes), (40 * 5, 40 * 5 * 16));
    assert_eq!(timing.lanes, Share { part: 80 * 11 * 64 + 200 * 16, whole: (80 * 11 + 200) * 64 });
    assert_eq!(timing.occupancy.limiter, Limiter::Lds);
    let sum = |part: fn(&wavetune_sim::LineTiming) -> u64| timing.lines.iter().map(part).sum::<u64>();
    assert_eq!(sum(|line| line.executions), outcome.instructions);
    assert_eq!(sum(|line| line.issue.0), timing.issue.0);
    assert_eq!(sum(|line| line.stalls.total().0), timing.stalls.total().0);
    assert_eq!((timing.cycles, timing.stalls), (kernel.timing().cycles, kernel.timing().stalls));
    assert_eq!(serde_json::from_str::<Timing>(&serde_json::to_string(&timing).unwrap()).unwrap(), timing);
}

#[test]
fn the_timeline_accounts_for_every_cycle_of_the_chosen_waves() {
    for target in ["gfx900", "gfx1030-w64"] {
        let (kernel, mut json) = (divergent(target), Vec::new());
        let mut options = kernel.options();
        options.timeline = Some(&mut json);
        options.timeline_waves = vec![1..=2, 79..=500];
        let cycles = kernel.simulate(&mut options).unwrap().0.timing.unwrap().cycles;
        let timeline: Value = serde_json::from_slice(&json).unwrap();
        let mut ends = BTreeMap::new();
        for event in timeline["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X") {
            let [wave, start, length] = ["tid", "ts", "dur"].map(|key| event[key].as_u64().unwrap());
            assert_eq!(ends.insert(wave, start + length).unwrap_or(start), start);
        }
        assert!(ends.len() == 3 && ends.values().all(|&end| end <= cycles.0));
    }
}

#[test]
fn a_timeline_that_cannot_be_written_is_an_error() {
    let (kernel, mut full) = (divergent("gfx900"), &mut [0u8; 100][..]);
    let mut options = kernel.options();
    options.timeline = Some(&mut full);
    assert!(kernel.simulate(&mut options).unwrap_err().to_string().contains("timeline"));
}

#[test]
fn a_seed_moves_the_cycles_a_little_and_always_in_the_same_way() {
    let kernel = divergent("gfx900");
    let cycles = |seed| {
        let mut options = kernel.options();
        options.seed = seed;
        kernel.simulate(&mut options).unwrap().0.timing.unwrap().cycles.0
    };
    let all = [0, 1, 2, 3].map(cycles);
    assert_eq!(all, [0, 1, 2, 3].map(cycles));
    assert!(
        all.iter().any(|&c| c != all[0]) && all.iter().all(|c| c.abs_diff(all[0]) < all[0] / 10),
        "{all:?}"
    );
}
