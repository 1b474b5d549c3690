//! Any number of threads gives the result of running the workgroups in order.

use wavetune_sim::{Error, RunOptions};

use crate::{run, text};

const GROUPS: u32 = 600;
const ITEMS: u32 = 64 * GROUPS;

/// Buffer `a` after the body, on 1, 2 and 5 threads. The padding makes the work worth a thread.
fn results(body: &str, words: u32) -> [Result<Vec<u32>, Error>; 3] {
    let text = text(&format!("{}{body}", "s_nop 0 | ".repeat(100)));
    [1, 2, 5].map(|threads| {
        let mut options = RunOptions::default();
        options.threads = threads;
        run(&text, GROUPS, [&vec![0; words as usize], &[0]], &options).map(|(_, [a, _])| a)
    })
}

fn assert_gives(body: &str, want: impl Iterator<Item = u32>) {
    let want: Vec<u32> = want.collect();
    for got in results(body, want.len() as u32) {
        assert!(got.unwrap() == want, "{body}");
    }
}

#[test]
fn independent_groups() {
    assert_gives("global_store_dword v1, v1, s[4:5]", (0..ITEMS).map(|item| 4 * item));
}

#[test]
fn the_last_store_to_one_place_wins() {
    assert_gives("v_mov_b32 v2, 0 | global_store_dword v2, v1, s[4:5]", [4 * (ITEMS - 1)].into_iter());
}

#[test]
fn a_group_reads_what_the_one_before_wrote() {
    let body = "global_load_dword v2, v1, s[4:5] | v_add_u32 v2, 1, v2 | global_store_dword v1, v2, s[4:5] offset:256";
    assert_gives(body, (0..ITEMS + 64).map(|item| item / 64));
}

#[test]
fn a_group_reads_what_it_wrote_itself() {
    let add = "global_load_dword v2, v1, s[4:5] | v_add_u32 v2, 3, v2 | global_store_dword v1, v2, s[4:5]";
    assert_gives(&format!("{add} | {add}"), (0..ITEMS).map(|_| 6));
}

#[test]
fn atomics_take_their_turns_in_order() {
    let ticket = "v_mov_b32 v2, 0 | v_mov_b32 v3, 1 | global_atomic_add v4, v2, v3, s[6:7] glc";
    assert_gives(&format!("{ticket} | global_store_dword v1, v4, s[4:5]"), 0..ITEMS);
    let sum = (0..ITEMS).fold(0, |sum: u32, item| sum.wrapping_add(4 * item));
    assert_gives("v_mov_b32 v2, 0 | global_atomic_add v2, v1, s[4:5]", [sum].into_iter());
    assert_gives("v_mov_b32 v2, 0 | global_atomic_swap v2, v1, s[4:5]", [4 * (ITEMS - 1)].into_iter());
}

#[test]
fn the_first_fault_is_the_one_reported() {
    for result in results("global_store_dword v1, v1, s[4:5]", 64 * 200 + 9) {
        let Err(Error::Fault(fault)) = result else { panic!("no fault") };
        assert_eq!((fault.group[0], fault.lane), (200, Some(9)));
    }
}

#[test]
fn a_group_may_spin_until_the_one_before_has_written() {
    let body = ".L: | global_load_dword v2, v1, s[4:5] | v_cmp_ne_u32 vcc, s2, v2 | s_cbranch_vccnz .L
        v_add_u32 v2, 1, v2 | global_store_dword v1, v2, s[4:5] offset:256";
    let mut options = RunOptions::default();
    (options.threads, options.budget) = (2, Some(10_000));
    let (_, [got, _]) = run(&text(body), 4, [&[0; 320], &[0]], &options).unwrap();
    assert!(got.into_iter().eq((0..320).map(|item| item / 64)));
}
