; Adds 4 to each element of x that is below a limit. One workgroup of 64.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.text
	.globl guard
	.p2align 8
	.type guard,@function
guard:
	.file 1 "guard.cl"
	.loc 1 2 5
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dword s4, s[0:1], 0x8
	v_lshlrev_b32_e32 v0, 2, v0
	s_waitcnt lgkmcnt(0)
	global_load_dword v1, v0, s[2:3]
	s_waitcnt vmcnt(0)
	.loc 1 3 9
	v_cmp_gt_u32_e32 vcc, s4, v1
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .Ljoin
	.loc 1 4 9
	v_add_u32_e32 v1, 1, v1
	v_add_u32_e32 v1, 3, v1
.Ljoin:
	s_or_b64 exec, exec, s[0:1]
	.loc 1 5 5
	global_store_dword v0, v1, s[2:3]
	s_endpgm
	.section .rodata,"a",@progbits
	.p2align 6
	.amdhsa_kernel guard
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_next_free_vgpr 2
		.amdhsa_next_free_sgpr 6
	.end_amdhsa_kernel
