; targets: gfx900 gfx1030
; passes: lower-epilog
; A return at the end needs nothing.
    v_mov_b32 v0, 0
    ; return to shader part epilog
; unchanged
; --- a jump to the next block
    s_branch .Lnext                     ; expect: removed
.Lnext:
    s_endpgm
; --- a kernel that preloads its arguments is entered 256 bytes in
; targets: gfx942
kernel:
    s_load_dwordx2 s[2:3], s[0:1], 0
    s_waitcnt lgkmcnt(0)
    s_branch .Lentry
    .p2align 8
.Lentry:
    s_branch .Lnext                     ; expect: removed
.Lnext:
    s_endpgm
; gives: s_branch .Lentry / .p2align 8 / .Lentry: / .Lnext:
; --- also with debug information
kernel:
    s_branch .Lentry
    .loc 0 0 0
.Ltmp1:
    .p2align 8
.Lentry:
    s_branch .Lnext                     ; expect: removed
.Lnext:
    s_endpgm
; gives: s_branch .Lentry / .loc 0 0 0 / .Ltmp1: / .p2align 8 / .Lentry: / .Lnext:
