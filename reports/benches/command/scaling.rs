//! Times `opt` and `explain` with a profile on large files, to show that they grow about linearly.

use std::fs;
use std::path::Path;

use crate::seconds;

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

const WORKLOAD: &str = r#"code = "large.s"
launch = [{ kernel = "k0", grid = [256], group = [64], args = [{ u32 = 0 }] }]"#;

/// A file of so many instructions, shared among `kernels`.
fn file(body: &str, instructions: usize, kernels: usize) -> String {
    let copies = instructions / kernels / body.lines().filter(|line| line.starts_with(' ')).count();
    let kernel = |k: usize| {
        let code: String =
            (k * copies..(k + 1) * copies).map(|n| body.replace('#', &n.to_string())).collect();
        format!(
            ".text\nk{k}:{code}\n s_endpgm\n.section .rodata\n.amdhsa_kernel k{k}\n\
             .amdhsa_user_sgpr_kernarg_segment_ptr 1\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 16\n\
             .end_amdhsa_kernel\n"
        )
    };
    (0..kernels).map(kernel).collect()
}

pub fn report(folder: &Path) {
    let time = |runs, args: &str| seconds(folder, runs, &format!("{args} --target gfx900"));
    fs::write(folder.join("large.toml"), WORKLOAD).expect("the folder is writable");
    println!("{:<14} {:>12} {:>8} {:>8}   (seconds)", "file", "instructions", "opt", "explain");
    for (name, body, kernels) in [("branchy", BRANCHY, 1), ("flat", FLAT, 1), ("500 kernels", BRANCHY, 500)] {
        for instructions in [25_000, 50_000, 100_000, 200_000] {
            fs::write(folder.join("large.s"), file(body, instructions, kernels)).expect("it was before");
            time(1, "profile large.toml -o large.json");
            let [opt, explain] =
                ["opt", "explain"].map(|command| time(5, &format!("{command} large.s --profile large.json")));
            println!("{name:<14} {instructions:>12} {opt:>8.3} {explain:>8.3}");
        }
    }
}
