; Generated from kernels/glob.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	glob
	.globl	glob
	.p2align	8
	.type	glob,@function
glob:
	s_load_dword s3, s[0:1], 0x34
	s_load_dword s6, s[0:1], 0x20
	s_load_dwordx2 s[4:5], s[0:1], 0x50
	v_mov_b32_e32 v3, 0
	s_waitcnt lgkmcnt(0)
	s_and_b32 s3, s3, 0xffff
	s_mul_i32 s2, s2, s3
	v_add_u32_e32 v2, s2, v0
	v_lshl_add_u64 v[0:1], s[4:5], 0, v[2:3]
	v_cmp_gt_u32_e32 vcc, s6, v0
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_22
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	v_mov_b32_e32 v1, v3
	s_mov_b64 s[12:13], 0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v4, s6
	v_mov_b32_e32 v5, s7
	v_lshl_add_u64 v[4:5], v[0:1], 2, v[4:5]
	global_load_dword v7, v[4:5], off
	v_mov_b32_e32 v4, 0
	s_branch .LBB0_3
.LBB0_2:
	s_or_b64 exec, exec, s[2:3]
	s_and_b64 s[0:1], exec, s[0:1]
	s_or_b64 s[12:13], s[0:1], s[12:13]
	s_andn2_b64 s[0:1], s[6:7], exec
	s_and_b64 s[2:3], s[18:19], exec
	s_or_b64 s[6:7], s[0:1], s[2:3]
	s_andn2_b64 s[0:1], s[14:15], exec
	s_and_b64 s[2:3], s[16:17], exec
	s_or_b64 s[14:15], s[0:1], s[2:3]
	v_mov_b32_e32 v7, v4
	s_andn2_b64 exec, exec, s[12:13]
	s_cbranch_execz .LBB0_15
.LBB0_3:
	v_mov_b32_e32 v5, v3
	v_cmp_eq_u32_e32 vcc, 0, v5
	s_mov_b64 s[30:31], 0
	v_mov_b32_e32 v6, v4
	s_branch .LBB0_5
.LBB0_4:
	s_or_b64 exec, exec, s[2:3]
	s_and_b64 s[0:1], exec, s[0:1]
	s_or_b64 s[30:31], s[0:1], s[30:31]
	s_andn2_b64 s[0:1], s[20:21], exec
	s_and_b64 s[2:3], s[34:35], exec
	s_or_b64 s[20:21], s[0:1], s[2:3]
	s_andn2_b64 s[0:1], s[22:23], exec
	s_and_b64 s[2:3], s[28:29], exec
	s_or_b64 s[22:23], s[0:1], s[2:3]
	s_andn2_b64 s[0:1], s[24:25], exec
	s_and_b64 s[2:3], s[26:27], exec
	s_or_b64 s[24:25], s[0:1], s[2:3]
	v_mov_b32_e32 v7, v6
	s_andn2_b64 exec, exec, s[30:31]
	s_cbranch_execz .LBB0_13
.LBB0_5:
	s_mov_b64 s[38:39], 0
	v_mov_b32_e32 v3, v5
	s_branch .LBB0_8
.LBB0_6:
	s_or_b64 exec, exec, s[52:53]
	s_andn2_b64 s[0:1], s[46:47], exec
	s_and_b64 s[46:47], s[50:51], exec
	s_or_b64 s[46:47], s[0:1], s[46:47]
	s_andn2_b64 s[0:1], s[44:45], exec
	s_and_b64 s[2:3], s[2:3], exec
	s_andn2_b64 s[42:43], s[42:43], exec
	s_or_b64 s[44:45], s[0:1], s[2:3]
.LBB0_7:
	s_or_b64 exec, exec, s[48:49]
	s_xor_b64 s[0:1], s[46:47], -1
	s_and_b64 s[2:3], exec, s[44:45]
	s_or_b64 s[38:39], s[2:3], s[38:39]
	s_andn2_b64 s[2:3], s[40:41], exec
	s_and_b64 s[40:41], s[42:43], exec
	s_or_b64 s[40:41], s[2:3], s[40:41]
	s_andn2_b64 s[2:3], s[36:37], exec
	s_and_b64 s[0:1], s[0:1], exec
	v_add_u32_e32 v3, 1, v3
	s_or_b64 s[36:37], s[2:3], s[0:1]
	s_andn2_b64 exec, exec, s[38:39]
	s_cbranch_execz .LBB0_11
.LBB0_8:
	global_load_ubyte v2, v3, s[8:9]
	s_waitcnt vmcnt(1)
	v_mov_b32_e32 v4, v7
	s_or_b64 s[46:47], s[46:47], exec
	s_or_b64 s[42:43], s[42:43], exec
	s_or_b64 s[44:45], s[44:45], exec
	s_waitcnt vmcnt(0)
	v_cmp_ne_u16_e64 s[0:1], 42, v2
	s_and_saveexec_b64 s[48:49], s[0:1]
	s_cbranch_execz .LBB0_7
	global_load_ubyte v8, v4, s[4:5]
	s_mov_b64 s[2:3], -1
	s_mov_b64 s[50:51], -1
	s_waitcnt vmcnt(0)
	v_cmp_ne_u16_e64 s[0:1], 0, v8
	s_and_saveexec_b64 s[52:53], s[0:1]
	s_cbranch_execz .LBB0_6
	v_cmp_ne_u16_e64 s[0:1], v2, v8
	v_cmp_ne_u16_e64 s[2:3], 63, v2
	s_and_b64 s[0:1], s[2:3], s[0:1]
	v_add_u32_e32 v7, 1, v4
	s_xor_b64 s[50:51], exec, -1
	s_orn2_b64 s[2:3], s[0:1], exec
	s_branch .LBB0_6
