; targets: gfx900 gfx1030 gfx1100-w64
; passes: thread-jumps
; run: yes
; Both ways into the flow block decide its branch.
    s_mov_bW M12, -1
    s_cmp_eq_u32 s2, 1
    s_cbranch_scc1 .Lflow               ; expect: rewritten
    v_xor_b32 v1, 1, v1
    s_mov_bW M12, 0                     ; expect: rewritten
.Lflow:
    s_andn2_bW VCC, EXEC, M12
    s_cbranch_vccnz .Ljoin
    v_xor_b32 v1, 2, v1
.Ljoin:
; gives: s_mov_bW M12, 0 / s_branch .Ljoin
; --- the same test twice, with work to copy
    s_cmp_lt_u32 s2, 5
    s_cbranch_scc1 .Lagain
    v_xor_b32 v1, 1, v1                 ; expect: rewritten
.Lagain:
    v_xor_b32 v2, 1, v2
    s_cmp_ge_u32 s2, 5
    s_cbranch_scc1 .Ljoin
    v_xor_b32 v1, 2, v1
.Ljoin:
; gives: v_xor_b32 v1, 1, v1 / v_xor_b32 v2, 1, v2 / s_branch .Ljoin
; --- another test
    s_cmp_lt_u32 s2, 5
    s_cbranch_scc1 .Lagain
    v_xor_b32 v1, 1, v1
.Lagain:
    s_cmp_ge_u32 s2, 20
    s_cbranch_scc1 .Ljoin
    v_xor_b32 v1, 2, v1
.Ljoin:
; unchanged
; --- over the budget
    s_cmp_lt_u32 s2, 5
    s_cbranch_scc1 .Lagain
    v_xor_b32 v1, 1, v1                 ; expect: blocked budget
.Lagain:
    v_xor_b32 v2, 1, v2
    v_xor_b32 v2, 2, v2
    v_xor_b32 v2, 3, v2
    v_xor_b32 v2, 4, v2
    v_xor_b32 v2, 5, v2
    v_xor_b32 v2, 6, v2
    v_xor_b32 v2, 7, v2
    s_cbranch_scc0 .Ljoin
    v_xor_b32 v1, 2, v1
.Ljoin:
; unchanged
; --- a mask that differs between lanes on the other way in
    v_cmp_lt_u32 M12, 9, v0
    s_cmp_eq_u32 s2, 1
    s_cbranch_scc1 .Lflow
    s_mov_bW M12, 0                     ; expect: blocked divergent
.Lflow:
    s_and_bW VCC, EXEC, M12
    s_cbranch_vccz .Ljoin
    v_xor_b32 v1, 2, v1
.Ljoin:
; unchanged
; --- LLVM's rule
; thread-jumps: never
    s_cmp_lt_u32 s2, 5
    s_cbranch_scc1 .Lagain              ; expect: blocked threading is off
    v_xor_b32 v1, 1, v1
.Lagain:
    s_cbranch_scc0 .Ljoin
    v_xor_b32 v1, 2, v1
.Ljoin:
; unchanged
