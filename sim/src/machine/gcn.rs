//! The parameters of a GCN, CDNA or RDNA machine. The ranges bound the time and memory that a run takes.

use super::{DELAY, INTERVAL, LATENCY, RATE, SWITCH, UNITS};

super::parameters! {
    /// "From A to B" is from the issue of A to the issue of B in one wave, in cycles.
    GcnParameters, "a GCN or RDNA" {
        compute_units "chip.compute_units" UNITS, "Compute units; an RDNA workgroup processor is two";
        simds "chip.simds" 1..=4, "SIMDs in a compute unit";
        wave_slots "chip.wave_slots" 1..=32, "Waves that a SIMD holds";
        vgprs "chip.vgprs" 64..=4096, "VGPRs in a SIMD, at the processor's default wave width";
        vgpr_granule "chip.vgpr_granule" 1..=64, "VGPRs are allocated in multiples of this";
        sgprs "chip.sgprs" 0..=8192, "SGPRs in a SIMD; 0 if they never limit occupancy";
        barriers "chip.barriers" 1..=128, "Workgroups of several waves that a compute unit holds";
        clock_mhz "chip.clock_mhz" 0..=10_000, "The shader clock; 0 if cycles are not to be given as a time";

        engines "dispatch.engines" 1..=64, "Shader engines, each of which launches waves";
        wave_interval "dispatch.wave_interval" DELAY, "Cycles between the waves that one engine launches";
        group_interval "dispatch.group_interval" DELAY, "The fewest cycles between one engine's workgroups";
        launch_latency "dispatch.latency" LATENCY, "Cycles from a wave's launch to its first fetch";
        launch_ns "dispatch.launch_ns" LATENCY, "Nanoseconds that each launch takes beside its cycles";
        timer_ns "dispatch.timer_ns" LATENCY, "Nanoseconds that a pair of events adds to what it times";

        turn_log2 "issue.turn_log2" 0..=3, "A SIMD issues once in 2 to the power of this many cycles";
        internal_gap "issue.internal_gap" DELAY, "From an issued instruction to a wait, nop, hint or skip";
        skips_empty "issue.skips_empty" SWITCH, "1 if vector instructions with no active lane are skipped";
        barrier "issue.barrier" DELAY, "From the last arrival at a barrier to the next instruction";

        not_taken "branch.not_taken" INTERVAL, "From an untaken branch to the next instruction";
        taken_near "branch.taken_near" INTERVAL, "From a taken branch to a near target";
        taken_far "branch.taken_far" INTERVAL, "From a taken branch to a far target that is in the cache";
        near_bytes "branch.near_bytes" 0..=65_536, "The most bytes between a branch and a near target";
        refill "branch.refill" DELAY, "From the instruction after a branch to one in the next 32-byte block";

        salu_latency "salu.latency" INTERVAL, "From SALU to SALU that reads its result";
        salu_to_vector "salu.to_vector" INTERVAL, "From SALU to VALU or memory that reads it, EXEC included";
        salu_to_branch "salu.to_branch" INTERVAL, "From a SALU write of EXEC, VCC or SCC to a branch on it";
        saveexec "salu.saveexec" INTERVAL, "From s_*_saveexec to any instruction";

        valu_latency "valu.latency" INTERVAL, "From full-rate VALU to VALU that reads its result";
        valu_to_memory "valu.to_memory" INTERVAL, "From full-rate VALU to LDS or memory that reads its result";
        valu_blocks_memory "valu.blocks_memory" SWITCH, "1 if that delay holds for unrelated results too";
        mask_blocks_memory "valu.mask_blocks_memory" SWITCH, "1 if it holds from any write of VCC or an SGPR to vector memory";
        valu_to_salu "valu.to_salu" INTERVAL, "From a VALU write of an SGPR to the next SALU";
        vcc_blocks_salu "valu.vcc_blocks_salu" SWITCH, "1 if a VALU write of VCC delays unrelated SALU too";
        valu_to_branch "valu.to_branch" INTERVAL, "From a VALU write of VCC or EXEC to a branch on it";
        cmpx_to_valu "valu.cmpx_to_valu" INTERVAL, "From v_cmpx to VALU that has active lanes";
        stall_blocks "valu.stall_blocks" SWITCH, "1 if a stall that s_delay_alu misses holds up the SIMD";
        valu_queue "valu.queue" DELAY, "Cycles by which a wave may issue ahead of its stalled or matrix VALU";
        vgpr_banks "valu.banks" 0..=16, "Banks of VGPRs, each of which reads one in a cycle; 0 if none conflict";
        read_ahead "valu.read_ahead" DELAY, "Cycles by which a bank may read an operand early";
        single_pass "valu.single_pass" SWITCH, "1 if wave64 does what VOPD can in one pass";
        wide "valu.wide" INTERVAL, "Cycles for one pass of a 64-bit integer operation";
        multiply "valu.multiply" INTERVAL, "Cycles for one pass of a 32-bit integer multiply";
        convert "valu.convert" INTERVAL, "Cycles for one pass of a conversion";
        fma "valu.fma" INTERVAL, "Cycles for one pass of v_fma_f32";
        trans "valu.trans" INTERVAL, "Cycles for one pass of a transcendental";
        trans_latency "valu.trans_latency" INTERVAL, "From a transcendental to VALU that reads its result";
        trans_unit "valu.trans_unit" SWITCH, "1 if transcendentals have a unit of their own";
        double_add "valu.double_add" INTERVAL, "Cycles for one pass of an f64 add, compare or conversion";
        double_multiply "valu.double_multiply" INTERVAL, "Cycles for one pass of an f64 multiply or fma";
        double_trans "valu.double_trans" INTERVAL, "Cycles for one pass of an f64 transcendental";

        matrix_f16 "matrix.f16_rate" RATE, "Multiply-adds per cycle and SIMD on halves; it scales the cycles of all products of 16 bits or fewer";
        matrix_f32 "matrix.f32_rate" RATE, "Multiply-adds per cycle and SIMD on floats; it scales the cycles of the wider products";
        matrix_unit "matrix.own_unit" SWITCH, "1 if matrix instructions run beside other VALU";

        lds_kib "lds.kib" 1..=1024, "KiB of LDS in a compute unit";
        lds_granule "lds.granule" 4..=4096, "LDS is allocated in multiples of this many bytes";
        lds_shared "lds.shared" SWITCH, "1 if two compute units share one pass a cycle, in workgroup-processor mode";
        lds_misaligned "lds.misaligned" SWITCH, "1 if a wide access off its own alignment takes a pass for each lane";
        lds_banks_log2 "lds.banks_log2" 2..=6, "LDS has 2 to the power of this many banks of 4 bytes";
        lds_load "lds.load_latency" LATENCY, "Cycles from a load's last pass over the banks to its data";
        lds_store "lds.store_latency" LATENCY, "Cycles from a store's last pass over the banks to its end";
        lds_return "lds.return_per_dword" DELAY, "Further cycles for each dword of a load after the first";
        lds_flat "lds.flat_latency" LATENCY, "Further cycles for an access by a flat address";
        lds_issue "lds.issue_per_dword" DELAY, "Issue cycles per dword, a store's address included";

        fetch_kib "fetch.kib" 1..=256, "KiB in an instruction cache";
        fetch_shared_by "fetch.shared_by" UNITS, "Compute units that share an instruction or scalar cache";
        fetch_miss "fetch.miss" LATENCY, "Cycles for a miss at a wave's start or after a far branch";
        fetch_stream "fetch.stream" LATENCY, "Cycles for any other miss of 64 bytes, which is prefetched";
        straddle "fetch.straddle" DELAY, "Cycles lost where a run of 8-byte VALU crosses a 32-byte block within one";

        line_log2 "memory.line_log2" 6..=8, "A data cache line has 2 to the power of this many bytes";
        load_issue "memory.load_issue" DELAY, "The fewest issue cycles of a vector load";
        load_issue_per_dword "memory.load_issue_per_dword" DELAY, "Issue cycles per dword of a vector load";
        store_issue_per_dword "memory.store_issue_per_dword" DELAY, "Issue cycles per dword of a store, plus one";
        operand_read "memory.operand_read" DELAY, "From vector memory to VALU that overwrites its operand";
        empty_latency "memory.empty_latency" LATENCY, "Cycles for an access with no lane that is not skipped";
        atomic "memory.atomic" DELAY, "Cycles of an L2 channel for each colliding lane of an atomic";
        store_latency "memory.store_latency" LATENCY, "Further cycles, beyond L2's latency, to the end of a store";
        invalidate "memory.invalidate" DELAY, "Cycles for which an invalidation takes the vector cache";
        invalidate_latency "memory.invalidate_latency" LATENCY, "From its last such cycle to its end";
        invalidate_blocks "memory.invalidate_blocks" SWITCH, "1 if the wave waits for an invalidation at once";
        write_back "memory.write_back" LATENCY, "From a write-back of L2 to its end";
        queueing "memory.queueing" DELAY, "Percent that full load adds to a latency beyond L2; half the load adds a quarter";
        scalar_kib "memory.scalar.kib" 1..=256, "KiB in a scalar cache";
        scalar_latency "memory.scalar.latency" LATENCY, "From a scalar load that hits to its use";
        scalar_translation "memory.scalar.translation" LATENCY, "Further cycles for a page's first scalar load";
        vector_kib "memory.vector.kib" 1..=256, "KiB in a compute unit's vector cache";
        vector_latency "memory.vector.latency" LATENCY, "From a vector load that hits to its use";
        vector_rate "memory.vector.rate" RATE, "Bytes per cycle between a vector cache and the registers";
        vector_lanes "memory.vector.lanes" 1..=64, "Lanes per cycle, unless each reads the dword of the one before or the next";
        fill_rate "memory.vector.fill_rate" RATE, "Bytes per cycle into a vector cache";
        misses "memory.vector.misses" RATE, "Lines that a vector cache may have on their way";
        in_order "memory.vector.in_order" SWITCH, "1 if a load waits for the earlier ones of its compute unit's other waves";
        vector_translation "memory.vector.translation" LATENCY, "Further cycles for a page's first vector load";
        array_kib "memory.array.kib" 0..=512, "KiB in a shader array's cache (RDNA's L1); 0 if there is none";
        array_shared_by "memory.array.shared_by" UNITS, "Compute units that share it";
        array_latency "memory.array.latency" LATENCY, "From a load that hits there to its use";
        array_rate "memory.array.rate" RATE, "Its bytes per cycle";
        l2_kib "memory.l2.kib" 1..=131_072, "KiB of L2 in the chip";
        l2_parts "memory.l2.parts" 1..=16, "Separate L2 caches, each serving some of the compute units";
        l2_latency "memory.l2.latency" LATENCY, "From a load that hits there to its use";
        l2_rate "memory.l2.rate" RATE, "Bytes per cycle of each part";
        last_mib "memory.last_level.mib" 0..=512, "MiB of last-level cache; 0 if there is none";
        last_latency "memory.last_level.latency" LATENCY, "From a load that hits there to its use";
        last_rate "memory.last_level.rate" RATE, "Its bytes per cycle";
        dram_latency "memory.dram.latency" LATENCY, "From a load that misses every cache to its use";
        dram_rate "memory.dram.rate" RATE, "Bytes per cycle of DRAM";
    }
}

impl GcnParameters {
    /// The cycles between a SIMD's chances to issue.
    pub fn turn(&self) -> u32 {
        1 << self.turn_log2
    }
}
