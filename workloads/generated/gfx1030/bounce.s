; Generated from kernels/bounce.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
	.amdhsa_code_object_version 6
	.text
	.protected	bounce
	.globl	bounce
	.p2align	8
	.type	bounce,@function
bounce:
	s_clause 0x2
	s_load_dword s7, s[4:5], 0x1c
	s_load_dwordx2 s[2:3], s[4:5], 0x38
	s_load_dwordx2 s[0:1], s[4:5], 0x8
	s_waitcnt lgkmcnt(0)
	s_and_b32 s3, s7, 0xffff
	v_mad_u64_u32 v[0:1], null, s6, s3, v[0:1]
	v_add_co_u32 v0, null, s2, v0
	v_cmp_gt_u32_e32 vcc_lo, s0, v0
	s_and_saveexec_b32 s0, vcc_lo
	s_cbranch_execz .LBB0_4
	s_load_dwordx2 s[2:3], s[4:5], 0x0
	s_mov_b32 s0, 0
	s_cmp_eq_u32 s1, 0
	v_mov_b32_e32 v1, s0
	v_lshlrev_b64 v[0:1], 4, v[0:1]
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v4, vcc_lo, s2, v0
	v_add_co_ci_u32_e64 v5, null, s3, v1, vcc_lo
	global_load_dwordx4 v[0:3], v[4:5], off
	s_cbranch_scc0 .LBB0_6
	s_waitcnt vmcnt(0)
	v_mov_b32_e32 v7, v2
	v_mov_b32_e32 v6, v3
.LBB0_3:
	v_mov_b32_e32 v2, v7
	v_mov_b32_e32 v3, v6
	global_store_dwordx4 v[4:5], v[0:3], off
.LBB0_4:
	s_endpgm
.LBB0_5:
	s_or_b32 exec_lo, exec_lo, s0
	v_mov_b32_e32 v2, v7
	v_mov_b32_e32 v3, v6
	s_add_i32 s1, s1, -1
	s_cmp_eq_u32 s1, 0
	s_cbranch_scc1 .LBB0_3
.LBB0_6:
	s_waitcnt vmcnt(0)
	v_add_nc_u32_e32 v6, -2, v3
	v_mov_b32_e32 v7, v2
	s_mov_b32 s0, exec_lo
	v_add_nc_u32_e32 v1, v1, v6
	v_cmpx_gt_i32_e32 0, v1
	s_cbranch_execz .LBB0_8
	v_sub_nc_u32_e32 v3, 2, v3
	v_mul_lo_u32 v6, v2, 7
	v_sub_nc_u32_e32 v1, 0, v1
	v_lshl_add_u32 v3, v3, 1, v3
	v_ashrrev_i32_e32 v8, 31, v6
	v_ashrrev_i32_e32 v7, 31, v3
	v_lshrrev_b32_e32 v8, 29, v8
	v_lshrrev_b32_e32 v7, 30, v7
	v_add_nc_u32_e32 v3, v3, v7
	v_add_nc_u32_e32 v7, v6, v8
	v_ashrrev_i32_e32 v6, 2, v3
	v_ashrrev_i32_e32 v7, 3, v7
.LBB0_8:
	s_or_b32 exec_lo, exec_lo, s0
	v_add_nc_u32_e32 v0, v0, v2
	s_mov_b32 s0, exec_lo
	v_cmpx_lt_u32_e32 0x4000, v0
	s_cbranch_execz .LBB0_10
	v_mul_lo_u32 v2, v7, -3
	v_mul_lo_u32 v3, v6, 7
	v_cmp_gt_i32_e32 vcc_lo, 0, v0
	v_cndmask_b32_e64 v8, 0x8000, 0, vcc_lo
	v_ashrrev_i32_e32 v6, 31, v2
	v_ashrrev_i32_e32 v7, 31, v3
	v_sub_nc_u32_e32 v0, v8, v0
	v_lshrrev_b32_e32 v6, 30, v6
	v_lshrrev_b32_e32 v7, 29, v7
	v_add_nc_u32_e32 v2, v2, v6
	v_add_nc_u32_e32 v3, v3, v7
	v_ashrrev_i32_e32 v7, 2, v2
	v_ashrrev_i32_e32 v6, 3, v3
