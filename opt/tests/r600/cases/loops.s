;; a loop with one exit needs no flag, and no continue at its end
; with: strategy=clone
; patterns: break 1, loop 1, sequence 1, triangle 1
; flow: ALU LOOP_START_DX10 ALU_PUSH_BEFORE JUMP LOOP_BREAK POP END_LOOP ALU STORE
bb.1:
    ADD_INT T2.X, T2.X, T2.Y
    ADD_INT T3.W, T3.W, #-1
    SETGT_INT T4.Y, T3.W, 0.0
    BRANCH T4.Y, bb.1, bb.99999

;; of two latches, one that has a join still to pass continues
; with: strategy=clone
; has: 1 LOOP_START
; has: 1 CONTINUE
bb.1:
    ADD_INT T3.W, T3.W, #-1
    BRANCH T3.X, bb.2, bb.3
bb.2:
    SETGT_INT T4.Y, T3.W, 0.0
    BRANCH T4.Y, bb.1, bb.3
bb.3:
    ADD_INT T2.X, T2.X, T3.W
    SETGT_INT T4.Y, T3.W, #-3
    BRANCH T4.Y, bb.1, bb.99999

;; the code of a second exit moves into the loop, or waits behind a flag
; with: strategy=clone
; decides: moved to the jump
; with: strategy=flags
; decides: put behind a flag
; with: strategy=clone clone_size=1
; decides: too many to move into a loop
bb.1:
    ADD_INT T3.W, T3.W, #-1
    BRANCH T3.W, bb.2, bb.3
bb.2:
    ADD_INT T4.X, T4.X, #-3
    BRANCH T4.X, bb.1, bb.4
bb.3:
    ADD_INT T2.X, T2.X, T4.X
    GOTO bb.99999
bb.4:
    XOR_INT T2.Y, T2.Y, T3.W
    GOTO bb.99999

;; a jump out of two loops
; with: strategy=flags
; has: 2 LOOP_START
; has: 4 LOOP_BREAK
bb.1:
    AND_INT T3.W, T2.X, #3
    GOTO bb.2
bb.2:
    ADD_INT T4.X, T4.X, #-1
    BRANCH T4.X, bb.3, bb.99999
bb.3:
    LSHR T3.W, T3.W, 1
    BRANCH T3.W, bb.2, bb.4
bb.4:
    LSHR T2.X, T2.X, #5
    BRANCH T2.X, bb.1, bb.99999

;; a cycle with two entries is one loop, with nothing copied
; with: strategy=clone
; has: 1 LOOP_START
; has: 1 MULHI
; has: 1 SUB_INT
bb.1:
    BRANCH T3.X, bb.2, bb.3
bb.2:
    MULHI T2.X, T2.X, T2.X
    GOTO bb.3
bb.3:
    SUB_INT T2.Y, T2.Y, T2.X
    LSHR T3.W, T3.W, 1
    BRANCH T3.W, bb.2, bb.99999

;; two loops that share a header stay two if the outer has a barrier
; with: strategy=clone
; has: 2 LOOP_START
bb.1:
    LSHL T5.X, T0.X, #2
    SUB_INT T5.Y, #380, T5.X
    GOTO bb.2
bb.2:
    ADD_INT T2.X, T2.X, T2.Y
    LSHR T3.W, T3.W, 1
    BRANCH T3.W, bb.2, bb.3
bb.3:
    LDS_WRITE T5.X, T2.X
    GROUP_BARRIER
    LDS_READ_RET OQAP, T5.Y
    MOV T2.Y, OQAP
    GROUP_BARRIER
    AND_INT T3.W, T2.Y, #3
    ADD_INT T4.X, T4.X, #-3
    BRANCH T4.X, bb.2, bb.99999
