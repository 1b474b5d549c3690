; Generated from kernels/sortnet.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	sortnet
	.globl	sortnet
	.p2align	8
	.type	sortnet,@function
sortnet:
	s_clause 0x1
	s_load_b32 s4, s[0:1], 0x48
	s_load_b64 s[2:3], s[0:1], 0x18
	s_lshl_b32 s5, s15, 6
	s_waitcnt lgkmcnt(0)
	v_add3_u32 v0, s4, s5, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_gt_u32_e32 vcc_lo, s3, v0
	s_and_saveexec_b32 s3, vcc_lo
	s_cbranch_execz .LBB0_8
	s_clause 0x1
	s_load_b128 s[4:7], s[0:1], 0x0
	s_load_b64 s[0:1], s[0:1], 0x10
	v_dual_mov_b32 v1, 0 :: v_dual_lshlrev_b32 v0, 4, v0
	v_mov_b32_e32 v5, 4
	s_cmp_eq_u32 s2, 0
	s_delay_alu instid0(VALU_DEP_2)
	v_lshlrev_b64 v[33:34], 2, v[0:1]
	s_cbranch_scc1 .LBB0_6
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v2, vcc_lo, s6, v33
	v_add_co_ci_u32_e64 v3, null, s7, v34, vcc_lo
	v_dual_mov_b32 v15, 14 :: v_dual_mov_b32 v14, 13
	v_dual_mov_b32 v13, 12 :: v_dual_mov_b32 v12, 11
	s_clause 0x3
	global_load_b128 v[29:32], v[2:3], off offset:48
	global_load_b128 v[25:28], v[2:3], off offset:32
	global_load_b128 v[21:24], v[2:3], off offset:16
	global_load_b128 v[17:20], v[2:3], off
	v_dual_mov_b32 v3, 2 :: v_dual_mov_b32 v16, 15
	v_dual_mov_b32 v11, 10 :: v_dual_mov_b32 v10, 9
	v_dual_mov_b32 v9, 8 :: v_dual_mov_b32 v8, 7
	v_dual_mov_b32 v7, 6 :: v_dual_mov_b32 v6, 5
	v_dual_mov_b32 v5, 4 :: v_dual_mov_b32 v4, 3
	v_mov_b32_e32 v2, 1
	s_set_inst_prefetch_distance 0x1
	s_branch .LBB0_4
	.p2align	6
.LBB0_3:
	s_or_b32 exec_lo, exec_lo, s3
	s_add_i32 s2, s2, -1
	s_add_u32 s4, s4, 8
	s_addc_u32 s5, s5, 0
	s_cmp_eq_u32 s2, 0
	s_cbranch_scc1 .LBB0_7
.LBB0_4:
	s_load_b64 s[8:9], s[4:5], 0x0
	s_mov_b32 s3, exec_lo
	s_waitcnt lgkmcnt(0)
	s_and_b32 s7, s8, 15
	s_and_b32 s6, s9, 15
	s_mov_b32 m0, s7
	s_waitcnt vmcnt(0)
	v_movrels_b32_e32 v0, v17
	s_mov_b32 m0, s6
	v_movrels_b32_e32 v35, v17
	s_delay_alu instid0(VALU_DEP_1)
	v_cmpx_gt_u32_e64 v0, v35
	s_cbranch_execz .LBB0_3
	s_mov_b32 m0, s6
	v_movrels_b32_e32 v36, v1
	s_mov_b32 m0, s7
	v_movrels_b32_e32 v37, v1
	v_movreld_b32_e32 v17, v35
	s_delay_alu instid0(VALU_DEP_3)
	v_movreld_b32_e32 v1, v36
	s_mov_b32 m0, s6
	v_movreld_b32_e32 v17, v0
	v_movreld_b32_e32 v1, v37
	s_branch .LBB0_3
.LBB0_6:
	v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v2, 1
	v_dual_mov_b32 v3, 2 :: v_dual_mov_b32 v4, 3
	v_dual_mov_b32 v6, 5 :: v_dual_mov_b32 v7, 6
	v_dual_mov_b32 v8, 7 :: v_dual_mov_b32 v9, 8
	v_dual_mov_b32 v10, 9 :: v_dual_mov_b32 v11, 10
	v_dual_mov_b32 v12, 11 :: v_dual_mov_b32 v13, 12
	v_dual_mov_b32 v14, 13 :: v_dual_mov_b32 v15, 14
	v_mov_b32_e32 v16, 15
.LBB0_7:
	s_set_inst_prefetch_distance 0x2
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v17, vcc_lo, s0, v33
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v18, null, s1, v34, vcc_lo
	s_clause 0x3
	global_store_b128 v[17:18], v[1:4], off
	global_store_b128 v[17:18], v[5:8], off offset:16
	global_store_b128 v[17:18], v[9:12], off offset:32
	global_store_b128 v[17:18], v[13:16], off offset:48
.LBB0_8:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel sortnet
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 288
		.amdhsa_user_sgpr_count 15
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 38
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
		.amdhsa_inst_pref_size 4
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
	.size	sortnet, .Lfunc_end0-sortnet

	.set sortnet.num_vgpr, 38
	.set sortnet.num_agpr, 0
	.set sortnet.numbered_sgpr, 16
	.set sortnet.num_named_barrier, 0
	.set sortnet.private_seg_size, 0
	.set sortnet.uses_vcc, 1
	.set sortnet.uses_flat_scratch, 0
	.set sortnet.has_dyn_sized_stack, 0
	.set sortnet.has_recursion, 0
	.set sortnet.has_indirect_call, 0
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
        .type_name:      'uint2*'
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
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         28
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
    .max_flat_workgroup_size: 64
    .name:           sortnet
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 64
      - 1
      - 1
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         sortnet.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     38
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
