;; a triangle whose arm is the false side reverses its comparison
; with: strategy=clone
; patterns: sequence 1, triangle 1
; flow: ALU_PUSH_BEFORE ALU STORE POP ALU STORE
; has: 1 PRED_SETGE_INT
; has: 0 SETGT_INT
bb.1:
    SETGT_INT T4.Y, T2.X, T2.Y
    BRANCH T4.Y, bb.99999, bb.2
bb.2:
    ADD_INT T6.X, T4.W, #4
    MEM_RAT_CACHELESS STORE_RAW T2.X, T6.X, 0
    GOTO bb.99999

;; an ordering of floats is not reversed, as a NaN fails it both ways
; with: strategy=clone
; has: 1 SETGT_DX10
; has: 0 PRED_SETGE
bb.1:
    SUB_INT T2.X, 0.0, T3.X
    SETGT_DX10 T4.Y, T2.X, 1.0
    BRANCH T4.Y, bb.99999, bb.2
bb.2:
    ADD_INT T6.X, T4.W, #4
    MEM_RAT_CACHELESS STORE_RAW T2.X, T6.X, 0
    GOTO bb.99999

;; a diamond
; with: strategy=clone
; patterns: diamond 1, sequence 1
; flow: ALU_PUSH_BEFORE ALU STORE ELSE ALU_POP_AFTER ALU STORE
; with: strategy=guards
; has: 0 ELSE
bb.1:
    BRANCH T3.X, bb.2, bb.3
bb.2:
    ADD_INT T6.X, T4.W, #4
    MEM_RAT_CACHELESS STORE_RAW T2.X, T6.X, 0
    GOTO bb.99999
bb.3:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.99999

;; a diamond of arithmetic is predicated, and one of moves is a select
; with: strategy=clone
; flow: ALU STORE
; has: 1 Pred_sel_one
; has: 1 Pred_sel_zero
; has: 1 CNDE_INT
bb.1:
    BRANCH T3.X, bb.2, bb.3
bb.2:
    XOR_INT T2.Y, T2.Y, T2.X
    GOTO bb.4
bb.3:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.4
bb.4:
    BRANCH T3.Y, bb.5, bb.6
bb.5:
    MOV T2.Z, #5
    GOTO bb.99999
bb.6:
    MOV T2.Z, T2.Y
    GOTO bb.99999

;; a nest of arithmetic is predicated where few waves hide a branch
; with: strategy=profile
; flow: ALU STORE
bb.1:
    BRANCH T3.X, bb.2, bb.99999
bb.2:
    XOR_INT T2.Y, T2.Y, T2.X
    BRANCH T3.Y, bb.3, bb.4
bb.3:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.4
bb.4:
    SUB_INT T2.X, T2.X, T2.Y
    GOTO bb.99999

;; a fetch is jumped over, and an if that ends another pushes nothing
; with: strategy=clone
; flow: ALU_PUSH_BEFORE JUMP ALU JUMP ALU TEX POP ALU STORE
bb.1:
    BRANCH T3.Z, bb.6, bb.99999
bb.6:
    BRANCH T3.W, bb.7, bb.99999
bb.7:
    LSHL T7.X, T4.W, #2
    VTX_READ_32 T2.X, T7.X, 0, #1
    GOTO bb.99999

;; branches that decide nothing go, and returns join
; with: strategy=clone
; patterns: triangle 1
; flow: ALU ALU STORE
bb.1:
    BRANCH T3.X, bb.2, bb.3
bb.2:
    GOTO bb.3
bb.3:
    BRANCH T3.Y, bb.4, bb.99999
bb.4:
    BRANCH T3.Z, bb.5, bb.6
bb.5:
    RETURN
bb.6:
    RETURN

;; a jump into an if is cloned or flagged, by LLVM's rule
; with: strategy=clone
; decides: rewritten: 4 instructions cloned for 2 jumps
; has: 3 STORE_RAW
; with: strategy=clone clone_size=3 clone_growth=4
; has: 3 STORE_RAW
; with: strategy=clone clone_size=4 clone_growth=3
; has: 3 STORE_RAW
; with: strategy=clone clone_size=3 clone_growth=3
; decides: kept: 4 instructions put behind a flag: over both clone limits
; has: 2 STORE_RAW
; with: strategy=flags
; has: 2 STORE_RAW
bb.1:
    BRANCH T3.X, bb.3, bb.2
bb.2:
    BRANCH T3.Y, bb.3, bb.99999
bb.3:
    ADD_INT T6.X, T4.W, #4
    ADD_INT T2.X, T2.X, 1
    MEM_RAT_CACHELESS STORE_RAW T2.X, T6.X, 0
    GOTO bb.99999

;; the profile flags a fetch that a divided wave would run twice
; with: strategy=profile
; decides: waves would run several copies
; has: 1 VTX_READ
bb.1:
    BRANCH T3.X, bb.3, bb.2
bb.2:
    BRANCH T3.Y, bb.3, bb.99999
bb.3:
    LSHL T7.X, T4.W, #2
    VTX_READ_32 T2.X, T7.X, 0, #1
    GOTO bb.99999

;; and clones it where each wave goes one way, as T2.Z is the wave's number
; with: strategy=profile
; decides: cheaper than a flag
; has: 2 VTX_READ
bb.1:
    BRANCH T2.Z, bb.3, bb.2
bb.2:
    BRANCH T3.Y, bb.3, bb.99999
bb.3:
    LSHL T7.X, T4.W, #2
    VTX_READ_32 T2.X, T7.X, 0, #1
    GOTO bb.99999

;; a barrier is never cloned, and every lane reads what the other wave wrote
; with: strategy=clone threading=never
; decides: a barrier is never cloned
; has: 1 GROUP_BARRIER
bb.1:
    LSHL T5.X, T0.X, #2
    LDS_WRITE T5.X, T2.X
    BRANCH T3.X, bb.3, bb.2
bb.2:
    BRANCH T4.X, bb.3, bb.99999
bb.3:
    GROUP_BARRIER
    SUB_INT T5.X, #380, T5.X
    LDS_READ_RET OQAP, T5.X
    MOV T2.Y, OQAP
    GOTO bb.99999
