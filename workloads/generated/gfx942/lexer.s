; Generated from kernels/lexer.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	lexer
	.globl	lexer
	.p2align	8
	.type	lexer,@function
lexer:
	s_load_dword s3, s[0:1], 0x2c
	s_load_dword s6, s[0:1], 0x18
	s_load_dwordx2 s[4:5], s[0:1], 0x48
	v_mov_b32_e32 v3, 0
	s_waitcnt lgkmcnt(0)
	s_and_b32 s3, s3, 0xffff
	s_mul_i32 s2, s2, s3
	v_add_u32_e32 v2, s2, v0
	v_lshl_add_u64 v[4:5], s[4:5], 0, v[2:3]
	v_cmp_gt_u32_e32 vcc, s6, v4
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_32
	s_load_dwordx4 s[4:7], s[0:1], 0x0
	s_load_dwordx2 s[2:3], s[0:1], 0x10
	v_add_u32_e32 v2, 1, v4
	v_mov_b32_e32 v5, v3
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[0:1], v[2:3], 2, s[6:7]
	v_lshl_add_u64 v[10:11], v[4:5], 2, s[6:7]
	global_load_dword v8, v[0:1], off
	global_load_dword v6, v[10:11], off
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v2, 0
	s_waitcnt vmcnt(0)
	v_cmp_lt_u32_e32 vcc, v6, v8
	s_and_saveexec_b64 s[6:7], vcc
	s_cbranch_execz .LBB0_31
	v_mov_b32_e32 v7, 0
	s_mov_b64 s[8:9], 0
	v_mov_b32_e32 v17, 0
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v14, 0
	v_mov_b32_e32 v3, 0
	s_movk_i32 s26, 0x5c
	s_movk_i32 s27, 0xffd0
	v_mov_b32_e32 v9, 34
	v_mov_b32_e32 v10, 10
	v_mov_b32_e32 v11, 9
	v_mov_b32_e32 v12, 26
	v_mov_b32_e32 v13, 25
	s_branch .LBB0_6
.LBB0_3:
	s_or_b64 exec, exec, s[0:1]
	v_mov_b32_e32 v18, v14
.LBB0_4:
	s_or_b64 exec, exec, s[14:15]
	v_mov_b32_e32 v14, v18
	v_mov_b32_e32 v17, v16
.LBB0_5:
	s_or_b64 exec, exec, s[10:11]
	v_lshl_add_u64 v[6:7], v[6:7], 0, 1
	v_cmp_ge_u32_e32 vcc, v6, v8
	s_or_b64 s[8:9], vcc, s[8:9]
	s_andn2_b64 exec, exec, s[8:9]
	s_cbranch_execz .LBB0_30
.LBB0_6:
	v_lshl_add_u64 v[18:19], s[4:5], 0, v[6:7]
	global_load_ubyte v16, v[18:19], off
	v_cmp_lt_i32_e32 vcc, 2, v17
	s_and_saveexec_b64 s[0:1], vcc
	s_xor_b64 s[0:1], exec, s[0:1]
	s_cbranch_execz .LBB0_10
	v_cmp_gt_i32_e32 vcc, 4, v17
	v_mov_b32_e32 v17, 3
	s_and_saveexec_b64 s[10:11], vcc
	s_cbranch_execz .LBB0_9
	s_waitcnt vmcnt(0)
	v_cmp_eq_u16_sdwa s[12:13], v16, v9 src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_ne_u16_sdwa vcc, v16, s26 src0_sel:BYTE_0 src1_sel:DWORD
	s_nop 0
	v_cndmask_b32_e64 v15, 3, 0, s[12:13]
	v_cndmask_b32_e32 v17, 4, v15, vcc
.LBB0_9:
	s_or_b64 exec, exec, s[10:11]
.LBB0_10:
	s_andn2_saveexec_b64 s[10:11], s[0:1]
	s_cbranch_execz .LBB0_5
	s_waitcnt vmcnt(0)
	v_and_b32_e32 v15, 0xff, v16
	v_subrev_u16_e32 v18, 48, v16
	v_add_u16_e32 v16, 0xff9f, v16
	v_cmp_lt_u16_sdwa s[14:15], v18, v10 src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_gt_u16_sdwa s[0:1], v18, v11 src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_lt_u16_sdwa s[16:17], v16, v12 src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_gt_u16_sdwa s[12:13], v16, v13 src0_sel:BYTE_0 src1_sel:DWORD
	v_cmp_lt_i32_e32 vcc, 1, v17
	s_mov_b64 s[18:19], 0
	s_and_saveexec_b64 s[20:21], vcc
	s_xor_b64 s[20:21], exec, s[20:21]
	s_cbranch_execz .LBB0_17
	s_and_saveexec_b64 s[22:23], s[0:1]
	s_xor_b64 s[22:23], exec, s[22:23]
	s_cbranch_execz .LBB0_14
	s_mov_b64 s[18:19], exec
	v_add_u32_e32 v3, v14, v3
.LBB0_14:
	s_or_saveexec_b64 s[22:23], s[22:23]
	s_xor_b64 exec, exec, s[22:23]
	s_cbranch_execz .LBB0_16
	v_mul_lo_u32 v16, v14, 10
	v_add3_u32 v18, v16, v15, s27
.LBB0_16:
	s_or_b64 exec, exec, s[22:23]
	s_and_b64 s[18:19], s[18:19], exec
.LBB0_17:
	s_or_saveexec_b64 s[20:21], s[20:21]
	v_mov_b32_e32 v16, 2
	s_xor_b64 exec, exec, s[20:21]
	s_cbranch_execz .LBB0_21
	v_cmp_eq_u32_e32 vcc, 1, v17
	s_mov_b64 s[22:23], -1
	s_and_saveexec_b64 s[24:25], vcc
	s_cbranch_execz .LBB0_20
	s_nor_b64 s[14:15], s[16:17], s[14:15]
	s_orn2_b64 s[22:23], s[14:15], exec
.LBB0_20:
	s_or_b64 exec, exec, s[24:25]
	s_andn2_b64 s[14:15], s[18:19], exec
	s_and_b64 s[16:17], s[22:23], exec
	v_mov_b32_e32 v16, 1
	s_or_b64 s[18:19], s[14:15], s[16:17]
	v_mov_b32_e32 v18, v14
.LBB0_21:
	s_or_b64 exec, exec, s[20:21]
	s_and_saveexec_b64 s[14:15], s[18:19]
	s_cbranch_execz .LBB0_4
	s_and_saveexec_b64 s[16:17], s[12:13]
	s_xor_b64 s[12:13], exec, s[16:17]
	s_cbranch_execz .LBB0_28
	s_and_saveexec_b64 s[16:17], s[0:1]
	s_xor_b64 s[16:17], exec, s[16:17]
	s_cbranch_execz .LBB0_25
	v_cmp_eq_u16_e32 vcc, 34, v15
	s_nop 1
	v_addc_co_u32_e64 v2, s[0:1], 0, v2, vcc
	v_cndmask_b32_e64 v16, 0, 3, vcc
.LBB0_25:
	s_andn2_saveexec_b64 s[0:1], s[16:17]
	s_cbranch_execz .LBB0_27
	v_add_u32_e32 v1, 1, v1
	v_subrev_u32_e32 v14, 48, v15
	v_mov_b32_e32 v16, 2
.LBB0_27:
	s_or_b64 exec, exec, s[0:1]
.LBB0_28:
	s_andn2_saveexec_b64 s[0:1], s[12:13]
	s_cbranch_execz .LBB0_3
	v_add_u32_e32 v0, 1, v0
	v_mov_b32_e32 v16, 1
	s_branch .LBB0_3
.LBB0_30:
	s_or_b64 exec, exec, s[8:9]
	v_cmp_eq_u32_e32 vcc, 2, v17
	s_nop 1
	v_cndmask_b32_e32 v6, 0, v14, vcc
	v_add_u32_e32 v3, v6, v3
.LBB0_31:
	s_or_b64 exec, exec, s[6:7]
	v_mov_b32_e32 v6, s2
	v_mov_b32_e32 v7, s3
	v_lshl_add_u64 v[4:5], v[4:5], 4, v[6:7]
	global_store_dwordx4 v[4:5], v[0:3], off
.LBB0_32:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel lexer
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 288
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 20
		.amdhsa_next_free_sgpr 28
		.amdhsa_accum_offset 20
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	lexer, .Lfunc_end0-lexer

	.set lexer.num_vgpr, 20
	.set lexer.num_agpr, 0
	.set lexer.numbered_sgpr, 28
	.set lexer.num_named_barrier, 0
	.set lexer.private_seg_size, 0
	.set lexer.uses_vcc, 1
	.set lexer.uses_flat_scratch, 0
	.set lexer.has_dyn_sized_stack, 0
	.set lexer.has_recursion, 0
	.set lexer.has_indirect_call, 0
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .is_const:       true
        .offset:         0
        .size:           8
        .type_name:      'uchar*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_const:       true
        .offset:         8
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .type_name:      'uint4*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .value_kind:     hidden_block_count_x
      - .offset:         36
        .size:           4
        .value_kind:     hidden_block_count_y
      - .offset:         40
        .size:           4
        .value_kind:     hidden_block_count_z
      - .offset:         44
        .size:           2
        .value_kind:     hidden_group_size_x
      - .offset:         46
        .size:           2
        .value_kind:     hidden_group_size_y
      - .offset:         48
        .size:           2
        .value_kind:     hidden_group_size_z
      - .offset:         50
        .size:           2
        .value_kind:     hidden_remainder_x
      - .offset:         52
        .size:           2
        .value_kind:     hidden_remainder_y
      - .offset:         54
        .size:           2
        .value_kind:     hidden_remainder_z
      - .offset:         72
        .size:           8
        .value_kind:     hidden_global_offset_x
      - .offset:         80
        .size:           8
        .value_kind:     hidden_global_offset_y
      - .offset:         88
        .size:           8
        .value_kind:     hidden_global_offset_z
      - .offset:         96
        .size:           2
        .value_kind:     hidden_grid_dims
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 288
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           lexer
    .private_segment_fixed_size: 0
    .sgpr_count:     34
    .sgpr_spill_count: 0
    .symbol:         lexer.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     20
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
