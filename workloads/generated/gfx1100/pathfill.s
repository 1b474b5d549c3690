; Generated from kernels/pathfill.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	pathfill
	.globl	pathfill
	.p2align	8
	.type	pathfill,@function
pathfill:
	s_clause 0x2
	s_load_b32 s8, s[0:1], 0x24
	s_load_b128 s[4:7], s[0:1], 0x40
	s_load_b64 s[2:3], s[0:1], 0x10
	v_and_b32_e32 v1, 0x3ff, v0
	v_bfe_u32 v2, v0, 10, 10
	s_waitcnt lgkmcnt(0)
	s_and_b32 s5, s8, 0xffff
	s_lshr_b32 s7, s8, 16
	s_mul_i32 s14, s14, s5
	s_mul_i32 s15, s15, s7
	v_add3_u32 v0, s4, s14, v1
	v_add3_u32 v3, s6, s15, v2
	s_mov_b32 s4, exec_lo
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max_u32_e32 v1, v0, v3
	v_cmpx_gt_u32_e64 s3, v1
	s_cbranch_execz .LBB0_54
	s_load_b128 s[4:7], s[0:1], 0x0
	v_mov_b32_e32 v4, 0
	s_cmp_eq_u32 s2, 0
	s_mov_b32 s0, 0
	s_cbranch_scc1 .LBB0_53
	s_mov_b32 s10, 0
	s_mov_b32 s9, 0
	s_mov_b32 s11, 0
	s_mov_b32 s12, 0
	s_mov_b32 s8, 0
	s_mov_b32 s1, 0
	s_branch .LBB0_6
.LBB0_3:
	s_or_b32 exec_lo, exec_lo, s11
.LBB0_4:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_b32 exec_lo, exec_lo, s0
	s_mov_b32 s15, 0
	s_mov_b32 s12, s9
	s_mov_b32 s11, s10
.LBB0_5:
	s_add_i32 s2, s2, -1
	s_add_u32 s4, s4, 4
	s_addc_u32 s5, s5, 0
	s_cmp_eq_u32 s2, 0
	s_mov_b32 s0, s15
	s_cbranch_scc1 .LBB0_53
.LBB0_6:
	s_waitcnt lgkmcnt(0)
	s_load_b32 s13, s[4:5], 0x0
	s_cmp_lt_i32 s0, 3
	s_mov_b32 s18, -1
	s_cbranch_scc1 .LBB0_17
	s_cmp_lt_i32 s0, 4
	s_mov_b32 s15, -1
	s_cbranch_scc1 .LBB0_14
	s_cmp_lt_i32 s0, 5
	s_cbranch_scc1 .LBB0_11
	s_mov_b32 s15, 0
	s_cmp_eq_u32 s0, 5
	s_mov_b32 s14, 0
	s_mov_b32 s16, s9
	s_cbranch_scc0 .LBB0_11
	s_mov_b32 s14, -1
	s_waitcnt lgkmcnt(0)
	s_mov_b32 s16, s13
.LBB0_11:
	s_and_not1_b32 vcc_lo, exec_lo, s15
	s_mov_b32 s17, s10
	s_cbranch_vccnz .LBB0_13
	s_mov_b32 s14, -1
	s_waitcnt lgkmcnt(0)
	s_mov_b32 s17, s13
	s_mov_b32 s16, s9
.LBB0_13:
	s_mov_b32 s15, 0
.LBB0_14:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 vcc_lo, exec_lo, s15
	s_mov_b32 s15, s0
	s_cbranch_vccnz .LBB0_16
	s_mov_b32 s15, 4
	s_mov_b32 s14, 0
	s_mov_b32 s17, s10
	s_waitcnt lgkmcnt(0)
	s_mov_b32 s16, s13
.LBB0_16:
	s_mov_b32 s18, 0
.LBB0_17:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 vcc_lo, exec_lo, s18
	s_cbranch_vccnz .LBB0_23
	s_cmp_lt_i32 s0, 1
	s_mov_b32 s14, -1
	s_cbranch_scc1 .LBB0_25
	s_cmp_gt_i32 s0, 1
	s_cbranch_scc0 .LBB0_21
	s_mov_b32 s14, 0
.LBB0_21:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 vcc_lo, exec_lo, s14
	s_mov_b32 s14, 0
	s_cbranch_vccnz .LBB0_24
	s_mov_b32 s15, 2
	s_mov_b32 s16, s10
	s_waitcnt lgkmcnt(0)
	s_mov_b32 s17, s13
	s_mov_b32 s18, s11
	s_mov_b32 s19, s13
	s_mov_b32 s20, s8
	s_mov_b32 s21, s13
	s_branch .LBB0_25
.LBB0_23:
	s_mov_b32 s9, s16
	s_mov_b32 s10, s17
	s_and_not1_b32 vcc_lo, exec_lo, s14
	s_cbranch_vccnz .LBB0_5
	s_branch .LBB0_35
.LBB0_24:
	s_mov_b32 s15, 0
	s_waitcnt lgkmcnt(0)
	s_mov_b32 s16, s13
	s_mov_b32 s17, s9
	s_mov_b32 s18, s13
	s_mov_b32 s19, s12
	s_mov_b32 s20, s13
	s_mov_b32 s21, s1
.LBB0_25:
	s_and_not1_b32 vcc_lo, exec_lo, s14
	s_mov_b32 s14, 0
	s_cbranch_vccnz .LBB0_34
	s_cmp_lg_u32 s0, 0
	s_cbranch_scc1 .LBB0_33
	s_mov_b32 s19, -1
	s_mov_b32 s15, 0
	s_waitcnt lgkmcnt(0)
	s_cmp_lt_i32 s13, 3
	s_mov_b32 s16, 0
	s_cbranch_scc0 .LBB0_40
	s_and_b32 vcc_lo, exec_lo, s19
	s_cbranch_vccnz .LBB0_45
.LBB0_29:
	s_and_b32 vcc_lo, exec_lo, s16
	s_cbranch_vccnz .LBB0_52
.LBB0_30:
	s_and_not1_b32 vcc_lo, exec_lo, s15
	s_cbranch_vccnz .LBB0_32
.LBB0_31:
	s_mov_b32 s0, 1
	s_mov_b32 s14, 0
	s_mov_b32 s17, s10
	s_mov_b32 s18, s9
.LBB0_32:
	s_mov_b32 s10, s17
	s_mov_b32 s9, s18
.LBB0_33:
	s_mov_b32 s15, s0
	s_mov_b32 s16, s10
	s_mov_b32 s17, s9
	s_mov_b32 s18, s11
	s_mov_b32 s19, s12
	s_mov_b32 s20, s8
	s_mov_b32 s21, s1
.LBB0_34:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_mov_b32 s1, s21
	s_mov_b32 s8, s20
	s_mov_b32 s12, s19
	s_mov_b32 s11, s18
	s_mov_b32 s9, s17
	s_mov_b32 s10, s16
	s_and_not1_b32 vcc_lo, exec_lo, s14
	s_cbranch_vccnz .LBB0_5
.LBB0_35:
	v_cmp_le_i32_e32 vcc_lo, s11, v3
	v_cmp_gt_i32_e64 s0, s10, v3
	s_xor_b32 s0, vcc_lo, s0
	s_waitcnt lgkmcnt(0)
	s_xor_b32 s13, s0, -1
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_saveexec_b32 s0, s13
	s_cbranch_execz .LBB0_4
	v_subrev_nc_u32_e32 v1, s11, v3
	s_sub_i32 s13, s9, s12
	v_subrev_nc_u32_e32 v6, s12, v0
	s_sub_i32 s12, s11, s10
	s_cmp_ge_i32 s11, s10
	v_mul_lo_u32 v5, s13, v1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(SALU_CYCLE_1)
	v_mad_u64_u32 v[1:2], null, s12, v6, v[5:6]
	s_cselect_b32 s12, -1, 0
	v_cmp_gt_i32_e32 vcc_lo, 1, v1
	s_or_b32 s12, s12, vcc_lo
	s_and_saveexec_b32 s13, s12
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s12, exec_lo, s13
	s_cbranch_execz .LBB0_38
	v_cmp_gt_i32_e32 vcc_lo, 0, v1
	s_cmp_gt_i32 s11, s10
	s_cselect_b32 s11, -1, 0
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_and_b32 vcc_lo, s11, vcc_lo
	v_subrev_co_ci_u32_e64 v4, null, 0, v4, vcc_lo
