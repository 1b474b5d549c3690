//! Memory timing from real addresses.

use wavetune_sim::{Share, Stall, Timing};

use crate::{Kernel, looped};

fn named(shares: &[(String, Share)], name: &str) -> Share {
    shares.iter().find(|share| share.0 == name).unwrap().1
}

fn with_stride(stride: u32, access: &str) -> Timing {
    Kernel::new("gfx900", &format!("v_mul_u32_u24 v2, {stride}, v0 | {access}")).timing()
}

#[test]
fn lanes_coalesce_into_lines() {
    for (stride, lines) in [(0, 1), (4, 4), (8, 8), (64, 64), (256, 64)] {
        let timing =
            with_stride(stride, "global_load_dword v3, v2, s[4:5] | global_load_dword v4, v2, s[4:5]");
        assert_eq!(named(&timing.caches, "vector"), Share { part: lines, whole: 2 * lines }, "{stride}");
    }
    let alternating = "v_and_b32 v2, 0x100, v2 | global_load_dword v3, v2, s[4:5]";
    assert_eq!(named(&with_stride(256, alternating).caches, "vector").whole, 2);
}

#[test]
fn lanes_in_one_bank_take_turns_unless_they_read_one_address() {
    const READ: &str = "ds_read_b32 v3, v2";
    for (stride, access, passes) in [
        (4, READ, 2),
        (8, READ, 4),
        (128, READ, 64),
        (124, READ, 2),
        (0, READ, 2),
        (0, "ds_add_u32 v2, v0", 64),
        (8, "ds_read_b64 v[4:5], v2", 4),
        (8, "ds_read2_b32 v[4:5], v2 offset1:1", 8),
    ] {
        assert_eq!(named(&with_stride(stride, access).units, "LDS").part, passes, "{stride} {access}");
    }
}

#[test]
fn a_wait_leaves_younger_loads_outstanding() {
    let waited = |count| {
        let body = format!(
            "global_load_dword v2, v1, s[4:5] | s_waitcnt vmcnt(0) | global_load_dword v2, v1, s[4:5]
             | global_load_dword v3, v1, s[4:5] offset:2048 | s_waitcnt vmcnt({count}) | s_sleep 127"
        );
        Kernel::new("gfx908", &body).timing().stalls.get(Stall::VectorMemory).0
    };
    // MI100's measured latencies are 134 for a hit and 545 to 635 for DRAM.
    assert!((110..140).contains(&(waited(1) - waited(2))));
    assert!((545..635).contains(&(waited(0) - waited(2))));
}

#[test]
fn an_access_is_not_charged_to_an_earlier_instruction_that_made_none() {
    let timing =
        with_stride(4, "ds_bpermute_b32 v3, v2, v0 | global_load_dword v4, v2, s[4:5] | s_waitcnt vmcnt(0)");
    assert!(timing.stalls.get(Stall::VectorMemory).0 > 500 && timing.stalls.get(Stall::Lds).0 == 0);
}

#[test]
fn rdna_skips_an_empty_access_only_while_no_other_is_in_flight() {
    let waited = |target, before, no_lanes| {
        let body = format!(
            "{before} | {no_lanes} | global_load_dword v3, v1, s[4:5] | s_waitcnt vmcnt(0) | s_sleep 127"
        );
        Kernel::new(target, &body).set("memory.empty_latency=100").timing().stalls.get(Stall::VectorMemory).0
    };
    assert_eq!(waited("gfx1100", "", "s_mov_b32 exec_lo, 0"), 0);
    assert!(waited("gfx1100", "global_store_dword v1, v0, s[4:5]", "s_mov_b32 exec_lo, 0") > 90);
    assert!(waited("gfx900", "", "s_mov_b64 exec, 0") > 90);
}

#[test]
fn stores_have_their_own_counter_from_gfx10() {
    let waited = |target| {
        let body = "global_store_dword v1, v0, s[4:5] | s_waitcnt vmcnt(0) | s_sleep 127";
        Kernel::new(target, body).timing().stalls.get(Stall::VectorMemory).0
    };
    assert!(waited("gfx900") > 200 && waited("gfx1030") == 0);
}

#[test]
fn atomics_at_one_address_take_turns() {
    let cycles = |stride| with_stride(stride, &looped(200, "global_atomic_add v2, v0, s[4:5]")).cycles.0;
    assert!(cycles(0) > 200 * 64 && cycles(4) < 200 * 64);
}

#[test]
fn no_allowed_parameter_value_breaks_a_run() {
    let body =
        "global_load_dword v2, v1, s[4:5] | ds_write_b32 v1, v0 | s_waitcnt vmcnt(0) lgkmcnt(0) | s_barrier
        | v_rcp_f32 v2, v2 | global_atomic_add v1, v0, s[4:5]";
    for target in ["gfx900", "gfx1100"] {
        let mut kernel = Kernel::new(target, &looped(2, body)).grid(3, 128);
        let (machine, expected) = (kernel.machine.clone(), kernel.simulate(&mut kernel.options()).unwrap().1);
        for (parameter, beyond) in machine.parameters().iter().flat_map(|p| [(p.name, "-1"), (p.name, "1e9")])
        {
            kernel.machine = machine.clone();
            let refusal = kernel.machine.set(&format!("{parameter}={beyond}")).unwrap_err().to_string();
            kernel.machine.set(&format!("{parameter}={}", refusal.rsplit(' ').next().unwrap())).unwrap();
            match kernel.simulate(&mut kernel.options()) {
                Ok((_, memory)) => assert!(memory == expected, "{parameter}"),
                Err(error) => assert!(error.to_string().contains("does not fit"), "{parameter}: {error}"),
            }
        }
    }
}

#[test]
fn on_gfx12_an_invalidation_overlaps_no_other_work_of_its_wave() {
    let body = looped(10, "global_inv scope:SCOPE_SE | s_sleep 2 | s_wait_loadcnt 0");
    let cycles = |set: &str| Kernel::new("gfx1200", &body).set(set).timing().cycles.0;
    // The sleep is 128 cycles, and shorter than the invalidation.
    let added = cycles("memory.invalidate_latency=300")
        - cycles("memory.invalidate_latency=300 memory.invalidate_blocks=0");
    assert!((10 * 100..10 * 150).contains(&added), "{added}");
}
