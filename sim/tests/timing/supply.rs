//! Where the traces come from changes no cycle.

use wavetune_sim::{Outcome, RunOptions, TimingOptions};

use crate::{Kernel, looped};

/// Short workgroups, and ones with a barrier whose traces take many chunks.
fn kernels() -> [Kernel; 2] {
    let count = "global_atomic_add v1, v0, s[4:5] | global_load_dword v2, v1, s[4:5] offset:2048 | s_waitcnt vmcnt(0)";
    let long = looped(2500, &format!("{count} | s_barrier"));
    [Kernel::new("gfx900", count).grid(700, 128), Kernel::new("gfx900", &long).grid(50, 128)]
        .map(|kernel| kernel.set("chip.compute_units=2"))
}

#[test]
fn more_threads_change_nothing() {
    let own = "s_lshl_b32 s9, s2, 2 | v_mov_b32 v2, s9";
    let from_earlier = format!(
        "{own} | global_load_dword v3, v2, s[4:5] | s_waitcnt vmcnt(0) | v_add_u32 v3, 1, v3
         | global_store_dword v2, v3, s[4:5] offset:40"
    );
    let past_the_end = format!("{own} | v_lshlrev_b32 v2, 5, v2 | global_store_dword v2, v0, s[4:5]");
    let on_whole_chip = [from_earlier, past_the_end].map(|body| Kernel::new("gfx900", &body).grid(700, 256));
    for kernel in kernels().into_iter().chain(on_whole_chip) {
        let [one, three] = [1, 3].map(|threads| {
            let ((launches, mut memory), mut options) = (kernel.inputs(), RunOptions::default());
            let mut timing = kernel.options();
            (options.threads, timing.annotate) = (threads, true);
            kernel
                .code
                .simulate(&launches, &mut memory, &options, &mut timing)
                .map(|outcome| (outcome, memory))
        });
        assert!(one == three, "{:?}", [one, three].map(|run| run.map(|run| run.0)));
    }
}

#[test]
fn a_tape_gives_the_cycles_of_execution_without_its_results() {
    for kernel in kernels() {
        let warm = |seed, setting| {
            let mut options = kernel.options();
            options.machine.set(setting).unwrap();
            (options.warm, options.annotate, options.seed) = (true, true, seed);
            options
        };
        let run = |options: &mut TimingOptions<'_>| -> (Outcome, bool) {
            let (outcome, memory) = kernel.simulate(options).unwrap();
            (outcome, memory != kernel.inputs().1)
        };
        let mut first = warm(0, "memory.l2.latency=200");
        assert_eq!(kernel.simulate(&mut first).unwrap().1, kernel.simulate(&mut kernel.options()).unwrap().1);
        for (setting, suits) in [("memory.l2.latency=300", true), ("lds.misaligned=0", false)] {
            let mut again = warm(3, setting);
            again.tape = first.tape.clone();
            assert_eq!(run(&mut again), (run(&mut warm(3, setting)).0, !suits), "{setting}");
        }
    }
}
