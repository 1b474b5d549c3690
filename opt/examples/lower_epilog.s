; A pixel shader part that returns to its epilog from two places. Compute kernels have no epilog.
; targets: gfx1030
; passes: lower-epilog
    .amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
    .text
shade:
    s_cmp_eq_u32 s0, 0
    s_cbranch_scc1 .Ldark
    v_mul_f32 v0, v0, v1
    ; return to shader part epilog
.Ldark:
    v_mov_b32 v0, 0
    ; return to shader part epilog
; gives: v_mul_f32 v0, v0, v1 / s_branch .L* / .Ldark: / v_mov_b32 v0, 0 / .L*
