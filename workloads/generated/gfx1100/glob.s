; Generated from kernels/glob.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	glob
	.globl	glob
	.p2align	8
	.type	glob,@function
glob:
	s_clause 0x1
	s_load_b32 s4, s[0:1], 0x34
	s_load_b64 s[2:3], s[0:1], 0x50
	s_waitcnt lgkmcnt(0)
	s_load_b32 s3, s[0:1], 0x20
	v_mov_b32_e32 v3, 0
	s_and_b32 s4, s4, 0xffff
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mad_u64_u32 v[1:2], null, s15, s4, v[0:1]
	v_add_co_u32 v2, null, s2, v1
	s_mov_b32 s2, exec_lo
	s_waitcnt lgkmcnt(0)
	v_cmpx_gt_u32_e64 s3, v2
	s_cbranch_execz .LBB0_22
	s_load_b256 s[4:11], s[0:1], 0x0
	v_lshlrev_b64 v[1:2], 2, v[2:3]
	s_mov_b32 s2, 0
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v4, vcc_lo, s6, v1
	v_add_co_ci_u32_e64 v5, null, s7, v2, vcc_lo
	global_load_b32 v7, v[4:5], off
	v_mov_b32_e32 v4, 0
	s_branch .LBB0_3
.LBB0_2:
	s_or_b32 exec_lo, exec_lo, s1
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 s0, exec_lo, s0
	v_mov_b32_e32 v7, v4
	s_or_b32 s2, s0, s2
	s_and_not1_b32 s0, s3, exec_lo
	s_and_b32 s1, s7, exec_lo
	s_and_not1_b32 s12, s12, exec_lo
	s_and_b32 s13, s6, exec_lo
	s_or_b32 s3, s0, s1
	s_or_b32 s12, s12, s13
	s_and_not1_b32 exec_lo, exec_lo, s2
	s_cbranch_execz .LBB0_15
.LBB0_3:
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_dual_mov_b32 v5, v3 :: v_dual_mov_b32 v6, v4
	s_mov_b32 s14, 0
	v_cmp_eq_u32_e32 vcc_lo, 0, v5
	s_branch .LBB0_5
.LBB0_4:
	s_or_b32 exec_lo, exec_lo, s1
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 s0, exec_lo, s0
	v_mov_b32_e32 v7, v6
	s_or_b32 s14, s0, s14
	s_and_not1_b32 s0, s13, exec_lo
	s_and_b32 s1, s17, exec_lo
	s_and_not1_b32 s19, s19, exec_lo
	s_or_b32 s13, s0, s1
	s_and_b32 s0, s16, exec_lo
	s_and_not1_b32 s1, s18, exec_lo
	s_and_b32 s18, s15, exec_lo
	s_or_b32 s19, s19, s0
	s_or_b32 s18, s1, s18
	s_and_not1_b32 exec_lo, exec_lo, s14
	s_cbranch_execz .LBB0_13
.LBB0_5:
	v_mov_b32_e32 v3, v5
	s_mov_b32 s21, 0
	s_set_inst_prefetch_distance 0x1
	s_branch .LBB0_8
	.p2align	6
.LBB0_6:
	s_or_b32 exec_lo, exec_lo, s28
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 s0, s25, exec_lo
	s_and_b32 s25, s27, exec_lo
	s_and_b32 s1, s1, exec_lo
	s_or_b32 s25, s0, s25
	s_and_not1_b32 s0, s24, exec_lo
	s_and_not1_b32 s23, s23, exec_lo
	s_or_b32 s24, s0, s1
.LBB0_7:
	s_or_b32 exec_lo, exec_lo, s26
	s_xor_b32 s0, s25, -1
	s_and_b32 s1, exec_lo, s24
	v_add_nc_u32_e32 v3, 1, v3
	s_or_b32 s21, s1, s21
	s_and_not1_b32 s1, s22, exec_lo
	s_and_b32 s22, s23, exec_lo
	s_and_not1_b32 s20, s20, exec_lo
	s_and_b32 s0, s0, exec_lo
	s_or_b32 s22, s1, s22
	s_or_b32 s20, s20, s0
	s_and_not1_b32 exec_lo, exec_lo, s21
	s_cbranch_execz .LBB0_11
