; For gfx900, llc 22.1 computes the comparison once for both the select and the branch. Its peephole
; then deletes the `s_and_b64` before the branch, whose SCC the select still reads.
; The right result is `wide` in `out[0..=rows]`.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @widths(ptr addrspace(1) %out, i64 %rows, i64 %wide, i64 %narrow) {
entry:
  br label %head
head:
  %row = phi i64 [ 0, %entry ], [ %next, %latch ]
  %past = icmp sgt i64 %row, %rows
  %width = select i1 %past, i64 %narrow, i64 %wide
  br i1 %past, label %latch, label %write
write:
  %slot = getelementptr i64, ptr addrspace(1) %out, i64 %row
  store i64 %width, ptr addrspace(1) %slot
  br label %latch
latch:
  %next = add i64 %row, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %head
exit:
  ret void
}
