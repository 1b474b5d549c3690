; The source of tables.o, tables.hsaco and tables.lst: out[i] = 2 * primes[1 + i] for i < 3, by way of a
; pointer held in data, a long branch and a call.
;   llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj tables.s -o tables.o
;   ld.lld -shared tables.o -o tables.hsaco
;   llvm-objdump -d -z tables.hsaco > tables.lst; llvm-objdump -d -z -r tables.o > tables.o.lst
	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 5
	.text
	.type twice,@function
twice:
	v_lshlrev_b32_e32 v1, 1, v1
	s_setpc_b64 s[8:9]
	.size twice, .-twice

	.protected tables
	.globl tables
	.p2align 8
	.type tables,@function
tables:
	v_cmp_gt_u32_e32 vcc, 3, v0
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .Ldone
	s_getpc_b64 s[4:5]
.Lpc:
	s_add_u32 s4, s4, (.Lfar-.Lpc)&4294967295
	s_addc_u32 s5, s5, (.Lfar-.Lpc)>>32
	s_setpc_b64 s[4:5]
	s_endpgm
.Lfar:
	s_getpc_b64 s[4:5]
	s_add_u32 s4, s4, .Lpointer@rel32@lo+4
	s_addc_u32 s5, s5, .Lpointer@rel32@hi+12
	s_load_dwordx2 s[4:5], s[4:5], 0x0
	s_load_dwordx2 s[0:1], s[0:1], 0x0
	v_lshlrev_b32_e32 v0, 2, v0
	s_waitcnt lgkmcnt(0)
	global_load_dword v1, v0, s[4:5]
	s_waitcnt vmcnt(0)
	s_getpc_b64 s[6:7]
	s_add_u32 s6, s6, twice@rel32@lo+4
	s_addc_u32 s7, s7, twice@rel32@hi+12
	s_swappc_b64 s[8:9], s[6:7]
	global_store_dword v0, v1, s[0:1]
.Ldone:
	s_endpgm
	.size tables, .-tables

	.section .rodata,"a",@progbits
	.p2align 6
	.amdhsa_kernel tables
		.amdhsa_kernarg_size 8
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_next_free_vgpr 2
		.amdhsa_next_free_sgpr 10
	.end_amdhsa_kernel
primes:
	.long 2, 3, 5, 7
	.section .data.rel.ro,"aw",@progbits
	.p2align 3
	.quad 0
.Lpointer:
	.quad primes+4

	.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: tables
    .symbol: tables.kd
    .args:
      - { .name: !str y, .type_name: 'uint*', .offset: 0, .size: 8, .value_kind: global_buffer, .address_space: global }
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .max_flat_workgroup_size: 64
    .wavefront_size: 64
    .sgpr_count: 16
    .vgpr_count: 2
...
	.end_amdgpu_metadata
