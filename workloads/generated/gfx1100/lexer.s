; Generated from kernels/lexer.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	lexer
	.globl	lexer
	.p2align	8
	.type	lexer,@function
lexer:
	s_clause 0x1
	s_load_b32 s4, s[0:1], 0x2c
	s_load_b64 s[2:3], s[0:1], 0x48
	s_waitcnt lgkmcnt(0)
	s_load_b32 s3, s[0:1], 0x18
	v_mov_b32_e32 v5, 0
	s_and_b32 s4, s4, 0xffff
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mad_u64_u32 v[1:2], null, s15, s4, v[0:1]
	v_add_co_u32 v4, null, s2, v1
	s_mov_b32 s2, exec_lo
	s_waitcnt lgkmcnt(0)
	v_cmpx_gt_u32_e64 s3, v4
	s_cbranch_execz .LBB0_32
	s_clause 0x1
	s_load_b128 s[4:7], s[0:1], 0x0
	s_load_b64 s[8:9], s[0:1], 0x10
	v_dual_mov_b32 v1, v5 :: v_dual_add_nc_u32 v0, 1, v4
	v_lshlrev_b64 v[2:3], 2, v[4:5]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[0:1], 2, v[0:1]
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v0, vcc_lo, s6, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v1, null, s7, v1, vcc_lo
	v_add_co_u32 v2, vcc_lo, s6, v2
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v3, null, s7, v3, vcc_lo
	s_clause 0x1
	global_load_b32 v6, v[0:1], off
	global_load_b32 v7, v[2:3], off
	v_mov_b32_e32 v3, v5
	v_mov_b32_e32 v0, v5
	v_mov_b32_e32 v1, v5
	v_mov_b32_e32 v2, v5
	s_mov_b32 s6, exec_lo
	s_waitcnt vmcnt(0)
	v_cmpx_lt_u32_e64 v7, v6
	s_cbranch_execz .LBB0_31
	v_mov_b32_e32 v3, 0
	s_mov_b32 s7, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_mov_b32_e32 v10, v3
	v_mov_b32_e32 v0, v3
	v_mov_b32_e32 v1, v3
	v_mov_b32_e32 v2, v3
	v_mov_b32_e32 v9, v3
	v_mov_b32_e32 v8, v3
	s_branch .LBB0_6
.LBB0_3:
	s_or_b32 exec_lo, exec_lo, s0
	v_mov_b32_e32 v13, v9
.LBB0_4:
	s_or_b32 exec_lo, exec_lo, s1
	s_delay_alu instid0(VALU_DEP_1)
	v_mov_b32_e32 v9, v13
.LBB0_5:
	s_or_b32 exec_lo, exec_lo, s10
	v_add_co_u32 v7, vcc_lo, v7, 1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_add_co_ci_u32_e64 v3, null, 0, v3, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v7, v6
	s_or_b32 s7, vcc_lo, s7
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 exec_lo, exec_lo, s7
	s_cbranch_execz .LBB0_30
.LBB0_6:
	s_waitcnt vmcnt(0)
	v_add_co_u32 v11, vcc_lo, s4, v7
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v12, null, s5, v3, vcc_lo
	v_mov_b32_e32 v14, v10
	s_mov_b32 s0, exec_lo
	global_load_d16_u8 v11, v[11:12], off
	v_cmpx_lt_i32_e32 2, v10
	s_xor_b32 s0, exec_lo, s0
	s_cbranch_execz .LBB0_10
	v_cmp_gt_i32_e32 vcc_lo, 4, v10
	v_mov_b32_e32 v10, 3
	s_and_saveexec_b32 s1, vcc_lo
	s_cbranch_execz .LBB0_9
	s_waitcnt vmcnt(0)
	v_and_b16 v10.l, 0xff, v11.l
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_cmp_eq_u16_e32 vcc_lo, 34, v10.l
	v_cndmask_b32_e64 v11, 3, 0, vcc_lo
	v_cmp_ne_u16_e32 vcc_lo, 0x5c, v10.l
	v_cndmask_b32_e32 v10, 4, v11, vcc_lo
.LBB0_9:
	s_or_b32 exec_lo, exec_lo, s1
.LBB0_10:
	s_and_not1_saveexec_b32 s10, s0
	s_cbranch_execz .LBB0_5
	s_waitcnt vmcnt(0)
	v_sub_nc_u16 v10.l, v11.l, 48
	v_add_nc_u16 v10.h, 0xff9f, v11.l
	v_and_b32_e32 v12, 0xff, v11
	v_cmp_lt_i32_e64 s3, 1, v14
	s_mov_b32 s11, 0
	v_and_b16 v10.l, 0xff, v10.l
	v_and_b16 v10.h, 0xff, v10.h
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_cmp_gt_u16_e64 s1, 10, v10.l
	v_cmp_gt_u16_e64 s2, 26, v10.h
	v_cmp_lt_u16_e64 s0, 25, v10.h
	v_cmp_lt_u16_e32 vcc_lo, 9, v10.l
	s_and_saveexec_b32 s12, s3
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s3, exec_lo, s12
	s_cbranch_execz .LBB0_17
	s_and_saveexec_b32 s12, vcc_lo
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s12, exec_lo, s12
	s_cbranch_execz .LBB0_14
	s_mov_b32 s11, exec_lo
	v_add_nc_u32_e32 v8, v9, v8
.LBB0_14:
	s_or_saveexec_b32 s12, s12
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 exec_lo, exec_lo, s12
	s_cbranch_execz .LBB0_16
	v_mul_lo_u32 v10, v9, 10
	s_delay_alu instid0(VALU_DEP_1)
	v_add3_u32 v13, v10, v12, 0xffffffd0
.LBB0_16:
	s_or_b32 exec_lo, exec_lo, s12
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 s11, s11, exec_lo
.LBB0_17:
	s_or_saveexec_b32 s12, s3
	v_mov_b32_e32 v10, 2
	s_xor_b32 exec_lo, exec_lo, s12
	s_cbranch_execz .LBB0_21
	s_mov_b32 s13, -1
	s_mov_b32 s14, exec_lo
	v_cmpx_eq_u32_e32 1, v14
	s_cbranch_execz .LBB0_20
	s_nor_b32 s1, s2, s1
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_not1_b32 s13, s1, exec_lo
.LBB0_20:
	s_or_b32 exec_lo, exec_lo, s14
	v_dual_mov_b32 v10, 1 :: v_dual_mov_b32 v13, v9
	s_and_not1_b32 s1, s11, exec_lo
	s_and_b32 s2, s13, exec_lo
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_b32 s11, s1, s2
.LBB0_21:
	s_or_b32 exec_lo, exec_lo, s12
	s_and_saveexec_b32 s1, s11
	s_cbranch_execz .LBB0_4
	s_and_saveexec_b32 s2, s0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s0, exec_lo, s2
	s_cbranch_execz .LBB0_28
	s_and_saveexec_b32 s2, vcc_lo
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s2, exec_lo, s2
	s_cbranch_execz .LBB0_25
	v_and_b16 v10.l, 0xff, v11.l
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_eq_u16_e32 vcc_lo, 34, v10.l
	v_add_co_ci_u32_e64 v2, null, 0, v2, vcc_lo
	v_cndmask_b32_e64 v10, 0, 3, vcc_lo
.LBB0_25:
	s_and_not1_saveexec_b32 s2, s2
	s_cbranch_execz .LBB0_27
	v_dual_mov_b32 v10, 2 :: v_dual_add_nc_u32 v1, 1, v1
	v_subrev_nc_u32_e32 v9, 48, v12
.LBB0_27:
	s_or_b32 exec_lo, exec_lo, s2
.LBB0_28:
	s_and_not1_saveexec_b32 s0, s0
	s_cbranch_execz .LBB0_3
	v_mov_b32_e32 v10, 1
	v_add_nc_u32_e32 v0, 1, v0
	s_branch .LBB0_3
.LBB0_30:
	s_or_b32 exec_lo, exec_lo, s7
	v_cmp_eq_u32_e32 vcc_lo, 2, v10
	v_cndmask_b32_e32 v3, 0, v9, vcc_lo
	s_delay_alu instid0(VALU_DEP_1)
	v_add_nc_u32_e32 v3, v3, v8
.LBB0_31:
	s_or_b32 exec_lo, exec_lo, s6
	v_lshlrev_b64 v[4:5], 4, v[4:5]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v4, vcc_lo, s8, v4
	v_add_co_ci_u32_e64 v5, null, s9, v5, vcc_lo
	global_store_b128 v[4:5], v[0:3], off
.LBB0_32:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel lexer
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
		.amdhsa_next_free_vgpr 15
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
		.amdhsa_inst_pref_size 8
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
	.size	lexer, .Lfunc_end0-lexer

	.set lexer.num_vgpr, 15
	.set lexer.num_agpr, 0
	.set lexer.numbered_sgpr, 16
	.set lexer.num_named_barrier, 0
	.set lexer.private_seg_size, 0
	.set lexer.uses_vcc, 1
	.set lexer.uses_flat_scratch, 0
	.set lexer.has_dyn_sized_stack, 0
	.set lexer.has_recursion, 0
	.set lexer.has_indirect_call, 0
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
        .offset:         16
        .size:           8
        .type_name:      'uint4*'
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
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 288
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           lexer
    .private_segment_fixed_size: 0
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         lexer.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     15
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
