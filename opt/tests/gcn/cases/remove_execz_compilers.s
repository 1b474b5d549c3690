; targets: gfx1100
; passes: peephole
; models: threshold
; LLVM 19 does not look inside a clause.
    s_cbranch_execz .Ljoin              ; expect: removed
    s_clause 0x1
    global_store_b32 v[0:1], v2, off
    global_store_b32 v[0:1], v2, off offset:4
.Ljoin:
    s_endpgm
; --- LLVM 22 does
; models: llvm
    s_cbranch_execz .Ljoin              ; expect: kept 321
    s_clause 0x1
    global_store_b32 v[0:1], v2, off
    global_store_b32 v[0:1], v2, off offset:4
.Ljoin:
    s_endpgm
; --- padding came after the decision
    s_cbranch_execz .Ljoin              ; expect: removed cost of 10
    v_mov_b32 v0, 0
    s_delay_alu instid0(VALU_DEP_1)
    s_waitcnt_depctr 0xfff
    v_mov_b32 v1, v0
.Ljoin:
    s_endpgm
; --- a branch that was just folded is not judged, and still keeps the skip around it
    s_cbranch_execz .Louter             ; expect: blocked conditional branch
    s_and_b32 vcc_lo, exec_lo, -1
    s_cbranch_vccz .Linner              ; expect: rewritten
    v_mov_b32 v0, 0
.Linner:
    v_mov_b32 v1, 0
.Louter:
    s_endpgm
; gives: s_cbranch_execz .Louter / s_cbranch_execz .Linner
; --- ACO lets a discard's early exit through
; models: aco
    s_cbranch_execz .Ljoin              ; expect: removed
    s_and_not1_b32 s4, s4, exec_lo
    s_cbranch_scc0 .Lexit
.Ljoin:
    s_or_b32 exec_lo, exec_lo, s5
.Lexit:
    s_endpgm
; --- but no other branch
    s_cbranch_execz .Ljoin              ; expect: blocked is a branch
    s_cmp_eq_u32 s4, 0
    s_cbranch_scc0 .Lexit
.Ljoin:
    s_or_b32 exec_lo, exec_lo, s5
.Lexit:
    s_endpgm