.LBB0_8:
	global_load_d16_u8 v0, v3, s[8:9]
	s_waitcnt vmcnt(1)
	v_mov_b32_e32 v4, v7
	s_or_b32 s25, s25, exec_lo
	s_or_b32 s23, s23, exec_lo
	s_or_b32 s24, s24, exec_lo
	s_mov_b32 s26, exec_lo
	s_waitcnt vmcnt(0)
	v_cmpx_ne_u16_e32 42, v0.l
	s_cbranch_execz .LBB0_7
	global_load_d16_hi_u8 v0, v4, s[4:5]
	s_mov_b32 s1, -1
	s_mov_b32 s27, -1
	s_mov_b32 s28, exec_lo
	s_waitcnt vmcnt(0)
	v_cmpx_ne_u16_e32 0, v0.h
	s_cbranch_execz .LBB0_6
	v_cmp_ne_u16_e64 s0, v0.l, v0.h
	v_cmp_ne_u16_e64 s1, 63, v0.l
	v_add_nc_u32_e32 v7, 1, v4
	s_xor_b32 s27, exec_lo, -1
	s_and_b32 s0, s1, s0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_not1_b32 s1, s0, exec_lo
	s_branch .LBB0_6
.LBB0_11:
	s_set_inst_prefetch_distance 0x2
	s_or_b32 exec_lo, exec_lo, s21
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 s1, s17, exec_lo
	s_and_b32 s17, s22, exec_lo
	s_mov_b32 s0, -1
	s_or_b32 s17, s1, s17
	s_or_b32 s16, s16, exec_lo
	s_and_not1_b32 s15, s15, exec_lo
	s_and_saveexec_b32 s1, s20
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s1, exec_lo, s1
	s_cbranch_execz .LBB0_4
	v_add_nc_u32_e32 v6, 1, v6
	s_and_not1_b32 s17, s17, exec_lo
	s_and_not1_b32 s16, s16, exec_lo
	s_or_b32 s15, s15, exec_lo
	s_or_not1_b32 s0, vcc_lo, exec_lo
	s_branch .LBB0_4
.LBB0_13:
	s_or_b32 exec_lo, exec_lo, s14
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 s1, s7, exec_lo
	s_and_b32 s7, s18, exec_lo
	s_and_not1_b32 s6, s6, exec_lo
	s_and_b32 s14, s19, exec_lo
	s_mov_b32 s0, -1
	s_or_b32 s7, s1, s7
	s_or_b32 s6, s6, s14
	s_and_saveexec_b32 s1, s13
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s1, exec_lo, s1
	s_cbranch_execz .LBB0_2
	global_load_d16_hi_u8 v0, v3, s[8:9]
	s_and_not1_b32 s7, s7, exec_lo
	s_and_not1_b32 s6, s6, exec_lo
	s_waitcnt vmcnt(0)
	v_cmp_eq_u16_e32 vcc_lo, 0, v0.h
	s_or_not1_b32 s0, vcc_lo, exec_lo
	s_branch .LBB0_2
.LBB0_15:
	s_or_b32 exec_lo, exec_lo, s2
	s_xor_b32 s1, s12, -1
	s_mov_b32 s0, 0
	s_and_saveexec_b32 s2, s1
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s1, exec_lo, s2
	s_cbranch_execz .LBB0_17
	s_and_b32 s0, s3, exec_lo
.LBB0_17:
	s_or_saveexec_b32 s1, s1
	s_mov_b32 s2, 1
	s_xor_b32 exec_lo, exec_lo, s1
	s_cbranch_execz .LBB0_19
	v_cmp_ne_u16_e32 vcc_lo, 0, v0.l
	s_and_not1_b32 s0, s0, exec_lo
	s_and_b32 s3, vcc_lo, exec_lo
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_b32 s0, s0, s3
.LBB0_19:
	s_or_b32 exec_lo, exec_lo, s1
	v_mov_b32_e32 v0, s2
	s_and_saveexec_b32 s1, s0
	s_cbranch_execz .LBB0_21
	v_mov_b32_e32 v0, 0
.LBB0_21:
	s_or_b32 exec_lo, exec_lo, s1
	v_add_co_u32 v1, vcc_lo, s10, v1
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v2, null, s11, v2, vcc_lo
	global_store_b32 v[1:2], v0, off
.LBB0_22:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel glob
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 296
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
		.amdhsa_next_free_vgpr 8
		.amdhsa_next_free_sgpr 29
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
		.amdhsa_inst_pref_size 7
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

	.set glob.num_vgpr, 8
	.set glob.num_agpr, 0
	.set glob.numbered_sgpr, 29
	.set glob.num_named_barrier, 0
	.set glob.private_seg_size, 0
	.set glob.uses_vcc, 1
	.set glob.uses_flat_scratch, 0
	.set glob.has_dyn_sized_stack, 0
	.set glob.has_recursion, 0
	.set glob.has_indirect_call, 0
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
    .sgpr_count:     31
    .sgpr_spill_count: 0
    .symbol:         glob.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     8
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
