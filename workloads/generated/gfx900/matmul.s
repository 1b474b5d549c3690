; Generated from kernels/matmul.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.protected	matmul
	.globl	matmul
	.p2align	8
	.type	matmul,@function
matmul:
	s_load_dwordx4 s[16:19], s[4:5], 0x48
	s_load_dword s14, s[4:5], 0x18
	s_load_dwordx4 s[8:11], s[4:5], 0x0
	s_load_dwordx2 s[12:13], s[4:5], 0x10
	s_lshl_b32 s0, s6, 4
	s_waitcnt lgkmcnt(0)
	s_add_i32 s2, s16, s0
	s_lshl4_add_u32 s0, s7, s18
	v_add_u32_e32 v2, s2, v0
	v_add_u32_e32 v8, s0, v1
	s_cmp_eq_u32 s14, 0
	s_mov_b32 s15, 0
	s_cbranch_scc1 .LBB0_9
	v_mul_lo_u32 v4, v1, s14
	v_lshlrev_b32_e32 v9, 6, v1
	v_lshlrev_b32_e32 v3, 2, v0
	v_or_b32_e32 v10, v9, v3
	v_or_b32_e32 v11, 0x400, v3
	v_add3_u32 v3, v0, v4, s2
	v_mad_u64_u32 v[5:6], s[2:3], v8, s14, v[0:1]
	v_cmp_gt_u32_e32 vcc, s14, v8
	v_cmp_gt_u32_e64 s[0:1], s14, v2
	s_lshl_b32 s16, s14, 4
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v12, 0
	s_branch .LBB0_4
.LBB0_2:
	s_or_b64 exec, exec, s[6:7]
.LBB0_3:
	s_or_b64 exec, exec, s[4:5]
	s_waitcnt vmcnt(0)
	ds_write_b32 v10, v4 offset:1024
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read2_b32 v[13:14], v9 offset1:1
	ds_read2_b32 v[15:16], v11 offset1:16
	ds_read2_b32 v[17:18], v11 offset0:32 offset1:48
	ds_read2_b32 v[19:20], v9 offset0:2 offset1:3
	ds_read2_b32 v[21:22], v9 offset0:4 offset1:5
	ds_read2_b32 v[23:24], v9 offset0:6 offset1:7
	s_waitcnt lgkmcnt(4)
	v_fma_f32 v4, v13, v15, v12
	ds_read2_b32 v[12:13], v11 offset0:64 offset1:80
	v_fma_f32 v4, v14, v16, v4
	s_waitcnt lgkmcnt(3)
	v_fma_f32 v4, v19, v17, v4
	ds_read2_b32 v[14:15], v11 offset0:96 offset1:112
	v_fma_f32 v4, v20, v18, v4
	s_waitcnt lgkmcnt(1)
	v_fma_f32 v4, v21, v12, v4
	v_fma_f32 v4, v22, v13, v4
	ds_read2_b32 v[12:13], v9 offset0:8 offset1:9
	ds_read2_b32 v[16:17], v11 offset0:128 offset1:144
	s_waitcnt lgkmcnt(2)
	v_fma_f32 v4, v23, v14, v4
	v_fma_f32 v4, v24, v15, v4
	ds_read2_b32 v[14:15], v9 offset0:10 offset1:11
	ds_read2_b32 v[18:19], v9 offset0:12 offset1:13
	ds_read2_b32 v[20:21], v9 offset0:14 offset1:15
	s_add_i32 s15, s15, 16
	s_waitcnt lgkmcnt(3)
	v_fma_f32 v4, v12, v16, v4
	v_fma_f32 v4, v13, v17, v4
	ds_read2_b32 v[12:13], v11 offset0:160 offset1:176
	ds_read2_b32 v[16:17], v11 offset0:192 offset1:208
	ds_read2_b32 v[22:23], v11 offset0:224 offset1:240
	s_cmp_ge_u32 s15, s14
	v_add_u32_e32 v3, s16, v3
	s_waitcnt lgkmcnt(2)
	v_fma_f32 v4, v14, v12, v4
	v_fma_f32 v4, v15, v13, v4
	s_waitcnt lgkmcnt(1)
	v_fma_f32 v4, v18, v16, v4
	v_fma_f32 v4, v19, v17, v4
	s_waitcnt lgkmcnt(0)
	v_fma_f32 v4, v20, v22, v4
	v_fma_f32 v12, v21, v23, v4
	s_barrier
	s_cbranch_scc1 .LBB0_10
