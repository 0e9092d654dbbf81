; An image filter, a strip of one output row at a time.
        .include "image.inc"

        .macro  tap ky, kx
        L.D     F0,W+((\ky)*3+(\kx))*8(R2)
        LV      V1,IMAGE+((\ky)*WIDTH+(\kx))*8(R3)
        MULVS   V2,V1,F0
        ADDV    V3,V3,V2
        .endm

        .text
        LI      R1,0            ; the output's offset
        LI      R2,0            ; the filter's
filter: LI      R3,0            ; the window's
        LI      R4,N
row:    LI      R5,N
strip:  SETVL   R7,R5
        MOVV    V3,#0
        .set    at, 0
        .rept   9
        tap     at/3, at%3
        .set    at, at + 1
        .endr
        SV      V3,OUT(R1)
        DSLL    R8,R7,#3
        DADD    R1,R1,R8
        DADD    R3,R3,R8
        DSUB    R5,R5,R7
        BNEZ    R5,strip
        DADDI   R3,R3,#2*8
        DSUBI   R4,R4,#1
        BNEZ    R4,row
        DADDI   R2,R2,#9*8
        DSLT    R6,R2,#F*9*8
        BNEZ    R6,filter
        HALT
