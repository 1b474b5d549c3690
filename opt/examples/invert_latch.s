; A latch laid out just before its header. LLVM's block placement inverts these itself, so they come from
; other compilers and from hand-written code.
; targets: gfx900
; passes: invert-latch,remove-execz
; models: threshold measured
    .amdgcn_target "amdgcn-amd-amdhsa--gfx900"
    .text
count_bits:
    s_mov_b64 s[4:5], 0
    v_mov_b32 v1, 0
    s_branch .Lheader
.Llatch:
    v_cmp_eq_u32 vcc, 0, v0
    s_or_b64 s[4:5], vcc, s[4:5]
    s_andn2_b64 exec, exec, s[4:5]
    s_cbranch_execnz .Lheader           ; expect: rewritten
    s_branch .Lexit
.Lheader:
    v_lshrrev_b32 v0, 1, v0
    v_add_u32 v1, 1, v1
    s_branch .Llatch
.Lexit:
    s_or_b64 exec, exec, s[4:5]
    s_setpc_b64 s[30:31]
; gives: s_cbranch_execz .Lexit / .Lheader:
