; targets: gfx900 gfx1030
; passes: remove-execz
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: removed
    s_mov_b32 s10, 1
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    s_setpc_b64 s[30:31]
    .ident "clang"
; --- unsigned
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked live
    s_mov_b32 s10, 1
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    s_setpc_b64 s[30:31]
; --- a uniform branch that was folded follows no mask
    s_cbranch_execz .Ljoin              ; expect: blocked live
    s_mov_b32 s10, 1
.Ljoin:
    s_setpc_b64 s[30:31]
    .ident "clang"
; --- a scalar load
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked could fault
    s_load_dword s11, s[4:5], 0
.Ljoin:
    s_endpgm
    .ident "clang"
; --- no compiler lets a lane be read with none active
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked live
    v_readfirstlane_b32 s10, v0
.Ljoin:
    s_setpc_b64 s[30:31]
    .ident "clang"
; --- turned off, for a compiler's model too
; safety: strict
; models: measured llvm threshold aco
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked live
    s_mov_b32 s10, 1
.Ljoin:
    s_setpc_b64 s[30:31]
    .ident "clang"
; --- turned on, after v_cmpx
; safety: compiler
; targets: gfx1030
    s_mov_bW M12, EXEC
    v_cmpx_eq_u32 0, v0
    s_cbranch_execz .Ljoin              ; expect: removed
    s_mov_b32 s10, 1
.Ljoin:
    s_setpc_b64 s[30:31]
; --- only a compiler's signature counts
; safety: default
; models: measured
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked live
    s_mov_b32 s10, 1
.Ljoin:
    s_setpc_b64 s[30:31]
    .ident "written by hand"