.LBB0_11:
	s_or_b64 exec, exec, s[38:39]
	s_andn2_b64 s[2:3], s[34:35], exec
	s_and_b64 s[34:35], s[40:41], exec
	s_mov_b64 s[0:1], -1
	s_or_b64 s[34:35], s[2:3], s[34:35]
	s_or_b64 s[28:29], s[28:29], exec
	s_andn2_b64 s[26:27], s[26:27], exec
	s_and_saveexec_b64 s[2:3], s[36:37]
	s_xor_b64 s[2:3], exec, s[2:3]
	s_cbranch_execz .LBB0_4
	v_add_u32_e32 v6, 1, v6
	s_andn2_b64 s[34:35], s[34:35], exec
	s_andn2_b64 s[28:29], s[28:29], exec
	s_or_b64 s[26:27], s[26:27], exec
	s_orn2_b64 s[0:1], vcc, exec
	s_branch .LBB0_4
.LBB0_13:
	s_or_b64 exec, exec, s[30:31]
	s_andn2_b64 s[2:3], s[18:19], exec
	s_and_b64 s[18:19], s[24:25], exec
	s_or_b64 s[18:19], s[2:3], s[18:19]
	s_andn2_b64 s[2:3], s[16:17], exec
	s_and_b64 s[16:17], s[22:23], exec
	s_mov_b64 s[0:1], -1
	s_or_b64 s[16:17], s[2:3], s[16:17]
	s_and_saveexec_b64 s[2:3], s[20:21]
	s_xor_b64 s[2:3], exec, s[2:3]
	s_cbranch_execz .LBB0_2
	global_load_ubyte v5, v3, s[8:9]
	s_andn2_b64 s[18:19], s[18:19], exec
	s_andn2_b64 s[16:17], s[16:17], exec
	s_waitcnt vmcnt(0)
	v_cmp_eq_u16_e32 vcc, 0, v5
	s_orn2_b64 s[0:1], vcc, exec
	s_branch .LBB0_2
.LBB0_15:
	s_or_b64 exec, exec, s[12:13]
	s_xor_b64 s[2:3], s[14:15], -1
	s_mov_b64 s[0:1], 0
	s_and_saveexec_b64 s[4:5], s[2:3]
	s_xor_b64 s[2:3], exec, s[4:5]
	s_cbranch_execz .LBB0_17
	s_and_b64 s[0:1], s[6:7], exec
.LBB0_17:
	s_or_saveexec_b64 s[2:3], s[2:3]
	s_mov_b32 s4, 1
	s_xor_b64 exec, exec, s[2:3]
	s_cbranch_execz .LBB0_19
	v_cmp_ne_u16_e32 vcc, 0, v2
	s_andn2_b64 s[0:1], s[0:1], exec
	s_and_b64 s[6:7], vcc, exec
	s_or_b64 s[0:1], s[0:1], s[6:7]
.LBB0_19:
	s_or_b64 exec, exec, s[2:3]
	v_mov_b32_e32 v2, s4
	s_and_saveexec_b64 s[2:3], s[0:1]
	s_cbranch_execz .LBB0_21
	v_mov_b32_e32 v2, 0
.LBB0_21:
	s_or_b64 exec, exec, s[2:3]
	v_mov_b32_e32 v4, s10
	v_mov_b32_e32 v5, s11
	v_lshl_add_u64 v[0:1], v[0:1], 2, v[4:5]
	global_store_dword v[0:1], v2, off
.LBB0_22:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel glob
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 296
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
		.amdhsa_next_free_vgpr 9
		.amdhsa_next_free_sgpr 54
		.amdhsa_accum_offset 12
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
	.size	glob, .Lfunc_end0-glob

	.set glob.num_vgpr, 9
	.set glob.num_agpr, 0
	.set glob.numbered_sgpr, 54
	.set glob.num_named_barrier, 0
	.set glob.private_seg_size, 0
	.set glob.uses_vcc, 1
	.set glob.uses_flat_scratch, 0
	.set glob.has_dyn_sized_stack, 0
	.set glob.has_recursion, 0
	.set glob.has_indirect_call, 0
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
        .is_const:       true
        .offset:         16
        .size:           8
        .type_name:      'uchar*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         24
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .offset:         32
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         40
        .size:           4
        .value_kind:     hidden_block_count_x
      - .offset:         44
        .size:           4
        .value_kind:     hidden_block_count_y
      - .offset:         48
        .size:           4
        .value_kind:     hidden_block_count_z
      - .offset:         52
        .size:           2
        .value_kind:     hidden_group_size_x
      - .offset:         54
        .size:           2
        .value_kind:     hidden_group_size_y
      - .offset:         56
        .size:           2
        .value_kind:     hidden_group_size_z
      - .offset:         58
        .size:           2
        .value_kind:     hidden_remainder_x
      - .offset:         60
        .size:           2
        .value_kind:     hidden_remainder_y
      - .offset:         62
        .size:           2
        .value_kind:     hidden_remainder_z
      - .offset:         80
        .size:           8
        .value_kind:     hidden_global_offset_x
      - .offset:         88
        .size:           8
        .value_kind:     hidden_global_offset_y
      - .offset:         96
        .size:           8
        .value_kind:     hidden_global_offset_z
      - .offset:         104
        .size:           2
        .value_kind:     hidden_grid_dims
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 296
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           glob
    .private_segment_fixed_size: 0
    .sgpr_count:     60
    .sgpr_spill_count: 0
    .symbol:         glob.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     9
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
