//! Times `optimize` and `explain` on large kernels, to show that they grow about linearly.

use std::hint::black_box;

use cpu_time::ProcessTime;
use wavetune_opt::{Options, explain, optimize};
use wavetune_sim::{Argument, Code, Error, Launch, Memory, RunOptions};

/// An if-else with a nested if, a uniform flag and a short loop. `#` stands for the copy's number.
const BRANCHY: &str = "
    v_cmp_gt_u32 vcc, 9, v0
    s_and_saveexec_b64 s[4:5], vcc
    s_xor_b64 s[4:5], exec, s[4:5]
    s_cbranch_execz .Lelse#
    v_cmp_gt_u32 vcc, 0, v0
    s_and_saveexec_b64 s[6:7], vcc
    s_cbranch_execz .Linner#
    v_mul_lo_u32 v1, v1, v1
    v_mul_lo_u32 v1, v1, v0
.Linner#:
    s_or_b64 exec, exec, s[6:7]
.Lelse#:
    s_andn2_saveexec_b64 s[4:5], s[4:5]
    s_cbranch_execz .Ljoin#
    v_xor_b32 v1, v1, v0
.Ljoin#:
    s_or_b64 exec, exec, s[4:5]
    s_mov_b64 s[8:9], -1
    s_cmp_eq_u32 s0, #
    s_cbranch_scc1 .Lflow#
    s_mov_b64 s[8:9], 0
.Lflow#:
    s_andn2_b64 vcc, exec, s[8:9]
    s_cbranch_vccnz .Lloop#
    s_mov_b32 s10, 2
.Lloop#:
    s_lshr_b32 s10, s10, 1
    v_add_u32 v1, v1, v0
    s_cbranch_scc1 .Lloop#
    v_xor_b32 v1, 3, v1";

/// Regions whose skips a compiler has removed, all in one block.
const FLAT: &str = "
    v_cmp_gt_u32 vcc, 0, v0
    s_and_saveexec_b64 s[4:5], vcc
    v_mul_lo_u32 v1, v1, v1
    v_mul_lo_u32 v1, v1, v0
    s_or_b64 exec, exec, s[4:5]";

fn kernel(body: &str, instructions: usize) -> String {
    let length = body.lines().filter(|line| line.starts_with(' ')).count();
    let copies: String =
        (0..instructions / length).map(|copy| body.replace('#', &copy.to_string())).collect();
    format!(
        "k:{copies}\n s_endpgm\n.section .rodata\n.amdhsa_kernel k\n.amdhsa_user_sgpr_kernarg_segment_ptr 1\n\
         .amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 16\n.end_amdhsa_kernel\n"
    )
}

fn timed<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<(T, f64), Error> {
    let start = ProcessTime::now();
    let result = black_box(work()?);
    Ok((result, start.elapsed().as_secs_f64()))
}

fn main() -> Result<(), Error> {
    println!(
        "{:<8} {:>12} {:>8} {:>10} {:>9}   (CPU seconds)",
        "kernel", "instructions", "read", "optimize", "explain"
    );
    for (name, body) in [("branchy", BRANCHY), ("flat", FLAT)] {
        for instructions in [25_000, 50_000, 100_000, 200_000] {
            let text = kernel(body, instructions);
            let (code, read) = timed(|| Code::parse(&text, Some("gfx900".parse()?)))?;
            let launches = [Launch::new("k", &[256], &[64], vec![Argument::Value(vec![0; 4])])];
            let profile = code.profile(&launches, &mut Memory::new(), &RunOptions::default())?;
            let mut options = Options::default();
            (options.profile, options.launches) = (Some(&profile), &launches);
            let (_, optimizing) =
                timed(|| optimize(&code, &options).map(|optimized| optimized.code.to_string()))?;
            let (_, explaining) = timed(|| explain(&code, &options))?;
            println!("{name:<8} {instructions:>12} {read:>8.3} {optimizing:>10.3} {explaining:>9.3}");
        }
    }
    Ok(())
}
