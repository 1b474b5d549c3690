; Generated from kernels/utf8.cl by `make kernels`; do not edit.
	.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
	.amdhsa_code_object_version 6
	.text
	.protected	utf8
	.globl	utf8
	.p2align	8
	.type	utf8,@function
utf8:
	s_clause 0x2
	s_load_dword s2, s[4:5], 0x24
	s_load_dwordx2 s[8:9], s[4:5], 0x40
	s_load_dword s12, s[4:5], 0x10
	s_add_u32 s0, s4, 24
	s_addc_u32 s1, s5, 0
	v_mov_b32_e32 v5, 0
	s_waitcnt lgkmcnt(0)
	s_and_b32 s2, s2, 0xffff
	v_mad_u64_u32 v[0:1], null, s6, s2, v[0:1]
	v_add_co_u32 v4, s[6:7], s8, v0
	v_add_co_ci_u32_e64 v0, null, s9, 0, s[6:7]
	s_mov_b64 s[6:7], exec
	v_cmpx_gt_u32_e64 s12, v4
	s_cbranch_execz .LBB0_43
	s_load_dword s0, s[0:1], 0x0
	s_load_dwordx4 s[4:7], s[4:5], 0x0
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s13, s0, s2
	s_mov_b64 s[2:3], 0
	s_branch .LBB0_4
.LBB0_2:
	s_or_b64 exec, exec, s[8:9]
.LBB0_3:
	s_or_b64 exec, exec, s[0:1]
	v_add_co_u32 v4, s[0:1], v4, s13
	v_add_co_ci_u32_e64 v8, null, 0, 0, s[0:1]
	v_add_co_u32 v6, s[0:1], s6, v6
	v_cmp_le_u32_e32 vcc, s12, v4
	v_add_co_ci_u32_e64 v7, null, s7, v7, s[0:1]
	s_or_b64 s[2:3], vcc, s[2:3]
	global_store_dwordx4 v[6:7], v[0:3], off
	s_andn2_b64 exec, exec, s[2:3]
	s_cbranch_execz .LBB0_43
.LBB0_4:
	v_lshlrev_b64 v[6:7], 4, v[4:5]
	s_mov_b64 s[0:1], exec
	v_add_co_u32 v0, vcc, s4, v6
	v_add_co_ci_u32_e64 v1, null, s5, v7, vcc
	global_load_dwordx4 v[0:3], v[0:1], off
	s_waitcnt vmcnt(0)
	v_cmpx_lt_u32_e32 0x7f, v0
	s_cbranch_execz .LBB0_14
	s_mov_b64 s[8:9], exec
	v_cmpx_lt_u32_e32 0x7ff, v0
	s_xor_b64 s[8:9], exec, s[8:9]
	s_cbranch_execz .LBB0_11
	s_mov_b64 s[10:11], exec
	v_cmpx_lt_u32_e32 0xffff, v0
	s_xor_b64 s[10:11], exec, s[10:11]
	s_cbranch_execz .LBB0_8
	v_lshlrev_b32_e32 v8, 10, v0
	v_lshlrev_b32_e32 v9, 24, v0
	v_lshrrev_b32_e32 v10, 18, v0
	v_lshrrev_b32_e32 v11, 4, v0
	v_and_b32_e32 v8, 0x3f0000, v8
	v_and_b32_e32 v9, 0.5, v9
	v_and_b32_e32 v11, 0x3f00, v11
	v_or3_b32 v8, v10, v9, v8
	v_or3_b32 v8, v8, v11, 0x808080f0
.LBB0_8:
	s_andn2_saveexec_b64 s[10:11], s[10:11]
	s_cbranch_execz .LBB0_10
	v_lshrrev_b32_e32 v8, 12, v0
	v_lshlrev_b32_e32 v9, 2, v0
	v_lshlrev_b32_e32 v10, 16, v0
	v_and_b32_e32 v9, 0x3f00, v9
	v_and_or_b32 v8, 0x3f0000, v10, v8
	v_or3_b32 v8, v8, v9, 0x8080e0
.LBB0_10:
	s_or_b64 exec, exec, s[10:11]
.LBB0_11:
	s_andn2_saveexec_b64 s[8:9], s[8:9]
	s_cbranch_execz .LBB0_13
	v_lshlrev_b32_e32 v8, 8, v0
	v_lshrrev_b32_e32 v0, 6, v0
	v_and_b32_e32 v8, 0x3f00, v8
	v_or3_b32 v8, v0, v8, 0x80c0
.LBB0_13:
	s_or_b64 exec, exec, s[8:9]
	v_mov_b32_e32 v0, v8
.LBB0_14:
	s_or_b64 exec, exec, s[0:1]
	s_mov_b64 s[0:1], exec
	v_cmpx_lt_u32_e32 0x7f, v1
	s_cbranch_execz .LBB0_24
	s_mov_b64 s[8:9], exec
	v_cmpx_lt_u32_e32 0x7ff, v1
	s_xor_b64 s[8:9], exec, s[8:9]
	s_cbranch_execz .LBB0_21
	s_mov_b64 s[10:11], exec
	v_cmpx_lt_u32_e32 0xffff, v1
	s_xor_b64 s[10:11], exec, s[10:11]
	s_cbranch_execz .LBB0_18
	v_lshlrev_b32_e32 v8, 10, v1
	v_lshlrev_b32_e32 v9, 24, v1
	v_lshrrev_b32_e32 v10, 18, v1
	v_lshrrev_b32_e32 v11, 4, v1
	v_and_b32_e32 v8, 0x3f0000, v8
	v_and_b32_e32 v9, 0.5, v9
	v_and_b32_e32 v11, 0x3f00, v11
	v_or3_b32 v8, v10, v9, v8
	v_or3_b32 v8, v8, v11, 0x808080f0
.LBB0_18:
	s_andn2_saveexec_b64 s[10:11], s[10:11]
	s_cbranch_execz .LBB0_20
	v_lshrrev_b32_e32 v8, 12, v1
	v_lshlrev_b32_e32 v9, 2, v1
	v_lshlrev_b32_e32 v10, 16, v1
	v_and_b32_e32 v9, 0x3f00, v9
	v_and_or_b32 v8, 0x3f0000, v10, v8
	v_or3_b32 v8, v8, v9, 0x8080e0
.LBB0_20:
	s_or_b64 exec, exec, s[10:11]
.LBB0_21:
	s_andn2_saveexec_b64 s[8:9], s[8:9]
	s_cbranch_execz .LBB0_23
	v_lshlrev_b32_e32 v8, 8, v1
	v_lshrrev_b32_e32 v1, 6, v1
	v_and_b32_e32 v8, 0x3f00, v8
	v_or3_b32 v8, v1, v8, 0x80c0
.LBB0_23:
	s_or_b64 exec, exec, s[8:9]
	v_mov_b32_e32 v1, v8
.LBB0_24:
	s_or_b64 exec, exec, s[0:1]
	s_mov_b64 s[0:1], exec
	v_cmpx_lt_u32_e32 0x7f, v2
	s_cbranch_execz .LBB0_34
	s_mov_b64 s[8:9], exec
	v_cmpx_lt_u32_e32 0x7ff, v2
	s_xor_b64 s[8:9], exec, s[8:9]
	s_cbranch_execz .LBB0_31
	s_mov_b64 s[10:11], exec
	v_cmpx_lt_u32_e32 0xffff, v2
	s_xor_b64 s[10:11], exec, s[10:11]
	s_cbranch_execz .LBB0_28
	v_lshlrev_b32_e32 v8, 10, v2
	v_lshlrev_b32_e32 v9, 24, v2
	v_lshrrev_b32_e32 v10, 18, v2
	v_lshrrev_b32_e32 v11, 4, v2
	v_and_b32_e32 v8, 0x3f0000, v8
	v_and_b32_e32 v9, 0.5, v9
	v_and_b32_e32 v11, 0x3f00, v11
	v_or3_b32 v8, v10, v9, v8
	v_or3_b32 v8, v8, v11, 0x808080f0