.LBB0_4:
	v_add_u32_e32 v4, s15, v0
	v_cmp_gt_u32_e64 s[2:3], s14, v4
	s_and_b64 s[2:3], vcc, s[2:3]
	v_mov_b32_e32 v4, 0
	s_and_saveexec_b64 s[4:5], s[2:3]
	s_cbranch_execz .LBB0_6
	v_add_u32_e32 v6, s15, v5
	v_lshlrev_b64 v[13:14], 2, v[6:7]
	v_mov_b32_e32 v4, s9
	v_add_co_u32_e64 v13, s[2:3], s8, v13
	v_addc_co_u32_e64 v14, s[2:3], v4, v14, s[2:3]
	global_load_dword v4, v[13:14], off
.LBB0_6:
	s_or_b64 exec, exec, s[4:5]
	s_waitcnt vmcnt(0)
	ds_write_b32 v10, v4
	v_mov_b32_e32 v4, 0
	s_and_saveexec_b64 s[4:5], s[0:1]
	s_cbranch_execz .LBB0_3
	v_add_u32_e32 v4, s15, v1
	v_cmp_gt_u32_e64 s[2:3], s14, v4
	v_mov_b32_e32 v4, 0
	s_and_saveexec_b64 s[6:7], s[2:3]
	s_cbranch_execz .LBB0_2
	v_mov_b32_e32 v4, v7
	v_lshlrev_b64 v[13:14], 2, v[3:4]
	v_mov_b32_e32 v4, s11
	v_add_co_u32_e64 v13, s[2:3], s10, v13
	v_addc_co_u32_e64 v14, s[2:3], v4, v14, s[2:3]
	global_load_dword v4, v[13:14], off
	s_branch .LBB0_2
.LBB0_9:
	v_mov_b32_e32 v12, 0
.LBB0_10:
	v_max_u32_e32 v0, v8, v2
	v_cmp_gt_u32_e32 vcc, s14, v0
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_12
	v_mad_u64_u32 v[0:1], s[0:1], v8, s14, v[2:3]
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v2, s13
	v_lshlrev_b64 v[0:1], 2, v[0:1]
	v_add_co_u32_e32 v0, vcc, s12, v0
	v_addc_co_u32_e32 v1, vcc, v2, v1, vcc
	global_store_dword v[0:1], v12, off
.LBB0_12:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel matmul
		.amdhsa_group_segment_fixed_size 2048
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 288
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
		.amdhsa_next_free_vgpr 25
		.amdhsa_next_free_sgpr 20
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
	.size	matmul, .Lfunc_end0-matmul

	.set matmul.num_vgpr, 25
	.set matmul.num_agpr, 0
	.set matmul.numbered_sgpr, 20
	.set matmul.num_named_barrier, 0
	.set matmul.private_seg_size, 0
	.set matmul.uses_vcc, 1
	.set matmul.uses_flat_scratch, 0
	.set matmul.has_dyn_sized_stack, 0
	.set matmul.has_recursion, 0
	.set matmul.has_indirect_call, 0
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
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_const:       true
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .type_name:      'float*'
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
    .group_segment_fixed_size: 2048
    .kernarg_segment_align: 8
    .kernarg_segment_size: 288
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           matmul
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 16
      - 16
      - 1
    .sgpr_count:     24
    .sgpr_spill_count: 0
    .symbol:         matmul.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     25
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
