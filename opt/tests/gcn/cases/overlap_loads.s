; targets: gfx900 gfx942 gfx1030
; passes: overlap-loads
; run: yes
; profile: 64
; Both loads use v4, so the first gets a register that the kernel never names.
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: rewritten
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; gives: global_load_dword v5, v9, s[0:1] / .Ljoin:
; gives: s_waitcnt vmcnt(0) / v_xor_b32 v1, v1, v5
; --- two regions, whose stores to LDS keep their order
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: rewritten
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    ds_write_b32 v9, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    v_cmp_lt_u32 VCC, 9, v0
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Lsecond
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    ds_write_b32 v9, v4
.Lsecond:
    s_or_bW EXEC, EXEC, M12
    ds_read_b32 v1, v9
    s_waitcnt lgkmcnt(0)
; gives: ds_write_b32 v9, v5 / s_mov_b* / s_waitcnt vmcnt(0) / ds_write_b32 v9, v4 / .Lsecond:
; --- an input that is overwritten on the way is copied
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_mad_u32_u24 v1, v4, v2, v1
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    v_mov_b32 v2, 5
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; gives: global_load_dword v6, v9, s[0:1] / v_mov_b32 v5, v2 / .Ljoin:
; --- the lanes that the second load leaves out still need the first one's value
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: kept not free
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    v_cmp_lt_u32 VCC, 9, v0
    s_and_saveexec_bW M12, VCC
    global_load_dword v4, v9, s[0:1] offset:4
    s_or_bW EXEC, EXEC, M12
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; --- the next load's address depends on the tail
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: kept not free
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_and_b32 v9, 0x3f0, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
    v_lshlrev_b32 v9, 4, v0
; --- a store to memory may alias the next load
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: blocked may alias
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    global_store_dword v9, v4, s[0:1] offset:4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; unchanged
; --- nothing crosses a barrier
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    ds_write_b32 v9, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    s_barrier
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; unchanged
; --- or what may be a fence
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    ds_write_b32 v9, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    s_waitcnt lgkmcnt(0)
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; unchanged
; --- or a read of LDS
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    ds_write_b32 v9, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    ds_read_b32 v1, v9
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
    s_waitcnt lgkmcnt(0)
; unchanged
; --- a volatile load keeps its wait
; targets: gfx900 gfx1030
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin
    global_load_dword v4, v9, s[0:1] glc
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; unchanged
; --- a region that waves skip has nothing to overlap
; profile: 0
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Ljoin              ; expect: kept
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
.Ljoin:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v4, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v4
; --- a load within two ifs, whose lanes are kept at both skips
; targets: gfx900 gfx942 gfx1030
; profile: 64
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Louter             ; expect: rewritten
    v_cmp_lt_u32 VCC, 9, v0
    s_and_saveexec_bW M14, VCC
    s_cbranch_execz .Linner
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
.Linner:
    s_or_bW EXEC, EXEC, M14
.Louter:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v5, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v5
; gives: s_mov_b* / s_cbranch_execz .Louter*
; gives: s_mov_b* / s_cbranch_execz .Linner / global_load_dword v4, v9, s[0:1] / .Linner:
; --- the rest of the outer if needs the tail's result
    s_and_saveexec_bW M12, VCC
    s_cbranch_execz .Louter             ; expect: kept not free
    v_cmp_lt_u32 VCC, 9, v0
    s_and_saveexec_bW M14, VCC
    s_cbranch_execz .Linner
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
.Linner:
    s_or_bW EXEC, EXEC, M14
    v_xor_b32 v2, v1, v2
.Louter:
    s_or_bW EXEC, EXEC, M12
    global_load_dword v5, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v5
; unchanged
; --- in straight code, a wait and its users follow the next load
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)                  ; expect: rewritten
    v_xor_b32 v1, v1, v4
    v_or_b32 v6, 4, v9
    global_load_dword v5, v6, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v2, v2, v5
; gives: v_or_b32 v6, 4, v9 / global_load_dword v5, v6, s[0:1] / s_waitcnt vmcnt(1)* / v_xor_b32 v1, v1, v4
; --- unless that load overwrites what they read
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_mad_u32_u24 v1, v4, v2, v1
    global_load_dword v2, v9, s[0:1] offset:4
    s_waitcnt vmcnt(0)
; unchanged
; --- or runs for other lanes
    global_load_dword v4, v9, s[0:1]
    s_waitcnt vmcnt(0)
    v_xor_b32 v1, v1, v4
    s_and_saveexec_bW M12, VCC
    global_load_dword v2, v9, s[0:1] offset:4
    s_or_bW EXEC, EXEC, M12
    s_waitcnt vmcnt(0)
; unchanged
