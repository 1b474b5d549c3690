; Generated from kernels/raytrace.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.protected	raytrace
	.globl	raytrace
	.p2align	8
	.type	raytrace,@function
raytrace:
	s_load_dword s12, s[4:5], 0x34
	s_load_dwordx4 s[0:3], s[4:5], 0x50
	s_load_dwordx4 s[8:11], s[4:5], 0x10
	s_waitcnt lgkmcnt(0)
	s_and_b32 s3, s12, 0xffff
	s_lshr_b32 s1, s12, 16
	s_mul_i32 s6, s6, s3
	s_add_i32 s0, s0, s6
	s_mul_i32 s7, s7, s1
	v_add_u32_e32 v0, s0, v0
	s_add_i32 s0, s2, s7
	v_add_u32_e32 v3, s0, v1
	v_max_u32_e32 v1, v0, v3
	v_cmp_gt_u32_e32 vcc, s9, v1
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_14
	v_cvt_f32_u32_e32 v1, v0
	v_cvt_f32_u32_e32 v2, v3
	s_mov_b32 s0, 0x800000
	s_load_dwordx2 s[6:7], s[4:5], 0x20
	s_load_dwordx4 s[12:15], s[4:5], 0x0
	v_fma_f32 v1, s10, v1, -0.5
	v_fma_f32 v2, s10, v2, -0.5
	v_mul_f32_e32 v4, v1, v1
	v_fma_f32 v4, v2, v2, v4
	v_add_f32_e32 v4, 1.0, v4
	v_cmp_gt_f32_e32 vcc, s0, v4
	v_cndmask_b32_e64 v5, 0, 24, vcc
	v_ldexp_f32 v4, v4, v5
	v_rsq_f32_e32 v4, v4
	v_cndmask_b32_e64 v5, 0, 12, vcc
	s_mov_b32 s10, 0
	s_cmp_eq_u32 s8, 0
	v_ldexp_f32 v4, v4, v5
	v_mul_f32_e32 v5, v2, v4
	v_mul_f32_e32 v6, v1, v4
	s_cbranch_scc1 .LBB0_4
	v_mov_b32_e32 v7, 0x7f7fffff
	v_mov_b32_e32 v1, s8
	s_mov_b32 s16, 0xf800000
	v_mov_b32_e32 v2, 0x260
	s_waitcnt lgkmcnt(0)
	s_mov_b64 s[4:5], s[12:13]
.LBB0_3:
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	v_mov_b32_e32 v8, s10
	s_add_i32 s10, s10, 1
	s_waitcnt lgkmcnt(0)
	v_mul_f32_e32 v9, s0, v6
	v_mul_f32_e64 v10, s0, s0
	v_fma_f32 v9, s1, v5, v9
	v_fma_f32 v10, s1, s1, v10
	v_fma_f32 v9, s2, v4, v9
	v_fma_f32 v10, s2, s2, v10
	v_fma_f32 v10, -v9, v9, v10
	v_fma_f32 v10, s3, s3, -v10
	v_mul_f32_e32 v11, 0x4f800000, v10
	v_cmp_gt_f32_e32 vcc, s16, v10
	v_cndmask_b32_e32 v11, v10, v11, vcc
	v_sqrt_f32_e32 v12, v11
	v_add_u32_e32 v13, -1, v12
	v_add_u32_e32 v14, 1, v12
	v_fma_f32 v15, -v13, v12, v11
	v_fma_f32 v16, -v14, v12, v11
	v_cmp_ge_f32_e64 s[0:1], 0, v15
	v_cndmask_b32_e64 v12, v12, v13, s[0:1]
	v_cmp_lt_f32_e64 s[0:1], 0, v16
	v_cndmask_b32_e64 v12, v12, v14, s[0:1]
	v_mul_f32_e32 v13, 0x37800000, v12
	v_cndmask_b32_e32 v12, v12, v13, vcc
	v_cmp_class_f32_e32 vcc, v11, v2
	v_cndmask_b32_e32 v11, v12, v11, vcc
	v_sub_f32_e32 v9, v9, v11
	v_cmp_nge_f32_e32 vcc, 0, v10
	v_cndmask_b32_e32 v9, -1.0, v9, vcc
	v_cmp_lt_f32_e32 vcc, 0, v9
	v_cmp_lt_f32_e64 s[0:1], v9, v7
	s_and_b64 vcc, vcc, s[0:1]
	s_add_u32 s4, s4, 16
	s_addc_u32 s5, s5, 0
	v_cndmask_b32_e32 v1, v1, v8, vcc
	s_cmp_eq_u32 s8, s10
	v_cndmask_b32_e32 v7, v7, v9, vcc
	s_cbranch_scc0 .LBB0_3
	s_branch .LBB0_5
.LBB0_4:
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v7, 0x7f7fffff
.LBB0_5:
	v_cmp_gt_u32_e32 vcc, s8, v1
	v_mov_b32_e32 v2, 0
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB0_13
	v_mov_b32_e32 v2, 0
	v_lshlrev_b64 v[8:9], 4, v[1:2]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v2, s13
	v_add_co_u32_e32 v8, vcc, s12, v8
	v_addc_co_u32_e32 v9, vcc, v2, v9, vcc
	global_load_dwordx4 v[8:11], v[8:9], off
	v_mul_f32_e32 v2, v4, v7
	v_mul_f32_e32 v4, v5, v7
	v_mul_f32_e32 v5, v6, v7
	s_mov_b32 s10, 0
	s_waitcnt vmcnt(0)
	v_sub_f32_e32 v7, v4, v9
	v_frexp_mant_f32_e32 v9, v11
	v_sub_f32_e32 v8, v5, v8
	v_rcp_f32_e32 v9, v9
	v_mul_f32_e32 v8, s11, v8
	v_sub_f32_e32 v6, v2, v10
	v_frexp_exp_i32_f32_e32 v10, v11
	v_fma_f32 v7, v7, s6, v8
	v_fma_f32 v6, v6, s7, v7
	v_sub_u32_e32 v7, 0, v10
	v_ldexp_f32 v7, v9, v7
	v_mul_f32_e32 v6, v7, v6
	v_cmp_lt_f32_e32 vcc, 0, v6
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB0_12
	s_mov_b64 s[18:19], 0
	s_mov_b32 s22, 0xf800000
	v_mov_b32_e32 v7, 0x260
	s_branch .LBB0_9
.LBB0_8:
	s_or_b64 exec, exec, s[20:21]
	s_add_i32 s10, s10, 1
	s_cmp_ge_u32 s10, s8
	s_cselect_b64 s[0:1], -1, 0
	v_cmp_nlt_f32_e32 vcc, 0, v6
	s_or_b64 s[0:1], s[0:1], vcc
	s_add_u32 s12, s12, 16
	s_addc_u32 s13, s13, 0
	s_and_b64 s[0:1], exec, s[0:1]
	s_or_b64 s[18:19], s[0:1], s[18:19]
	s_andn2_b64 exec, exec, s[18:19]
	s_cbranch_execz .LBB0_11
.LBB0_9:
	v_cmp_ne_u32_e32 vcc, s10, v1
	s_and_saveexec_b64 s[20:21], vcc
	s_cbranch_execz .LBB0_8
	s_load_dwordx4 s[0:3], s[12:13], 0x0
	s_waitcnt lgkmcnt(0)
	v_sub_f32_e32 v10, s0, v5
	v_sub_f32_e32 v9, s1, v4
	v_mul_f32_e32 v11, s11, v10
	v_mul_f32_e32 v10, v10, v10
	v_sub_f32_e32 v8, s2, v2
	v_fma_f32 v11, v9, s6, v11
	v_fma_f32 v9, v9, v9, v10
	v_fma_f32 v10, v8, s7, v11
	v_fma_f32 v8, v8, v8, v9
	v_fma_f32 v8, -v10, v10, v8
	v_fma_f32 v8, s3, s3, -v8
	v_mul_f32_e32 v9, 0x4f800000, v8
	v_cmp_gt_f32_e32 vcc, s22, v8
	v_cndmask_b32_e32 v9, v8, v9, vcc
	v_sqrt_f32_e32 v11, v9
	v_cmp_nge_f32_e64 s[0:1], 0, v8
	v_add_u32_e32 v8, -1, v11
	v_fma_f32 v12, -v8, v11, v9
	v_cmp_ge_f32_e64 s[2:3], 0, v12
	v_add_u32_e32 v12, 1, v11
	v_cndmask_b32_e64 v8, v11, v8, s[2:3]
	v_fma_f32 v11, -v12, v11, v9
	v_cmp_lt_f32_e64 s[2:3], 0, v11
	v_cndmask_b32_e64 v8, v8, v12, s[2:3]
	v_mul_f32_e32 v11, 0x37800000, v8
	v_cndmask_b32_e32 v8, v8, v11, vcc
	v_cmp_class_f32_e32 vcc, v9, v7
	v_cndmask_b32_e32 v8, v8, v9, vcc
	v_cmp_gt_f32_e32 vcc, v10, v8
	s_and_b64 s[0:1], s[0:1], vcc
	v_cndmask_b32_e64 v6, v6, 0, s[0:1]
	s_branch .LBB0_8
.LBB0_11:
	s_or_b64 exec, exec, s[18:19]
.LBB0_12:
	s_or_b64 exec, exec, s[16:17]
	v_max_f32_e32 v1, v6, v6
	v_max_f32_e32 v1, 0, v1
	v_add_f32_e32 v2, 0x3dcccccd, v1
.LBB0_13:
	s_or_b64 exec, exec, s[4:5]
	v_mad_u64_u32 v[0:1], s[0:1], v3, s9, v[0:1]
	v_mov_b32_e32 v1, 0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v3, s15
	v_lshlrev_b64 v[0:1], 2, v[0:1]
	v_add_co_u32_e32 v0, vcc, s14, v0
	v_addc_co_u32_e32 v1, vcc, v3, v1, vcc
	global_store_dword v[0:1], v2, off
.LBB0_14:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel raytrace
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 296
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 1
		.amdhsa_next_free_vgpr 17
		.amdhsa_next_free_sgpr 23
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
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
	.size	raytrace, .Lfunc_end0-raytrace

	.set raytrace.num_vgpr, 17
	.set raytrace.num_agpr, 0
	.set raytrace.numbered_sgpr, 23
	.set raytrace.num_named_barrier, 0
	.set raytrace.private_seg_size, 0
	.set raytrace.uses_vcc, 1
	.set raytrace.uses_flat_scratch, 0
	.set raytrace.has_dyn_sized_stack, 0
	.set raytrace.has_recursion, 0
	.set raytrace.has_indirect_call, 0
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
        .is_const:       true
        .offset:         0
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         20
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         24
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         36
        .size:           4
        .type_name:      float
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
    .name:           raytrace
    .private_segment_fixed_size: 0
    .sgpr_count:     27
    .sgpr_spill_count: 0
    .symbol:         raytrace.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     17
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