.LBB0_38:
	s_and_not1_saveexec_b32 s11, s12
	s_cbranch_execz .LBB0_3
	s_delay_alu instid0(VALU_DEP_1)
	v_add_nc_u32_e32 v4, 1, v4
	s_branch .LBB0_3
.LBB0_40:
	s_mov_b32 s14, -1
	s_mov_b32 s0, 0
	s_cmp_gt_i32 s13, 3
	s_mov_b32 s17, -1
	s_cbranch_scc0 .LBB0_42
	s_cmp_lg_u32 s13, 4
	s_mov_b32 s17, 0
	s_cselect_b32 s16, -1, 0
.LBB0_42:
	s_and_not1_b32 vcc_lo, exec_lo, s17
	s_mov_b32 s17, s8
	s_mov_b32 s18, s1
	s_cbranch_vccnz .LBB0_44
	s_mov_b32 s0, 4
	s_mov_b32 s14, 0
	s_mov_b32 s17, s10
	s_mov_b32 s18, s9
.LBB0_44:
	s_mov_b32 s19, 0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 vcc_lo, exec_lo, s19
	s_cbranch_vccz .LBB0_29
.LBB0_45:
	s_cmp_gt_i32 s13, 0
	s_mov_b32 s0, -1
	s_cbranch_scc0 .LBB0_49
	s_cmp_eq_u32 s13, 1
	s_mov_b32 s16, -1
	s_cbranch_scc0 .LBB0_48
	s_mov_b32 s16, 0
.LBB0_48:
	s_mov_b32 s0, 0
.LBB0_49:
	s_mov_b32 s14, 0
	s_and_b32 vcc_lo, exec_lo, s0
	s_cbranch_vccz .LBB0_51
	s_cmp_lg_u32 s13, 0
	s_mov_b32 s15, -1
	s_cselect_b32 s16, -1, 0
.LBB0_51:
	s_mov_b32 s0, 3
	s_mov_b32 s17, s10
	s_mov_b32 s18, s9
	s_and_b32 vcc_lo, exec_lo, s16
	s_cbranch_vccz .LBB0_30
.LBB0_52:
	s_mov_b32 s0, 5
	s_mov_b32 s14, 0
	s_mov_b32 s17, s10
	s_mov_b32 s18, s9
	s_mov_b32 s15, 0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 vcc_lo, exec_lo, s15
	s_cbranch_vccz .LBB0_31
	s_branch .LBB0_32
.LBB0_53:
	v_mad_u64_u32 v[1:2], null, v3, s3, v[0:1]
	v_mov_b32_e32 v2, 0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[0:1], 2, v[1:2]
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v0, vcc_lo, s6, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v1, null, s7, v1, vcc_lo
	global_store_b32 v[0:1], v4, off
.LBB0_54:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel pathfill
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 280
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
		.amdhsa_next_free_vgpr 7
		.amdhsa_next_free_sgpr 22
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
		.amdhsa_inst_pref_size 9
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
	.size	pathfill, .Lfunc_end0-pathfill

	.set pathfill.num_vgpr, 7
	.set pathfill.num_agpr, 0
	.set pathfill.numbered_sgpr, 22
	.set pathfill.num_named_barrier, 0
	.set pathfill.private_seg_size, 0
	.set pathfill.uses_vcc, 1
	.set pathfill.uses_flat_scratch, 0
	.set pathfill.has_dyn_sized_stack, 0
	.set pathfill.has_recursion, 0
	.set pathfill.has_indirect_call, 0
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
        .type_name:      'int*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'int*'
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
    .name:           pathfill
    .private_segment_fixed_size: 0
    .sgpr_count:     24
    .sgpr_spill_count: 0
    .symbol:         pathfill.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     7
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
