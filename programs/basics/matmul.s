; C = A * B for N by N matrices stored by rows, with A[i][k] = i + k and B[k][j] = k - j.
; A row of C is the sum of B's rows, each scaled by one element of A, so every access has stride 1.
        .equ    N, 12
        .equ    ROW, N * 8

        .macro  matrix sign     ; element [i][j] is i + sign * j
        .set    i, 0
        .rept   N
        .set    j, 0
        .rept   N
        .double i + \sign * j
        .set    j, j + 1
        .endr
        .set    i, i + 1
        .endr
        .endm

        .data
A:      matrix  1
B:      matrix  -1
C:      .space  N * ROW

        .text
        LI      R1,0            ; the strip's offset in a row
        LI      R2,N            ; columns still to do
strip:  SETVL   R3,R2
        LI      R4,0            ; i * ROW
row:    MOVV    V3,#0
        MOVE    R5,R4           ; the offset of A[i][k]
        MOVE    R6,R1           ; the offset of the strip in B[k]
        LI      R7,N
term:   L.D     F0,A(R5)
        LV      V1,B(R6)
        MULVS.D V2,V1,F0
        ADDVV.D V3,V3,V2
        DADDIU  R5,R5,#8
        DADDIU  R6,R6,#ROW
        DSUBU   R7,R7,#1
        BNEZ    R7,term
        DADDU   R8,R4,R1
        SV      V3,C(R8)
        DADDIU  R4,R4,#ROW
        DSLT    R9,R4,#N*ROW
        BNEZ    R9,row
        DSLL    R8,R3,#3
        DADDU   R1,R1,R8
        DSUBU   R2,R2,R3
        BNEZ    R2,strip
        HALT
