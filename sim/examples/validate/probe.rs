//! The microbenchmarks. Each is a kernel that goes through the whole simulator, read from its timeline.

use serde_json::Value;
use wavetune_sim::{Argument, Code, Generation, Launch, Machine, Memory, RunOptions, Target, TimingOptions};

use crate::Result;

/// A way to measure one figure.
///
/// A body's instructions are parted by `|`. It starts on a 64-byte boundary, with a buffer's address in
/// `s[4:5]`, four times the lane's number in `v1`, and SCC clear. The figure runs from the issue of the
/// instruction marked `A:` to that of the one marked `B:`. `PAD n` is that many dwords that do nothing.
pub enum Probe {
    /// One wave, with its code in the cache.
    Warm(&'static str),
    /// Four waves of one workgroup, with their code in the cache.
    Together(&'static str),
    /// One wave, with every cache empty.
    Cold(&'static str),
    /// From the launch to the first instruction.
    Launch,
    /// The stall in 256 bytes of straight-line code that has never run.
    ColdCode,
    /// Dependent loads from the start of this many KiB that have just been read; with 0, from unread memory.
    Chase(u32),
    /// The GB/s at which a full chip reads, at this clock in MHz.
    Stream(u64),
}

impl Probe {
    pub fn run(&self, machine: &Machine) -> Result<u64> {
        let lanes = machine.target().wave().lanes();
        match *self {
            Probe::Warm(body) => Kernel::new(machine, body, 4096).gap(lanes, 2),
            Probe::Together(body) => Kernel::new(machine, body, 4096).gap(4 * lanes, 2),
            Probe::Cold(body) => Kernel::new(machine, body, 4096).gap(lanes, 1),
            Probe::Launch => Ok(Kernel::new(machine, "", 4).issues(lanes, 1)?[0].1),
            Probe::ColdCode => {
                let kernel = Kernel::new(machine, "A: s_nop 0 | PAD 255 | B: s_nop 0", 4);
                Ok((kernel.gap(lanes, 1)? - kernel.gap(lanes, 2)?) / 4)
            }
            Probe::Chase(kib) => {
                Kernel::new(machine, &chase(kib, lanes), (kib as usize + 128) << 10).gap(lanes, 1)
            }
            Probe::Stream(mhz) => {
                const BYTES: u64 = 16 << 20;
                // The difference of two sizes leaves out the time that the first load takes.
                Ok(BYTES * mhz / (stream(machine, 2 * BYTES)? - stream(machine, BYTES)?) / 1000)
            }
        }
    }
}

/// Reads `kib` with a lane on every 64 bytes, and then follows a chain through lines 256 bytes apart.
fn chase(kib: u32, lanes: u32) -> String {
    let (step, start) = (64 * lanes, if kib == 0 { 65536 } else { 0 });
    format!(
        "v_lshlrev_b32 v2, 6, v0 | s_mov_b32 s8, {} | .Lread: | global_load_dword v3, v2, s[4:5] | WAIT
         | v_or_b32 v4, 0, v2 | v_mad_u32_u24 v2, 64, {}, v4 | s_sub_u32 s8, s8, 1 | s_cbranch_scc0 .Lread
         | v_mov_b32 v2, {start} | s_mov_b32 s8, 14 | .Lchase: | A: global_load_dword v3, v2, s[4:5] | B: WAIT
         | v_mad_u32_u24 v2, 16, 16, v2 | v_or_b32 v2, v3, v2 | s_sub_u32 s8, s8, 1 | s_cbranch_scc0 .Lchase",
        (kib * 1024 / step).max(1) - 1,
        step / 64,
    )
}

fn stream(machine: &Machine, bytes: u64) -> Result<u64> {
    let body = "s_lshl_b32 s8, s2, 12 | v_lshl_add_u32 v2, v0, 4, s8 | global_load_dwordx4 v[4:7], v2, s[4:5] | WAIT";
    let launch = |args| vec![Launch::new("k", &[bytes as u32 / 16], &[256], args)];
    Kernel::new(machine, body, bytes as usize).simulate(launch, &mut TimingOptions::new(machine.clone()))
}

struct Kernel<'m> {
    machine: &'m Machine,
    lines: Vec<String>,
    buffer_bytes: usize,
}

impl<'m> Kernel<'m> {
    fn new(machine: &'m Machine, body: &str, buffer_bytes: usize) -> Self {
        let target = machine.target();
        // The entry's 16 dwords end with time for every result to settle.
        let text = format!(
            ".amdgcn_target \"amdgcn-amd-amdhsa--{target}\" | .text | .p2align 8 | k: | s_load_dwordx2 s[4:5], s[0:1], 0x0
             | v_lshlrev_b32 v1, 2, v0 | s_mov_b32 m0, -1 | s_cmp_eq_u32 0, 1 | s_mov_b32 s8, 0 | SWAIT | PAD 6 | s_nop 15 | s_nop 15
             | s_nop 15 | {body} | s_endpgm | .rodata | .p2align 6 | .amdhsa_kernel k | .amdhsa_user_sgpr_kernarg_segment_ptr 1
             | .amdhsa_kernarg_size 8 | .amdhsa_group_segment_fixed_size 4096 | .amdhsa_next_free_vgpr 24
             | .amdhsa_next_free_sgpr 16 | {} | .end_amdhsa_kernel",
            match target.cdna() {
                2.. => ".amdhsa_accum_offset 24",
                _ if target.is_rdna() => ".amdhsa_wavefront_size32 1",
                _ => "",
            }
        );
        let expand = |line: &str| match line.trim().strip_prefix("PAD ").and_then(|n| n.parse().ok()) {
            Some(count) => vec!["s_nop 0".to_owned(); count],
            None => vec![spell(line.trim(), target)],
        };
        Kernel { machine, lines: text.split('|').flat_map(expand).collect(), buffer_bytes }
    }

    /// From the last issue of A to the last issue of B, in the first wave of the last launch.
    fn gap(&self, items: u32, launches: u32) -> Result<u64> {
        let issues = self.issues(items, launches)?;
        let last = |mark: &str| {
            let issue = issues.iter().rfind(|(line, _)| self.lines[line - 1].starts_with(mark));
            issue.map(|issue| issue.1).ok_or(format!("the instruction marked {mark} never ran"))
        };
        Ok(last("B:")? - last("A:")?)
    }

    /// The line and cycle of each issue of the first wave of the last launch.
    fn issues(&self, items: u32, launches: u32) -> Result<Vec<(usize, u64)>> {
        let mut json = Vec::new();
        let mut options = TimingOptions::new(self.machine.clone());
        let wave = u64::from((launches - 1) * items / self.machine.target().wave().lanes());
        options.timeline = Some(&mut json);
        options.timeline_waves = vec![wave..=wave];
        self.simulate(
            |args| vec![Launch::new("k", &[items], &[items], args); launches as usize],
            &mut options,
        )?;
        let timeline: Value = serde_json::from_slice(&json)?;
        let events = timeline["traceEvents"].as_array().ok_or("the timeline has no events")?;
        Ok(events
            .iter()
            .filter_map(|e| Some((e["args"]["line"].as_u64()? as usize, e["ts"].as_u64()?)))
            .collect())
    }

    fn simulate(
        &self,
        launches: impl Fn(Vec<Argument>) -> Vec<Launch>,
        options: &mut TimingOptions<'_>,
    ) -> Result<u64> {
        let unmarked = self.lines.iter().map(|line| line.trim_start_matches("A:").trim_start_matches("B:"));
        let code = Code::parse(&unmarked.collect::<Vec<_>>().join("\n"), None)?;
        let mut memory = Memory::new();
        let launches = launches(vec![Argument::Buffer(memory.add("data", vec![0; self.buffer_bytes])?)]);
        let outcome = code.simulate(&launches, &mut memory, &RunOptions::default(), options)?;
        Ok(outcome.timing.ok_or("the run has no timing")?.cycles.0)
    }
}

/// Puts a line of gfx9 wave64 assembly into a target's own spelling.
fn spell(line: &str, target: Target) -> String {
    const WAITS: &[(&str, &str)] = &[
        ("SWAIT", "s_waitcnt lgkmcnt(0)"),
        ("DWAIT", "s_waitcnt lgkmcnt(0)"),
        ("WAIT", "s_waitcnt vmcnt(0)"),
    ];
    const GFX10: &[(&str, &str)] = &[
        ("_b64 exec, exec", "_b32 exec_lo, exec_lo"),
        ("_b64 exec", "_b32 exec_lo"),
        ("_b64 s[10:11], exec", "_b32 s10, exec_lo"),
        ("s[10:11]", "s10"),
    ];
    const GFX11: &[(&str, &str)] = &[
        ("_dwordx2", "_b64"),
        ("_dwordx4", "_b128"),
        ("_dword", "_b32"),
        ("ds_read", "ds_load"),
        ("ds_write", "ds_store"),
    ];
    const GFX12: &[(&str, &str)] =
        &[("SWAIT", "s_wait_kmcnt 0"), ("DWAIT", "s_wait_dscnt 0"), ("WAIT", "s_wait_loadcnt 0")];
    let tables = [
        (Generation::Gfx12, GFX12),
        (Generation::Gfx11, GFX11),
        (Generation::Gfx10, GFX10),
        (Generation::Gfx8, WAITS),
    ];
    let spellings =
        tables.into_iter().filter(|(since, _)| target.generation() >= *since).flat_map(|(_, table)| table);
    spellings.fold(line.to_owned(), |line, (from, to)| line.replace(from, to))
}
