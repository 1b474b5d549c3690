; Generated from kernels/erfinv.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.protected	erfinv
	.globl	erfinv
	.p2align	8
	.type	erfinv,@function
erfinv:
	s_load_dword s8, s[4:5], 0x24
	s_load_dword s7, s[4:5], 0x10
	s_load_dwordx2 s[2:3], s[4:5], 0x40
	s_add_u32 s0, s4, 24
	s_addc_u32 s1, s5, 0
	s_waitcnt lgkmcnt(0)
	s_and_b32 s12, s8, 0xffff
	s_mul_i32 s6, s6, s12
	v_add_u32_e32 v0, s6, v0
	v_add_co_u32_e32 v4, vcc, s2, v0
	v_mov_b32_e32 v5, 0
	v_cmp_gt_u32_e32 vcc, s7, v4
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_19
	s_load_dword s13, s[0:1], 0x0
	s_load_dwordx4 s[8:11], s[4:5], 0x0
	s_mov_b64 s[2:3], 0
	s_mov_b32 s6, 0x800000
	v_mov_b32_e32 v9, 0xc1b17218
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s12, s13, s12
	v_mov_b32_e32 v8, s9
	s_mov_b32 s9, 0x3f317218
	s_mov_b32 s13, 0xc0a00000
	s_mov_b32 s14, 0x8f800000
	v_mov_b32_e32 v10, 0x260
	s_mov_b32 s15, 0xb951f09b
	s_mov_b32 s16, 0x3ab0dc72
	s_mov_b32 s17, 0xbb70bde7
	s_mov_b32 s18, 0x3bbc127b
	s_mov_b32 s19, 0xbbf9c5d7
	s_mov_b32 s20, 0x3c1aa57e
	s_mov_b32 s21, 0x3f8036db
	s_mov_b32 s22, 0x40354f7e
	s_mov_b32 s23, 0x32f16588
	s_mov_b32 s24, 0xb66c7357
	s_mov_b32 s25, 0xb6935ac1
	s_mov_b32 s26, 0x396532db
	s_mov_b32 s27, 0xbaa45408
	s_mov_b32 s28, 0xbb88e4ef
	s_mov_b32 s29, 0x3e7c8f63
	s_mov_b32 s30, 0x3fc02e2f
	v_mov_b32_e32 v11, 0x38d3b56b
	v_mov_b32_e32 v12, 0x34b84b36
	s_branch .LBB0_3
.LBB0_2:
	s_or_b64 exec, exec, s[0:1]
	v_mul_f32_e32 v0, v0, v13
	v_mov_b32_e32 v13, s11
	v_add_co_u32_e32 v6, vcc, s10, v6
	v_addc_co_u32_e32 v7, vcc, v13, v7, vcc
	v_add_co_u32_e32 v4, vcc, s12, v4
	v_cmp_le_u32_e32 vcc, s7, v4
	v_mul_f32_e32 v1, v1, v14
	v_mul_f32_e32 v2, v2, v15
	v_mul_f32_e32 v3, v3, v16
	s_or_b64 s[2:3], vcc, s[2:3]
	global_store_dwordx4 v[6:7], v[0:3], off
	s_andn2_b64 exec, exec, s[2:3]
	s_cbranch_execz .LBB0_19
.LBB0_3:
	v_lshlrev_b64 v[6:7], 4, v[4:5]
	v_add_co_u32_e32 v0, vcc, s8, v6
	v_addc_co_u32_e32 v1, vcc, v8, v7, vcc
	global_load_dwordx4 v[0:3], v[0:1], off
	s_waitcnt vmcnt(0)
	v_sub_f32_e32 v13, 1.0, v0
	v_add_f32_e32 v14, 1.0, v0
	v_mul_f32_e32 v13, v13, v14
	v_cmp_gt_f32_e32 vcc, s6, v13
	v_cndmask_b32_e64 v14, 0, 32, vcc
	v_ldexp_f32 v13, v13, v14
	v_log_f32_e32 v13, v13
	v_cndmask_b32_e32 v14, 0, v9, vcc
	v_fma_f32 v14, v13, s9, v14
	v_cmp_nlt_f32_e32 vcc, s13, v14
	s_and_saveexec_b64 s[0:1], vcc
	s_xor_b64 s[4:5], exec, s[0:1]
	s_cbranch_execz .LBB0_5
	v_mul_f32_e32 v13, 0xcf800000, v14
	v_cmp_lt_f32_e32 vcc, s14, v14
	v_cndmask_b32_e64 v13, -v14, v13, vcc
	v_sqrt_f32_e32 v14, v13
	v_add_u32_e32 v15, -1, v14
	v_fma_f32 v17, -v15, v14, v13
	v_add_u32_e32 v16, 1, v14
	v_cmp_ge_f32_e64 s[0:1], 0, v17
	v_cndmask_b32_e64 v15, v14, v15, s[0:1]
	v_fma_f32 v14, -v16, v14, v13
	v_cmp_lt_f32_e64 s[0:1], 0, v14
	v_cndmask_b32_e64 v14, v15, v16, s[0:1]
	v_mul_f32_e32 v15, 0x37800000, v14
	v_cndmask_b32_e32 v14, v14, v15, vcc
	v_cmp_class_f32_e32 vcc, v13, v10
	v_cndmask_b32_e32 v13, v14, v13, vcc
	v_add_f32_e32 v13, 0xc0400000, v13
	v_fma_f32 v14, v13, s15, v11
	v_fma_f32 v14, v14, v13, s16
	v_fma_f32 v14, v14, v13, s17
	v_fma_f32 v14, v14, v13, s18
	v_fma_f32 v14, v14, v13, s19
	v_fma_f32 v14, v14, v13, s20
	v_fma_f32 v14, v14, v13, s21
	v_fma_f32 v13, v14, v13, s22
.LBB0_5:
	s_andn2_saveexec_b64 s[0:1], s[4:5]
	s_cbranch_execz .LBB0_7
	v_sub_f32_e32 v13, 0xc0200000, v14
	v_fma_f32 v14, v13, s23, v12
	v_fma_f32 v14, v14, v13, s24
	v_fma_f32 v14, v14, v13, s25
	v_fma_f32 v14, v14, v13, s26
	v_fma_f32 v14, v14, v13, s27
	v_fma_f32 v14, v14, v13, s28
	v_fma_f32 v14, v14, v13, s29
	v_fma_f32 v13, v14, v13, s30
.LBB0_7:
	s_or_b64 exec, exec, s[0:1]
	v_sub_f32_e32 v14, 1.0, v1
	v_add_f32_e32 v15, 1.0, v1
	v_mul_f32_e32 v14, v14, v15
	v_cmp_gt_f32_e32 vcc, s6, v14
	v_cndmask_b32_e64 v15, 0, 32, vcc
	v_ldexp_f32 v14, v14, v15
	v_log_f32_e32 v14, v14
	v_cndmask_b32_e32 v15, 0, v9, vcc
	v_fma_f32 v15, v14, s9, v15
	v_cmp_nlt_f32_e32 vcc, s13, v15
	s_and_saveexec_b64 s[0:1], vcc
	s_xor_b64 s[4:5], exec, s[0:1]
	s_cbranch_execz .LBB0_9
	v_mul_f32_e32 v14, 0xcf800000, v15
	v_cmp_lt_f32_e32 vcc, s14, v15
	v_cndmask_b32_e64 v14, -v15, v14, vcc
	v_sqrt_f32_e32 v15, v14
	v_add_u32_e32 v16, -1, v15
	v_fma_f32 v18, -v16, v15, v14
	v_add_u32_e32 v17, 1, v15
	v_cmp_ge_f32_e64 s[0:1], 0, v18
	v_cndmask_b32_e64 v16, v15, v16, s[0:1]
	v_fma_f32 v15, -v17, v15, v14
	v_cmp_lt_f32_e64 s[0:1], 0, v15
	v_cndmask_b32_e64 v15, v16, v17, s[0:1]
	v_mul_f32_e32 v16, 0x37800000, v15
	v_cndmask_b32_e32 v15, v15, v16, vcc
	v_cmp_class_f32_e32 vcc, v14, v10
	v_cndmask_b32_e32 v14, v15, v14, vcc
	v_add_f32_e32 v14, 0xc0400000, v14
	v_fma_f32 v15, v14, s15, v11
	v_fma_f32 v15, v15, v14, s16
	v_fma_f32 v15, v15, v14, s17
	v_fma_f32 v15, v15, v14, s18
	v_fma_f32 v15, v15, v14, s19
	v_fma_f32 v15, v15, v14, s20
	v_fma_f32 v15, v15, v14, s21
	v_fma_f32 v14, v15, v14, s22
.LBB0_9:
	s_andn2_saveexec_b64 s[0:1], s[4:5]
	s_cbranch_execz .LBB0_11
	v_sub_f32_e32 v14, 0xc0200000, v15
	v_fma_f32 v15, v14, s23, v12
	v_fma_f32 v15, v15, v14, s24
	v_fma_f32 v15, v15, v14, s25
	v_fma_f32 v15, v15, v14, s26
	v_fma_f32 v15, v15, v14, s27
	v_fma_f32 v15, v15, v14, s28
	v_fma_f32 v15, v15, v14, s29
	v_fma_f32 v14, v15, v14, s30
.LBB0_11:
	s_or_b64 exec, exec, s[0:1]
	v_sub_f32_e32 v15, 1.0, v2
	v_add_f32_e32 v16, 1.0, v2
	v_mul_f32_e32 v15, v15, v16
	v_cmp_gt_f32_e32 vcc, s6, v15
	v_cndmask_b32_e64 v16, 0, 32, vcc
	v_ldexp_f32 v15, v15, v16
	v_log_f32_e32 v15, v15
	v_cndmask_b32_e32 v16, 0, v9, vcc
	v_fma_f32 v16, v15, s9, v16
	v_cmp_nlt_f32_e32 vcc, s13, v16
	s_and_saveexec_b64 s[0:1], vcc
	s_xor_b64 s[4:5], exec, s[0:1]
	s_cbranch_execz .LBB0_13
	v_mul_f32_e32 v15, 0xcf800000, v16
	v_cmp_lt_f32_e32 vcc, s14, v16
	v_cndmask_b32_e64 v15, -v16, v15, vcc
	v_sqrt_f32_e32 v16, v15
	v_add_u32_e32 v17, -1, v16
	v_fma_f32 v19, -v17, v16, v15
	v_add_u32_e32 v18, 1, v16
	v_cmp_ge_f32_e64 s[0:1], 0, v19
	v_cndmask_b32_e64 v17, v16, v17, s[0:1]
	v_fma_f32 v16, -v18, v16, v15
	v_cmp_lt_f32_e64 s[0:1], 0, v16
	v_cndmask_b32_e64 v16, v17, v18, s[0:1]
	v_mul_f32_e32 v17, 0x37800000, v16
	v_cndmask_b32_e32 v16, v16, v17, vcc
	v_cmp_class_f32_e32 vcc, v15, v10
	v_cndmask_b32_e32 v15, v16, v15, vcc
	v_add_f32_e32 v15, 0xc0400000, v15
	v_fma_f32 v16, v15, s15, v11
	v_fma_f32 v16, v16, v15, s16
	v_fma_f32 v16, v16, v15, s17
	v_fma_f32 v16, v16, v15, s18
	v_fma_f32 v16, v16, v15, s19
	v_fma_f32 v16, v16, v15, s20
	v_fma_f32 v16, v16, v15, s21
	v_fma_f32 v15, v16, v15, s22
.LBB0_13:
	s_andn2_saveexec_b64 s[0:1], s[4:5]
	s_cbranch_execz .LBB0_15
	v_sub_f32_e32 v15, 0xc0200000, v16
	v_fma_f32 v16, v15, s23, v12
	v_fma_f32 v16, v16, v15, s24
	v_fma_f32 v16, v16, v15, s25
	v_fma_f32 v16, v16, v15, s26
	v_fma_f32 v16, v16, v15, s27
	v_fma_f32 v16, v16, v15, s28
	v_fma_f32 v16, v16, v15, s29
	v_fma_f32 v15, v16, v15, s30
.LBB0_15:
	s_or_b64 exec, exec, s[0:1]
	v_sub_f32_e32 v16, 1.0, v3
	v_add_f32_e32 v17, 1.0, v3
	v_mul_f32_e32 v16, v16, v17
	v_cmp_gt_f32_e32 vcc, s6, v16
	v_cndmask_b32_e64 v17, 0, 32, vcc
	v_ldexp_f32 v16, v16, v17
	v_log_f32_e32 v16, v16
	v_cndmask_b32_e32 v17, 0, v9, vcc
	v_fma_f32 v17, v16, s9, v17
	v_cmp_nlt_f32_e32 vcc, s13, v17
	s_and_saveexec_b64 s[0:1], vcc
	s_xor_b64 s[4:5], exec, s[0:1]
	s_cbranch_execz .LBB0_17
	v_mul_f32_e32 v16, 0xcf800000, v17
	v_cmp_lt_f32_e32 vcc, s14, v17
	v_cndmask_b32_e64 v16, -v17, v16, vcc
	v_sqrt_f32_e32 v17, v16
	v_add_u32_e32 v18, -1, v17
	v_fma_f32 v20, -v18, v17, v16
	v_add_u32_e32 v19, 1, v17
	v_cmp_ge_f32_e64 s[0:1], 0, v20
	v_cndmask_b32_e64 v18, v17, v18, s[0:1]
	v_fma_f32 v17, -v19, v17, v16
	v_cmp_lt_f32_e64 s[0:1], 0, v17
	v_cndmask_b32_e64 v17, v18, v19, s[0:1]
	v_mul_f32_e32 v18, 0x37800000, v17
	v_cndmask_b32_e32 v17, v17, v18, vcc
	v_cmp_class_f32_e32 vcc, v16, v10
	v_cndmask_b32_e32 v16, v17, v16, vcc
	v_add_f32_e32 v16, 0xc0400000, v16
	v_fma_f32 v17, v16, s15, v11
	v_fma_f32 v17, v17, v16, s16
	v_fma_f32 v17, v17, v16, s17
	v_fma_f32 v17, v17, v16, s18
	v_fma_f32 v17, v17, v16, s19
	v_fma_f32 v17, v17, v16, s20
	v_fma_f32 v17, v17, v16, s21
	v_fma_f32 v16, v17, v16, s22
.LBB0_17:
	s_andn2_saveexec_b64 s[0:1], s[4:5]
	s_cbranch_execz .LBB0_2
	v_sub_f32_e32 v16, 0xc0200000, v17
	v_fma_f32 v17, v16, s23, v12
	v_fma_f32 v17, v17, v16, s24
	v_fma_f32 v17, v17, v16, s25
	v_fma_f32 v17, v17, v16, s26
	v_fma_f32 v17, v17, v16, s27
	v_fma_f32 v17, v17, v16, s28
	v_fma_f32 v17, v17, v16, s29
	v_fma_f32 v16, v17, v16, s30
	s_branch .LBB0_2
.LBB0_19:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel erfinv
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 280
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
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 21
		.amdhsa_next_free_sgpr 31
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
	.size	erfinv, .Lfunc_end0-erfinv

	.set erfinv.num_vgpr, 21
	.set erfinv.num_agpr, 0
	.set erfinv.numbered_sgpr, 31
	.set erfinv.num_named_barrier, 0
	.set erfinv.private_seg_size, 0
	.set erfinv.uses_vcc, 1
	.set erfinv.uses_flat_scratch, 0
	.set erfinv.has_dyn_sized_stack, 0
	.set erfinv.has_recursion, 0
	.set erfinv.has_indirect_call, 0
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
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         24
        .size:           4
        .value_kind:     hidden_block_count_x
      - .offset:         28
        .size:           4
        .value_kind:     hidden_block_count_y
      - .offset:         32
        .size:           4
        .value_kind:     hidden_block_count_z
      - .offset:         36
        .size:           2
        .value_kind:     hidden_group_size_x
      - .offset:         38
        .size:           2
        .value_kind:     hidden_group_size_y
      - .offset:         40
        .size:           2
        .value_kind:     hidden_group_size_z
      - .offset:         42
        .size:           2
        .value_kind:     hidden_remainder_x
      - .offset:         44
        .size:           2
        .value_kind:     hidden_remainder_y
      - .offset:         46
        .size:           2
        .value_kind:     hidden_remainder_z
      - .offset:         64
        .size:           8
        .value_kind:     hidden_global_offset_x
      - .offset:         72
        .size:           8
        .value_kind:     hidden_global_offset_y
      - .offset:         80
        .size:           8
        .value_kind:     hidden_global_offset_z
      - .offset:         88
        .size:           2
        .value_kind:     hidden_grid_dims
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 280
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           erfinv
    .private_segment_fixed_size: 0
    .sgpr_count:     35
    .sgpr_spill_count: 0
    .symbol:         erfinv.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     21
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
