; Generated from kernels/matmul.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	matmul
	.globl	matmul
	.p2align	8
	.type	matmul,@function
matmul:
	s_load_b128 s[8:11], s[0:1], 0x48
	s_waitcnt lgkmcnt(0)
	s_clause 0x2
	s_load_b32 s9, s[0:1], 0x18
	s_load_b128 s[4:7], s[0:1], 0x0
	s_load_b64 s[2:3], s[0:1], 0x10
	v_and_b32_e32 v1, 0x3ff, v0
	v_bfe_u32 v7, v0, 10, 10
	s_lshl_b32 s1, s14, 4
	s_lshl_b32 s0, s15, 4
	s_waitcnt lgkmcnt(0)
	s_cmp_eq_u32 s9, 0
	v_add3_u32 v0, s8, s1, v1
	v_add3_u32 v6, s10, s0, v7
	s_mov_b32 s10, 0
	s_cbranch_scc1 .LBB0_9
	v_lshlrev_b32_e32 v2, 2, v1
	v_dual_mov_b32 v8, 0 :: v_dual_lshlrev_b32 v9, 6, v7
	v_cmp_gt_u32_e64 s0, s9, v0
	v_cmp_gt_u32_e32 vcc_lo, s9, v6
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mad_u64_u32 v[4:5], null, v7, s9, v[1:2]
	v_dual_mov_b32 v5, 0 :: v_dual_add_nc_u32 v10, v9, v2
	v_add_nc_u32_e32 v11, 0x400, v2
	v_mad_u64_u32 v[2:3], null, v6, s9, v[1:2]
	s_delay_alu instid0(VALU_DEP_4)
	v_add3_u32 v3, s8, s1, v4
	s_lshl_b32 s8, s9, 4
	s_branch .LBB0_4
.LBB0_2:
	s_or_b32 exec_lo, exec_lo, s12
.LBB0_3:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_b32 exec_lo, exec_lo, s11
	s_waitcnt vmcnt(0)
	ds_store_b32 v10, v4 offset:1024
	s_waitcnt lgkmcnt(0)
	s_barrier
	buffer_gl0_inv
	ds_load_2addr_b32 v[12:13], v11 offset1:16
	ds_load_2addr_b32 v[14:15], v11 offset0:32 offset1:48
	ds_load_2addr_b32 v[16:17], v11 offset0:64 offset1:80
	ds_load_2addr_b32 v[18:19], v9 offset1:1
	ds_load_2addr_b32 v[20:21], v9 offset0:2 offset1:3
	ds_load_2addr_b32 v[22:23], v9 offset0:4 offset1:5
	ds_load_2addr_b32 v[24:25], v9 offset0:6 offset1:7
	ds_load_2addr_b32 v[26:27], v11 offset0:96 offset1:112
	ds_load_2addr_b32 v[28:29], v11 offset0:128 offset1:144
	ds_load_2addr_b32 v[30:31], v11 offset0:160 offset1:176
	ds_load_2addr_b32 v[32:33], v11 offset0:192 offset1:208
	ds_load_2addr_b32 v[34:35], v9 offset0:8 offset1:9
	ds_load_2addr_b32 v[36:37], v9 offset0:10 offset1:11
	ds_load_2addr_b32 v[38:39], v9 offset0:12 offset1:13
	ds_load_2addr_b32 v[40:41], v9 offset0:14 offset1:15
	ds_load_2addr_b32 v[42:43], v11 offset0:224 offset1:240
	s_add_i32 s10, s10, 16
	v_add_nc_u32_e32 v3, s8, v3
	s_cmp_ge_u32 s10, s9
	s_waitcnt lgkmcnt(12)
	v_fmac_f32_e32 v8, v18, v12
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v19, v13
	s_waitcnt lgkmcnt(11)
	v_fmac_f32_e32 v8, v20, v14
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v21, v15
	s_waitcnt lgkmcnt(10)
	v_fmac_f32_e32 v8, v22, v16
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v23, v17
	s_waitcnt lgkmcnt(8)
	v_fmac_f32_e32 v8, v24, v26
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v25, v27
	s_waitcnt lgkmcnt(4)
	v_fmac_f32_e32 v8, v34, v28
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v35, v29
	s_waitcnt lgkmcnt(3)
	v_fmac_f32_e32 v8, v36, v30
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v37, v31
	s_waitcnt lgkmcnt(2)
	v_fmac_f32_e32 v8, v38, v32
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v8, v39, v33
	s_waitcnt lgkmcnt(0)
	v_fmac_f32_e32 v8, v40, v42
	s_delay_alu instid0(VALU_DEP_1)
	v_fmac_f32_e32 v8, v41, v43
	s_barrier
	buffer_gl0_inv
	s_cbranch_scc1 .LBB0_10
.LBB0_4:
	v_add_nc_u32_e32 v4, s10, v1
	v_mov_b32_e32 v12, 0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(SALU_CYCLE_1)
	v_cmp_gt_u32_e64 s1, s9, v4
	s_and_b32 s1, vcc_lo, s1
	s_and_saveexec_b32 s11, s1
	s_cbranch_execz .LBB0_6
	v_add_nc_u32_e32 v4, s10, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[12:13], 2, v[4:5]
	v_add_co_u32 v12, s1, s4, v12
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v13, null, s5, v13, s1
	global_load_b32 v12, v[12:13], off
.LBB0_6:
	s_or_b32 exec_lo, exec_lo, s11
	v_mov_b32_e32 v4, 0
	s_waitcnt vmcnt(0)
	ds_store_b32 v10, v12
	s_and_saveexec_b32 s11, s0
	s_cbranch_execz .LBB0_3
	v_add_nc_u32_e32 v4, s10, v7
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_gt_u32_e64 s1, s9, v4
	v_mov_b32_e32 v4, 0
	s_and_saveexec_b32 s12, s1
	s_cbranch_execz .LBB0_2
	v_mov_b32_e32 v4, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[12:13], 2, v[3:4]
	v_add_co_u32 v12, s1, s6, v12
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v13, null, s7, v13, s1
	global_load_b32 v4, v[12:13], off
	s_branch .LBB0_2
.LBB0_9:
	v_mov_b32_e32 v8, 0
.LBB0_10:
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_max_u32_e32 v1, v6, v0
	s_mov_b32 s0, exec_lo
	v_cmpx_gt_u32_e64 s9, v1
	s_cbranch_execz .LBB0_12
	v_mad_u64_u32 v[1:2], null, v6, s9, v[0:1]
	v_mov_b32_e32 v2, 0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[0:1], 2, v[1:2]
	v_add_co_u32 v0, vcc_lo, s2, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v1, null, s3, v1, vcc_lo
	global_store_b32 v[0:1], v8, off
.LBB0_12:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel matmul
		.amdhsa_group_segment_fixed_size 2048
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 288
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 1
		.amdhsa_next_free_vgpr 44
		.amdhsa_next_free_sgpr 16
		.amdhsa_reserve_vcc 1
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
		.amdhsa_inst_pref_size 6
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

	.set matmul.num_vgpr, 44
	.set matmul.num_agpr, 0
	.set matmul.numbered_sgpr, 16
	.set matmul.num_named_barrier, 0
	.set matmul.private_seg_size, 0
	.set matmul.uses_vcc, 1
	.set matmul.uses_flat_scratch, 0
	.set matmul.has_dyn_sized_stack, 0
	.set matmul.has_recursion, 0
	.set matmul.has_indirect_call, 0
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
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
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         matmul.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     44
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
