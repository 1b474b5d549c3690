; The built-in `guarded`, written as an R600 graph with a flag for `thread-jumps` to pass. A sample over the
; threshold is first clipped, and after the next sample is fetched it gets back a share of its excess.
;
;     wavetune compare guarded --code opt/examples/r600/threading.s --vary density=0..1
;
; Threading removes the second branch and copies the fetch. A wave that goes one way gains the branch, and
; a wave that goes both ways waits for the fetch twice.

	.r600_target cypress
guarded:
bb.0:
	  MULLO_INT * T0.Y, KC0[1].Z, T1.X,
	  ADD_INT * T0.W, T0.Y, T0.X,
	  SETGE_UINT * T1.W, T0.W, KC0[2].Z,
	  BRANCH T1.W, bb.7, bb.1
bb.1:
	  LSHL * T0.W, T0.W, literal.x,
	2, 0
	  LSHL * T0.Y, KC0[2].Z, literal.x,     ; the stride
	2, 0
	  LSHL * T0.Z, KC0[2].W, literal.x,
	2, 0
	  ADD_INT * T0.Z, T0.Z, KC0[2].Y,       ; the end
	  ADD_INT * T0.W, T0.W, KC0[2].Y,       ; this sample's address
	  MOV * T0.X, T0.W,
	  VTX_READ_32 T1.X, T0.X, 0, #1
	  GOTO bb.2
bb.2:
	  MOV * T1.Y, 0.0,                      ; the flag
	  ADD * T1.Z, T1.X, -KC0[3].X,          ; the excess
	  SETGT_DX10 * T1.W, T1.X, KC0[3].X,
	  BRANCH T1.W, bb.3, bb.4
bb.3:
	  MOV * T1.Y, 1,
	  MOV * T2.X, KC0[3].X,
	  LSHR * T3.X, T0.W, literal.x,
	2, 0
	  MEM_RAT_CACHELESS STORE_RAW T2.X, T3.X, 0
	  GOTO bb.4
bb.4:
	  ADD_INT * T2.Y, T0.W, T0.Y,
	  SETGT_UINT * T2.Z, T0.Z, T2.Y,        ; is there a next sample?
	  CNDE_INT * T0.X, T2.Z, T0.W, T2.Y,
	  VTX_READ_32 T1.X, T0.X, 0, #1
	  BRANCH T1.Y, bb.5, bb.6
bb.5:
	  MULADD_IEEE * T2.X, T1.Z, KC0[3].Y, KC0[3].X,
	  MEM_RAT_CACHELESS STORE_RAW T2.X, T3.X, 0
	  GOTO bb.6
bb.6:
	  MOV * T0.W, T2.Y,
	  BRANCH T2.Z, bb.2, bb.7
bb.7:
	  RETURN
