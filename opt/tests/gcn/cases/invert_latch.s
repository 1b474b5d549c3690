; targets: gfx900 gfx1100
; passes: invert-latch
; The target is not the next block.
.Lheader:
    s_andn2_bW EXEC, EXEC, M12
    s_cbranch_execnz .Lheader           ; expect: blocked
    s_branch .Lexit
    s_endpgm
.Lexit:
    s_endpgm
; unchanged
; --- any condition is inverted
    s_cbranch_scc0 .Lnext               ; expect: rewritten
    s_branch .Lexit
.Lnext:
    s_endpgm
.Lexit:
    s_endpgm
; gives: s_cbranch_scc1 .Lexit / .Lnext:
