;; a flag that a uniform branch set is threaded, though a divergent branch is around both
; with: passes=thread-jumps threading=uniform
; decides: rewritten
; has: 2 BRANCH
; has: 2 MULHI
; with: passes=thread-jumps threading=never
; has: 3 BRANCH
; with: passes=thread-jumps thread_budget=1
; decides: kept: a copy of 2 instructions is over the budget of 1
bb.1:
    BRANCH T3.X, bb.2, bb.99999
bb.2:
    MOV T4.Z, 0.0
    BRANCH T1.X, bb.4, bb.3
bb.3:
    MOV T4.Z, #7
    GOTO bb.4
bb.4:
    MULHI T2.X, T2.X, T2.X
    SETGT_INT T4.Y, T4.Z, 1
    BRANCH T4.Y, bb.5, bb.99999
bb.5:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.99999

;; constants that a divergent branch chose between are divergent
; with: passes=thread-jumps threading=uniform
; decides: kept: the branch may divide a wave
; has: 2 BRANCH
; with: passes=thread-jumps threading=always
; has: 1 BRANCH
bb.1:
    MOV T4.Z, 0.0
    BRANCH T3.X, bb.3, bb.2
bb.2:
    MOV T4.Z, 1
    GOTO bb.3
bb.3:
    BRANCH T4.Z, bb.4, bb.99999
bb.4:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.99999

;; so is a counter after a loop that lanes leave at different times
; with: passes=thread-jumps threading=uniform
; decides: kept: the branch may divide a wave
bb.1:
    ADD_INT T4.X, T4.X, 1
    LSHR T3.W, T3.W, 1
    BRANCH T3.W, bb.1, bb.2
bb.2:
    AND_INT T4.Z, T4.X, 1
    BRANCH T4.Z, bb.3, bb.4
bb.3:
    ADD_INT T2.X, T2.X, 1
    GOTO bb.4
bb.4:
    BRANCH T4.Z, bb.5, bb.99999
bb.5:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.99999

;; a condition that is overwritten on the way decides nothing
; with: passes=thread-jumps threading=always
; has: 2 BRANCH
bb.1:
    BRANCH T3.X, bb.2, bb.3
bb.2:
    ADD_INT T2.X, T2.X, 1
    GOTO bb.3
bb.3:
    XOR_INT T3.X, T3.X, T3.Y
    BRANCH T3.X, bb.4, bb.99999
bb.4:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.99999

;; a barrier is not copied
; with: passes=thread-jumps threading=always
; decides: blocked: a barrier
bb.1:
    BRANCH T3.X, bb.2, bb.3
bb.2:
    ADD_INT T2.X, T2.X, 1
    GOTO bb.3
bb.3:
    GROUP_BARRIER
    BRANCH T3.X, bb.4, bb.99999
bb.4:
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.99999

;; nor is a loop's header
; with: passes=thread-jumps threading=always
; decides: blocked: passing a loop's header
bb.1:
    MOV T4.X, #3
    GOTO bb.2
bb.2:
    BRANCH T4.X, bb.3, bb.99999
bb.3:
    ADD_INT T4.X, T4.X, #-1
    ADD_INT T2.Y, T2.Y, T2.X
    GOTO bb.2
