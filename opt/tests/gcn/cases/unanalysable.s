; targets: gfx900
; models: llvm measured
    s_cbranch_execz 1                   ; expect: unanalysed a number for its target
    v_mov_b32 v0, 0
    s_endpgm
; unchanged
; --- data among the instructions
    s_cbranch_execz .Ljoin
    .long 0xbf8a0000                    ; expect: unanalysed .long
.Ljoin:
    s_endpgm
; unchanged
; --- a label whose address is taken
    s_getpc_b64 s[4:5]
    s_add_u32 s4, s4, .Linside@rel32@lo+4
    s_cbranch_execz .Ljoin
.Linside:                               ; expect: unanalysed other means
    v_mov_b32 v0, 0
.Ljoin:
    s_endpgm
; unchanged
; --- an offset from the program counter that the assembler will not recompute
    s_getpc_b64 s[4:5]                  ; expect: unanalysed program counter
    s_add_u32 s4, s4, 0x100
    s_cbranch_execz .Ljoin
    v_mov_b32 v0, 0
.Ljoin:
    s_endpgm
; unchanged
; --- LLVM's long branch is understood, and one function's trouble is not another's
first:
    s_cbranch_execz 1                   ; expect: unanalysed
    s_endpgm
second:
    s_cbranch_execz .Ljoin              ; expect: removed
    v_mov_b32 v0, 0
.Ljoin:
    s_getpc_b64 s[4:5]
.Lpost_getpc0:
    s_add_u32 s4, s4, (.Lfar-.Lpost_getpc0)&4294967295
    s_addc_u32 s5, s5, (.Lfar-.Lpost_getpc0)>>32
    s_setpc_b64 s[4:5]
.Lfar:
    s_endpgm
; --- a branch that the tables lack
    s_cbranch_cdbgsys 2                 ; expect: unanalysed may branch anywhere
    s_cbranch_execz .Ljoin
    v_mov_b32 v0, 0
.Ljoin:
    s_endpgm
; unchanged