.LBB0_28:
	s_andn2_saveexec_b64 s[10:11], s[10:11]
	s_cbranch_execz .LBB0_30
	v_lshrrev_b32_e32 v8, 12, v2
	v_lshlrev_b32_e32 v9, 2, v2
	v_lshlrev_b32_e32 v10, 16, v2
	v_and_b32_e32 v9, 0x3f00, v9
	v_and_or_b32 v8, 0x3f0000, v10, v8
	v_or3_b32 v8, v8, v9, 0x8080e0
.LBB0_30:
	s_or_b64 exec, exec, s[10:11]
.LBB0_31:
	s_andn2_saveexec_b64 s[8:9], s[8:9]
	s_cbranch_execz .LBB0_33
	v_lshlrev_b32_e32 v8, 8, v2
	v_lshrrev_b32_e32 v2, 6, v2
	v_and_b32_e32 v8, 0x3f00, v8
	v_or3_b32 v8, v2, v8, 0x80c0
.LBB0_33:
	s_or_b64 exec, exec, s[8:9]
	v_mov_b32_e32 v2, v8
.LBB0_34:
	s_or_b64 exec, exec, s[0:1]
	s_mov_b64 s[0:1], exec
	v_cmpx_lt_u32_e32 0x7f, v3
	s_cbranch_execz .LBB0_3
	s_mov_b64 s[8:9], exec
	v_cmpx_lt_u32_e32 0x7ff, v3
	s_xor_b64 s[8:9], exec, s[8:9]
	s_cbranch_execz .LBB0_41
	s_mov_b64 s[10:11], exec
	v_cmpx_lt_u32_e32 0xffff, v3
	s_xor_b64 s[10:11], exec, s[10:11]
	s_cbranch_execz .LBB0_38
	v_lshlrev_b32_e32 v8, 10, v3
	v_lshlrev_b32_e32 v9, 24, v3
	v_lshrrev_b32_e32 v10, 18, v3
	v_lshrrev_b32_e32 v3, 4, v3
	v_and_b32_e32 v8, 0x3f0000, v8
	v_and_b32_e32 v9, 0.5, v9
	v_and_b32_e32 v3, 0x3f00, v3
	v_or3_b32 v8, v10, v9, v8
	v_or3_b32 v3, v8, v3, 0x808080f0
.LBB0_38:
	s_andn2_saveexec_b64 s[10:11], s[10:11]
	s_cbranch_execz .LBB0_40
	v_lshrrev_b32_e32 v8, 12, v3
	v_lshlrev_b32_e32 v9, 2, v3
	v_lshlrev_b32_e32 v3, 16, v3
	v_and_b32_e32 v9, 0x3f00, v9
	v_and_or_b32 v3, 0x3f0000, v3, v8
	v_or3_b32 v3, v3, v9, 0x8080e0
.LBB0_40:
	s_or_b64 exec, exec, s[10:11]
.LBB0_41:
	s_andn2_saveexec_b64 s[8:9], s[8:9]
	s_cbranch_execz .LBB0_2
	v_lshlrev_b32_e32 v8, 8, v3
	v_lshrrev_b32_e32 v3, 6, v3
	v_and_b32_e32 v8, 0x3f00, v8
	v_or3_b32 v3, v3, v8, 0x80c0
	s_branch .LBB0_2
.LBB0_43:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel utf8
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
		.amdhsa_wavefront_size32 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 12
		.amdhsa_next_free_sgpr 14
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
	.size	utf8, .Lfunc_end0-utf8

	.set utf8.num_vgpr, 12
	.set utf8.num_agpr, 0
	.set utf8.numbered_sgpr, 14
	.set utf8.num_named_barrier, 0
	.set utf8.private_seg_size, 0
	.set utf8.uses_vcc, 1
	.set utf8.uses_flat_scratch, 0
	.set utf8.has_dyn_sized_stack, 0
	.set utf8.has_recursion, 0
	.set utf8.has_indirect_call, 0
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
        .type_name:      'uint4*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'uint4*'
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
    .name:           utf8
    .private_segment_fixed_size: 0
    .sgpr_count:     16
    .sgpr_spill_count: 0
    .symbol:         utf8.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     12
    .vgpr_spill_count: 0
    .wavefront_size: 64
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1030
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
