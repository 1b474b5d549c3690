; targets: gfx900
; passes: merge-gpr-idx
; run: yes
    s_mov_b32 s11, 1
    s_set_gpr_idx_on s11, gpr_idx(SRC0)
    v_mov_b32 v3, v0
    s_set_gpr_idx_off
    s_add_i32 s10, s10, 1
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: rewritten
    v_mov_b32 v1, v1
    s_set_gpr_idx_off
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: rewritten
    v_mov_b32 v2, v2
    s_set_gpr_idx_off
; gives: v_mov_b32 v3, v0 / s_add_i32 s10, s10, 1 / v_mov_b32 v1, v1 / v_mov_b32 v2, v2 / s_set_gpr_idx_off
; --- each objection
    s_mov_b32 s11, 1
    s_set_gpr_idx_on s11, gpr_idx(SRC0)
    s_set_gpr_idx_off
    v_mov_b32 v1, v0
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: blocked indexed too
    s_set_gpr_idx_off
    s_mov_b32 s11, 0
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: blocked writes the index
    s_set_gpr_idx_off
    s_mov_b32 m0, 0
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: blocked M0
    s_set_gpr_idx_off
    s_set_gpr_idx_on s11, gpr_idx(DST)  ; expect: blocked another index or mode
    s_set_gpr_idx_off
; unchanged
; --- 19 instructions may lie between, and 20 may not
    s_mov_b32 s11, 0
    s_set_gpr_idx_on s11, gpr_idx(SRC0)
    s_set_gpr_idx_off
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: rewritten
    s_set_gpr_idx_off
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_add_i32 s10, s10, 1
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: blocked over 19
    s_set_gpr_idx_mode gpr_idx(DST)
    s_set_gpr_idx_on s11, gpr_idx(SRC0) ; expect: blocked uses MODE
    s_set_gpr_idx_off
