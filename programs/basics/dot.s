; The dot product of X = 1, 2, ..., N and Y = 2, 2, ..., which is N*(N+1).
; Partial sums stay in a vector register, so there is only one reduction, at the end.
        .equ    N, 150
        .data
X:      .set    i, 0
        .rept   N
        .set    i, i + 1
        .double i
        .endr
Y:      .fill   N, 8, 2.0
dot:    .double 0

        .text
        LA      R1,X
        LA      R2,Y
        LI      R3,N
        MOVV    V4,#0           ; MVL partial sums
strip:  SETVL   R4,R3
        LV      V1,R1
        LV      V2,R2
        MULVV.D V3,V1,V2
        ADDVV.D V4,V4,V3        ; a short last strip leaves the other sums alone
        DSLL    R5,R4,#3
        DADDU   R1,R1,R5
        DADDU   R2,R2,R5
        DSUBU   R3,R3,R4
        BNEZ    R3,strip
        LI      VLR,MVL
        SUMV    F0,V4
        S.D     F0,dot
        PRINT   F0
        HALT
