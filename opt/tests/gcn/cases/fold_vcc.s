; targets: gfx900 gfx1030 gfx1100-w64
; passes: fold-vcc
; models: llvm measured
; run: yes
    v_mov_b32 v2, 1
    s_mov_bW M12, -1
    s_and_bW VCC, M12, EXEC
    s_cbranch_vccz .Lon                 ; expect: rewritten
    v_mov_b32 v1, 0
.Lon:
; gives: v_mov_b32 v2, 1 / s_cbranch_execz .Lon
; ---
    s_andn2_bW VCC, EXEC, 0
    s_cbranch_vccnz .Lon
    v_mov_b32 v1, 0
.Lon:
; gives: s_nop 4 / s_cbranch_execnz .Lon
; --- always taken, so the jump after it goes
    s_and_bW VCC, EXEC, 0
    s_cbranch_vccz .Lon
    s_branch .Lother
.Lother:
    v_mov_b32 v1, 0
.Lon:
; gives: s_nop 4 / s_branch .Lon / .Lother:
; --- never taken
    s_mov_bW M12, -1
    s_andn2_bW VCC, EXEC, M12
    s_cbranch_vccnz .Lon                ; expect: removed
    v_mov_b32 v1, 0
.Lon:
; gives: s_nop 4 / v_mov_b32 v1, 0
; --- s_andn2 does not commute
    s_andn2_bW VCC, -1, EXEC
    s_cbranch_vccnz .Lon                ; expect: blocked
    v_mov_b32 v1, 0
.Lon:
; unchanged
; --- the mask is live, so its move stays
    s_mov_bW M12, -1
    s_and_bW VCC, EXEC, M12
    s_cbranch_vccz .Lon
    v_cndmask_b32 v1, v1, v2, M12
.Lon:
; gives: s_mov_bW M12, -1 / s_cbranch_execz .Lon
; --- VCC is live, so the AND becomes a move
    s_and_bW VCC, EXEC, -1
    s_cbranch_vccz .Lon
    v_cndmask_b32 v1, v1, v2, VCC
.Lon:
; gives: s_mov_bW VCC, EXEC / s_cbranch_execz .Lon
; --- SCC is live, so the AND stays, with the constant folded in
    s_mov_bW M12, -1
    s_and_bW VCC, EXEC, M12
    s_cbranch_vccz .Lon
    s_cselect_b32 s10, 1, 2
.Lon:
; gives: s_nop 4 / s_and_bW VCC, EXEC, -1 / s_cbranch_execz .Lon
; --- EXEC changes in between
    s_and_bW VCC, EXEC, -1
    s_and_saveexec_bW M12, 0
    s_cbranch_vccz .Lon                 ; expect: blocked may change after
    s_mov_b32 s10, 1
.Lon:
    s_or_bW EXEC, EXEC, M12
; --- a compare needs no AND
    v_cmp_gt_u32 VCC, s2, v1
    s_and_bW VCC, EXEC, VCC
    s_cbranch_vccz .Lon
    s_mov_b32 s10, 1
.Lon:
; gives: v_cmp_gt_u32 VCC, s2, v1 / s_cbranch_vccz .Lon
; --- unless its SCC is read, which LLVM forgets
    v_cmp_gt_u32 VCC, s2, v1
    s_and_bW VCC, EXEC, VCC
    s_cselect_b32 s10, 1, 2
    s_cbranch_vccz .Lon                 ; expect: blocked SCC is live
    v_mov_b32 v1, 0
.Lon:
; --- a move of 0 to EXEC: LLVM deletes this branch, which must be taken
    s_mov_bW M12, EXEC
    s_mov_bW EXEC, 0
    s_and_bW VCC, EXEC, EXEC
    s_cbranch_vccz .Lon                 ; expect: rewritten always taken
    s_mov_b32 s10, 1
.Lon:
    s_mov_bW EXEC, M12
; --- and of -1
    s_mov_bW EXEC, -1
    s_and_bW VCC, EXEC, EXEC
    s_cbranch_vccz .Lon                 ; expect: removed
    s_mov_b32 s10, 1
.Lon:
; --- a partial write ends the match
; targets: gfx900
    s_mov_b64 s[12:13], 0
    s_mov_b32 s13, 1
    s_and_b64 vcc, exec, s[12:13]
    s_cbranch_vccz .Lon                 ; expect: blocked not a constant
    s_mov_b32 s10, 1
.Lon:
; --- LLVM looks back over three instructions
; models: llvm
    s_and_b64 vcc, exec, -1
    v_mov_b32 v3, 0
    v_mov_b32 v3, 0
    v_mov_b32 v3, 0
    s_cbranch_vccz .Lon                 ; expect: rewritten
    s_and_b64 vcc, exec, -1
    v_mov_b32 v3, 0
    v_mov_b32 v3, 0
    v_mov_b32 v3, 0
    v_mov_b32 v3, 0
    s_cbranch_vccz .Lon                 ; expect: blocked more than three
.Lon:
