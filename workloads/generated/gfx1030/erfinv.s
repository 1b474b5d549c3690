; Generated from kernels/erfinv.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
	.amdhsa_code_object_version 6
	.text
	.protected	erfinv
	.globl	erfinv
	.p2align	8
	.type	erfinv,@function
erfinv:
	s_clause 0x2
	s_load_dword s3, s[4:5], 0x24
	s_load_dwordx2 s[10:11], s[4:5], 0x40
	s_load_dword s2, s[4:5], 0x10
	s_add_u32 s0, s4, 24
	s_addc_u32 s1, s5, 0
	v_mov_b32_e32 v5, 0
	s_waitcnt lgkmcnt(0)
	s_and_b32 s8, s3, 0xffff
	v_mad_u64_u32 v[0:1], null, s6, s8, v[0:1]
	v_add_co_u32 v4, s3, s10, v0
	v_add_co_ci_u32_e64 v0, null, s11, 0, s3
	s_mov_b32 s3, exec_lo
	v_cmpx_gt_u32_e64 s2, v4
	s_cbranch_execz .LBB0_19
	s_load_dword s0, s[0:1], 0x0
	s_load_dwordx4 s[4:7], s[4:5], 0x0
	s_mov_b32 s1, 0
	s_mov_b32 s3, 0xb951f09b
	s_mov_b32 s9, 0x32f16588
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s8, s0, s8
	s_branch .LBB0_3
.LBB0_2:
	s_or_b32 exec_lo, exec_lo, s0
	v_add_co_u32 v4, s0, v4, s8
	v_mul_f32_e32 v0, v0, v8
	v_add_co_ci_u32_e64 v8, null, 0, 0, s0
	v_cmp_le_u32_e32 vcc_lo, s2, v4
	v_add_co_u32 v6, s0, s6, v6
	v_mul_f32_e32 v1, v1, v9
	v_mul_f32_e32 v2, v2, v10
	v_mul_f32_e32 v3, v3, v11
	v_add_co_ci_u32_e64 v7, null, s7, v7, s0
	s_or_b32 s1, vcc_lo, s1
	global_store_dwordx4 v[6:7], v[0:3], off
	s_andn2_b32 exec_lo, exec_lo, s1
	s_cbranch_execz .LBB0_19
.LBB0_3:
	v_lshlrev_b64 v[6:7], 4, v[4:5]
	s_mov_b32 s0, exec_lo
	v_add_co_u32 v0, vcc_lo, s4, v6
	v_add_co_ci_u32_e64 v1, null, s5, v7, vcc_lo
	global_load_dwordx4 v[0:3], v[0:1], off
	s_waitcnt vmcnt(0)
	v_sub_f32_e32 v8, 1.0, v0
	v_add_f32_e32 v9, 1.0, v0
	v_mul_f32_e32 v8, v8, v9
	v_cmp_gt_f32_e32 vcc_lo, 0x800000, v8
	v_cndmask_b32_e64 v9, 0, 32, vcc_lo
	v_ldexp_f32 v8, v8, v9
	v_cndmask_b32_e64 v9, 0, 0xc1b17218, vcc_lo
	v_log_f32_e32 v8, v8
	v_fmac_f32_e32 v9, 0x3f317218, v8
	v_cmpx_nlt_f32_e32 0xc0a00000, v9
	s_xor_b32 s10, exec_lo, s0
	s_cbranch_execz .LBB0_5
	v_mul_f32_e32 v8, 0xcf800000, v9
	v_cmp_lt_f32_e32 vcc_lo, 0x8f800000, v9
	v_cndmask_b32_e64 v8, -v9, v8, vcc_lo
	v_sqrt_f32_e32 v9, v8
	v_add_nc_u32_e32 v10, -1, v9
	v_add_nc_u32_e32 v11, 1, v9
	v_fma_f32 v12, -v10, v9, v8
	v_fma_f32 v13, -v11, v9, v8
	v_cmp_ge_f32_e64 s0, 0, v12
	v_cndmask_b32_e64 v9, v9, v10, s0
	v_cmp_lt_f32_e64 s0, 0, v13
	v_cndmask_b32_e64 v9, v9, v11, s0
	v_mul_f32_e32 v10, 0x37800000, v9
	v_cndmask_b32_e32 v9, v9, v10, vcc_lo
	v_cmp_class_f32_e64 vcc_lo, v8, 0x260
	v_cndmask_b32_e32 v8, v9, v8, vcc_lo
	v_add_f32_e32 v8, 0xc0400000, v8
	v_fmaak_f32 v9, s3, v8, 0x38d3b56b
	v_fmaak_f32 v9, v9, v8, 0x3ab0dc72
	v_fmaak_f32 v9, v9, v8, 0xbb70bde7
	v_fmaak_f32 v9, v9, v8, 0x3bbc127b
	v_fmaak_f32 v9, v9, v8, 0xbbf9c5d7
	v_fmaak_f32 v9, v9, v8, 0x3c1aa57e
	v_fmaak_f32 v9, v9, v8, 0x3f8036db
	v_fmaak_f32 v8, v9, v8, 0x40354f7e
.LBB0_5:
	s_andn2_saveexec_b32 s0, s10
	s_cbranch_execz .LBB0_7
	v_sub_f32_e32 v8, 0xc0200000, v9
	v_fmaak_f32 v9, s9, v8, 0x34b84b36
	v_fmaak_f32 v9, v9, v8, 0xb66c7357
	v_fmaak_f32 v9, v9, v8, 0xb6935ac1
	v_fmaak_f32 v9, v9, v8, 0x396532db
	v_fmaak_f32 v9, v9, v8, 0xbaa45408
	v_fmaak_f32 v9, v9, v8, 0xbb88e4ef
	v_fmaak_f32 v9, v9, v8, 0x3e7c8f63
	v_fmaak_f32 v8, v9, v8, 0x3fc02e2f
.LBB0_7:
	s_or_b32 exec_lo, exec_lo, s0
	v_sub_f32_e32 v9, 1.0, v1
	v_add_f32_e32 v10, 1.0, v1
	s_mov_b32 s0, exec_lo
	v_mul_f32_e32 v9, v9, v10
	v_cmp_gt_f32_e32 vcc_lo, 0x800000, v9
	v_cndmask_b32_e64 v10, 0, 32, vcc_lo
	v_ldexp_f32 v9, v9, v10
	v_cndmask_b32_e64 v10, 0, 0xc1b17218, vcc_lo
	v_log_f32_e32 v9, v9
	v_fmac_f32_e32 v10, 0x3f317218, v9
	v_cmpx_nlt_f32_e32 0xc0a00000, v10
	s_xor_b32 s10, exec_lo, s0
	s_cbranch_execz .LBB0_9
	v_mul_f32_e32 v9, 0xcf800000, v10
	v_cmp_lt_f32_e32 vcc_lo, 0x8f800000, v10
	v_cndmask_b32_e64 v9, -v10, v9, vcc_lo
	v_sqrt_f32_e32 v10, v9
	v_add_nc_u32_e32 v11, -1, v10
	v_add_nc_u32_e32 v12, 1, v10
	v_fma_f32 v13, -v11, v10, v9
	v_fma_f32 v14, -v12, v10, v9
	v_cmp_ge_f32_e64 s0, 0, v13
	v_cndmask_b32_e64 v10, v10, v11, s0
	v_cmp_lt_f32_e64 s0, 0, v14
	v_cndmask_b32_e64 v10, v10, v12, s0
	v_mul_f32_e32 v11, 0x37800000, v10
	v_cndmask_b32_e32 v10, v10, v11, vcc_lo
	v_cmp_class_f32_e64 vcc_lo, v9, 0x260
	v_cndmask_b32_e32 v9, v10, v9, vcc_lo
	v_add_f32_e32 v9, 0xc0400000, v9
	v_fmaak_f32 v10, s3, v9, 0x38d3b56b
	v_fmaak_f32 v10, v10, v9, 0x3ab0dc72
	v_fmaak_f32 v10, v10, v9, 0xbb70bde7
	v_fmaak_f32 v10, v10, v9, 0x3bbc127b
	v_fmaak_f32 v10, v10, v9, 0xbbf9c5d7
	v_fmaak_f32 v10, v10, v9, 0x3c1aa57e
	v_fmaak_f32 v10, v10, v9, 0x3f8036db
	v_fmaak_f32 v9, v10, v9, 0x40354f7e
.LBB0_9:
	s_andn2_saveexec_b32 s0, s10
	s_cbranch_execz .LBB0_11
	v_sub_f32_e32 v9, 0xc0200000, v10
	v_fmaak_f32 v10, s9, v9, 0x34b84b36
	v_fmaak_f32 v10, v10, v9, 0xb66c7357
	v_fmaak_f32 v10, v10, v9, 0xb6935ac1
	v_fmaak_f32 v10, v10, v9, 0x396532db
	v_fmaak_f32 v10, v10, v9, 0xbaa45408
	v_fmaak_f32 v10, v10, v9, 0xbb88e4ef
	v_fmaak_f32 v10, v10, v9, 0x3e7c8f63
	v_fmaak_f32 v9, v10, v9, 0x3fc02e2f
.LBB0_11:
	s_or_b32 exec_lo, exec_lo, s0
	v_sub_f32_e32 v10, 1.0, v2
	v_add_f32_e32 v11, 1.0, v2
	s_mov_b32 s0, exec_lo
	v_mul_f32_e32 v10, v10, v11
	v_cmp_gt_f32_e32 vcc_lo, 0x800000, v10
	v_cndmask_b32_e64 v11, 0, 32, vcc_lo
	v_ldexp_f32 v10, v10, v11
	v_cndmask_b32_e64 v11, 0, 0xc1b17218, vcc_lo
	v_log_f32_e32 v10, v10
	v_fmac_f32_e32 v11, 0x3f317218, v10
	v_cmpx_nlt_f32_e32 0xc0a00000, v11
	s_xor_b32 s10, exec_lo, s0
	s_cbranch_execz .LBB0_13
	v_mul_f32_e32 v10, 0xcf800000, v11
	v_cmp_lt_f32_e32 vcc_lo, 0x8f800000, v11
	v_cndmask_b32_e64 v10, -v11, v10, vcc_lo
	v_sqrt_f32_e32 v11, v10
	v_add_nc_u32_e32 v12, -1, v11
	v_add_nc_u32_e32 v13, 1, v11
	v_fma_f32 v14, -v12, v11, v10
	v_fma_f32 v15, -v13, v11, v10
	v_cmp_ge_f32_e64 s0, 0, v14
	v_cndmask_b32_e64 v11, v11, v12, s0
	v_cmp_lt_f32_e64 s0, 0, v15
	v_cndmask_b32_e64 v11, v11, v13, s0
	v_mul_f32_e32 v12, 0x37800000, v11
	v_cndmask_b32_e32 v11, v11, v12, vcc_lo
	v_cmp_class_f32_e64 vcc_lo, v10, 0x260
	v_cndmask_b32_e32 v10, v11, v10, vcc_lo
	v_add_f32_e32 v10, 0xc0400000, v10
	v_fmaak_f32 v11, s3, v10, 0x38d3b56b
	v_fmaak_f32 v11, v11, v10, 0x3ab0dc72
	v_fmaak_f32 v11, v11, v10, 0xbb70bde7
	v_fmaak_f32 v11, v11, v10, 0x3bbc127b
	v_fmaak_f32 v11, v11, v10, 0xbbf9c5d7
	v_fmaak_f32 v11, v11, v10, 0x3c1aa57e
	v_fmaak_f32 v11, v11, v10, 0x3f8036db
	v_fmaak_f32 v10, v11, v10, 0x40354f7e
.LBB0_13:
	s_andn2_saveexec_b32 s0, s10
	s_cbranch_execz .LBB0_15
	v_sub_f32_e32 v10, 0xc0200000, v11
	v_fmaak_f32 v11, s9, v10, 0x34b84b36
	v_fmaak_f32 v11, v11, v10, 0xb66c7357
	v_fmaak_f32 v11, v11, v10, 0xb6935ac1
	v_fmaak_f32 v11, v11, v10, 0x396532db
	v_fmaak_f32 v11, v11, v10, 0xbaa45408
	v_fmaak_f32 v11, v11, v10, 0xbb88e4ef
	v_fmaak_f32 v11, v11, v10, 0x3e7c8f63
	v_fmaak_f32 v10, v11, v10, 0x3fc02e2f