.LBB0_10:
	s_or_b32 exec_lo, exec_lo, s0
	v_add_nc_u32_e32 v8, 0xffffe000, v1
	v_add_nc_u32_e32 v9, 0xffffe000, v0
	v_mul_lo_u32 v2, v8, v8
	v_mul_lo_u32 v3, v6, v8
	v_mad_u64_u32 v[10:11], null, v9, v9, v[2:3]
	v_mad_u64_u32 v[2:3], null, v9, v7, v[3:4]
	v_cmp_gt_u32_e32 vcc_lo, 0x400000, v10
	v_cmp_gt_i32_e64 s0, 0, v2
	s_and_b32 s2, vcc_lo, s0
	s_and_saveexec_b32 s0, s2
	s_cbranch_execz .LBB0_5
	v_sub_nc_u32_e32 v2, 0, v2
	v_lshrrev_b32_e32 v2, 10, v2
	v_and_b32_e32 v2, 0x3ffffe, v2
	v_sub_nc_u32_e32 v2, 0, v2
	v_mul_lo_u32 v3, v9, v2
	v_mul_lo_u32 v2, v8, v2
	v_ashrrev_i32_e32 v8, 31, v3
	v_ashrrev_i32_e32 v9, 31, v2
	v_lshrrev_b32_e32 v8, 21, v8
	v_lshrrev_b32_e32 v9, 21, v9
	v_add_nc_u32_e32 v3, v3, v8
	v_add_nc_u32_e32 v2, v2, v9
	v_ashrrev_i32_e32 v3, 11, v3
	v_ashrrev_i32_e32 v2, 11, v2
	v_sub_nc_u32_e32 v7, v7, v3
	v_sub_nc_u32_e32 v6, v6, v2
	s_branch .LBB0_5
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel bounce
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 272
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 12
		.amdhsa_next_free_sgpr 8
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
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
	.size	bounce, .Lfunc_end0-bounce

	.set bounce.num_vgpr, 12
	.set bounce.num_agpr, 0
	.set bounce.numbered_sgpr, 8
	.set bounce.num_named_barrier, 0
	.set bounce.private_seg_size, 0
	.set bounce.uses_vcc, 1
	.set bounce.uses_flat_scratch, 0
	.set bounce.has_dyn_sized_stack, 0
	.set bounce.has_recursion, 0
	.set bounce.has_indirect_call, 0
	.p2alignl 6, 3214868480
	.fill 48, 4, 3214868480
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
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'int4*'
        .value_kind:     global_buffer
      - .offset:         8
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         12
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         16
        .size:           4
        .value_kind:     hidden_block_count_x
      - .offset:         20
        .size:           4
        .value_kind:     hidden_block_count_y
      - .offset:         24
        .size:           4
        .value_kind:     hidden_block_count_z
      - .offset:         28
        .size:           2
        .value_kind:     hidden_group_size_x
      - .offset:         30
        .size:           2
        .value_kind:     hidden_group_size_y
      - .offset:         32
        .size:           2
        .value_kind:     hidden_group_size_z
      - .offset:         34
        .size:           2
        .value_kind:     hidden_remainder_x
      - .offset:         36
        .size:           2
        .value_kind:     hidden_remainder_y
      - .offset:         38
        .size:           2
        .value_kind:     hidden_remainder_z
      - .offset:         56
        .size:           8
        .value_kind:     hidden_global_offset_x
      - .offset:         64
        .size:           8
        .value_kind:     hidden_global_offset_y
      - .offset:         72
        .size:           8
        .value_kind:     hidden_global_offset_z
      - .offset:         80
        .size:           2
        .value_kind:     hidden_grid_dims
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 272
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           bounce
    .private_segment_fixed_size: 0
    .sgpr_count:     10
    .sgpr_spill_count: 0
    .symbol:         bounce.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     12
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1030
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
