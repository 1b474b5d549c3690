; targets: gfx900
; passes: peephole
; models: threshold llvm aco measured
; llc does not look into inline assembly.
    ;;#ASMSTART
    s_cbranch_execz .Ljoin              ; expect: blocked inline assembly
    v_mov_b32 v1, 0
.Ljoin:
    s_and_b64 vcc, exec, -1
    ;;#ASMEND
    s_cbranch_vccz .Lon                 ; expect: blocked inline assembly
    ;;#ASMSTART
    s_set_gpr_idx_on s2, gpr_idx(SRC0)
    v_mov_b32 v1, v2
    s_set_gpr_idx_off
    s_set_gpr_idx_on s2, gpr_idx(SRC0)  ; expect: blocked inline assembly
    v_mov_b32 v3, v4
    s_set_gpr_idx_off
    ;;#ASMEND
.Lon:
    s_endpgm
; unchanged
; --- what follows it is the compiler's again
    ;;#ASMSTART
    s_nop 0
    ;;#ASMEND
    s_cbranch_execz .Ljoin              ; expect: removed
    v_mov_b32 v1, 0
.Ljoin:
    s_endpgm