.LBB0_15:
	s_or_b32 exec_lo, exec_lo, s0
	v_sub_f32_e32 v11, 1.0, v3
	v_add_f32_e32 v12, 1.0, v3
	s_mov_b32 s0, exec_lo
	v_mul_f32_e32 v11, v11, v12
	v_cmp_gt_f32_e32 vcc_lo, 0x800000, v11
	v_cndmask_b32_e64 v12, 0, 32, vcc_lo
	v_ldexp_f32 v11, v11, v12
	v_cndmask_b32_e64 v12, 0, 0xc1b17218, vcc_lo
	v_log_f32_e32 v11, v11
	v_fmac_f32_e32 v12, 0x3f317218, v11
	v_cmpx_nlt_f32_e32 0xc0a00000, v12
	s_xor_b32 s10, exec_lo, s0
	s_cbranch_execz .LBB0_17
	v_mul_f32_e32 v11, 0xcf800000, v12
	v_cmp_lt_f32_e32 vcc_lo, 0x8f800000, v12
	v_cndmask_b32_e64 v11, -v12, v11, vcc_lo
	v_sqrt_f32_e32 v12, v11
	v_add_nc_u32_e32 v13, -1, v12
	v_add_nc_u32_e32 v14, 1, v12
	v_fma_f32 v15, -v13, v12, v11
	v_fma_f32 v16, -v14, v12, v11
	v_cmp_ge_f32_e64 s0, 0, v15
	v_cndmask_b32_e64 v12, v12, v13, s0
	v_cmp_lt_f32_e64 s0, 0, v16
	v_cndmask_b32_e64 v12, v12, v14, s0
	v_mul_f32_e32 v13, 0x37800000, v12
	v_cndmask_b32_e32 v12, v12, v13, vcc_lo
	v_cmp_class_f32_e64 vcc_lo, v11, 0x260
	v_cndmask_b32_e32 v11, v12, v11, vcc_lo
	v_add_f32_e32 v11, 0xc0400000, v11
	v_fmaak_f32 v12, s3, v11, 0x38d3b56b
	v_fmaak_f32 v12, v12, v11, 0x3ab0dc72
	v_fmaak_f32 v12, v12, v11, 0xbb70bde7
	v_fmaak_f32 v12, v12, v11, 0x3bbc127b
	v_fmaak_f32 v12, v12, v11, 0xbbf9c5d7
	v_fmaak_f32 v12, v12, v11, 0x3c1aa57e
	v_fmaak_f32 v12, v12, v11, 0x3f8036db
	v_fmaak_f32 v11, v12, v11, 0x40354f7e
.LBB0_17:
	s_andn2_saveexec_b32 s0, s10
	s_cbranch_execz .LBB0_2
	v_sub_f32_e32 v11, 0xc0200000, v12
	v_fmaak_f32 v12, s9, v11, 0x34b84b36
	v_fmaak_f32 v12, v12, v11, 0xb66c7357
	v_fmaak_f32 v12, v12, v11, 0xb6935ac1
	v_fmaak_f32 v12, v12, v11, 0x396532db
	v_fmaak_f32 v12, v12, v11, 0xbaa45408
	v_fmaak_f32 v12, v12, v11, 0xbb88e4ef
	v_fmaak_f32 v12, v12, v11, 0x3e7c8f63
	v_fmaak_f32 v11, v12, v11, 0x3fc02e2f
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
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 17
		.amdhsa_next_free_sgpr 12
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
	.size	erfinv, .Lfunc_end0-erfinv

	.set erfinv.num_vgpr, 17
	.set erfinv.num_agpr, 0
	.set erfinv.numbered_sgpr, 12
	.set erfinv.num_named_barrier, 0
	.set erfinv.private_seg_size, 0
	.set erfinv.uses_vcc, 1
	.set erfinv.uses_flat_scratch, 0
	.set erfinv.has_dyn_sized_stack, 0
	.set erfinv.has_recursion, 0
	.set erfinv.has_indirect_call, 0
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
    .sgpr_count:     14
    .sgpr_spill_count: 0
    .symbol:         erfinv.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     17
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1030
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
