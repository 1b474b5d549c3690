; targets: gfx900 gfx942 gfx1030 gfx1030-w64 gfx1100
; passes: remove-execz
; run: yes
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: removed
    v_xor_b32 v1, v1, v2
.Ljoin:
    s_or_bW EXEC, EXEC, M12
; --- a live scalar
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked s10, which is live
    s_mov_b32 s10, 1
.Ljoin:
    s_or_bW EXEC, EXEC, M12
; unchanged
; --- a dead one
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: removed
    s_mov_b32 s11, 1
    v_xor_b32 v1, s11, v1
.Ljoin:
    s_or_bW EXEC, EXEC, M12
; --- a live mask that is merged under EXEC keeps its value
    v_cmp_lt_u32 M14, 9, v0
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: removed
    s_andn2_bW M14, M14, EXEC
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    v_cndmask_b32 v1, v1, v2, M14
; --- a compare clears a live mask even with no lanes
    v_cmp_lt_u32 M14, 9, v0
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked which is live
    v_cmp_lt_u32 M14, 3, v0
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    v_cndmask_b32 v1, v1, v2, M14
; --- SCC
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked scc, which is live
    s_cmp_eq_u32 s10, 7
.Ljoin:
    s_cselect_b32 s10, 1, 2
    s_or_bW EXEC, EXEC, M12
; --- a region that turns lanes back on
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked lanes turned back on
    s_or_saveexec_bW M14, -1
    v_mov_b32 v1, 0
    s_mov_bW EXEC, M14
.Ljoin:
    s_or_bW EXEC, EXEC, M12
; --- a lane write
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked acts whatever
    v_writelane_b32 v1, s10, 3
.Ljoin:
    s_or_bW EXEC, EXEC, M12
; --- a uniform loop may never end with no lanes
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked loop for ever
.Lloop:
    v_lshrrev_b32 v1, 1, v1
    v_cmp_eq_u32 VCC, 0, v1
    s_cbranch_vccz .Lloop
.Ljoin:
    s_or_bW EXEC, EXEC, M12
; --- a scratch access uses flat_scratch without naming it
; targets: gfx900
; run: no
    s_cbranch_execz .Ljoin              ; expect: blocked flat_scratch_lo, which is live
    s_mov_b32 flat_scratch_lo, s4
.Ljoin:
    scratch_store_dword v0, v1, off
    s_endpgm
; --- and a trap handler s[0:1]
    s_cbranch_execz .Ljoin              ; expect: blocked s0, which is live
    s_mov_b32 s0, s4
.Ljoin:
    s_trap 2
    s_endpgm
