; targets: gfx900
; passes: peephole
; models: llvm llvm-pgo
; llc 22 removes a skip over one global store at weights of 72:1, and keeps it at 71:1.
    s_and_saveexec_b64 s[0:1], vcc
    s_cbranch_execz .Ljoin              ; probability 0.9864 ; expect: removed
    global_store_dword v0, v1, s[4:5]
.Ljoin:
    s_endpgm
; ---
    s_and_saveexec_b64 s[0:1], vcc
    s_cbranch_execz .Ljoin              ; probability 0.9861 ; expect: kept
    global_store_dword v0, v1, s[4:5]
.Ljoin:
    s_endpgm
; --- what is no probability is only a comment
    s_and_saveexec_b64 s[0:1], vcc
    s_cbranch_execz .Ljoin              ; probability 99 ; expect: kept
    global_store_dword v0, v1, s[4:5]
.Ljoin:
    s_endpgm
