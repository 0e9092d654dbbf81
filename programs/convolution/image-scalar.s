; An image filter, one multiply-add at a time.
        .include "image.inc"

        .macro  tap ky, kx
        L.D     F2,IMAGE+((\ky)*WIDTH+(\kx))*8(R3)
        L.D     F4,W+((\ky)*3+(\kx))*8(R2)
        MUL.D   F2,F2,F4
        ADD.D   F0,F0,F2
        .endm

        .text
        LI      R1,0            ; the output's offset
        LI      R2,0            ; the filter's
filter: LI      R3,0            ; the window's
        LI      R4,N
row:    LI      R5,N
pixel:  L.D     F0,#0
        .set    at, 0
        .rept   9
        tap     at/3, at%3
        .set    at, at + 1
        .endr
        S.D     F0,OUT(R1)
        DADDI   R1,R1,#8
        DADDI   R3,R3,#8
        DSUBI   R5,R5,#1
        BNEZ    R5,pixel
        DADDI   R3,R3,#2*8
        DSUBI   R4,R4,#1
        BNEZ    R4,row
        DADDI   R2,R2,#9*8
        DSLT    R6,R2,#F*9*8
        BNEZ    R6,filter
        HALT
