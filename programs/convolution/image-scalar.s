; An image filter, one output at a time. The weights stay in F11 to F19, and the products are added
; in pairs so that few instructions wait for the one before.
        .include "image.inc"

        .macro  weight tap
        L.D     F1\tap,W+(\tap-1)*8(R2)
        .endm
        .macro  pixel tap
        L.D     F\tap,IMAGE+((\tap-1)/3*WIDTH+(\tap-1)%3)*8(R3)
        .endm
        .macro  product tap
        MUL.D   F\tap,F\tap,F1\tap
        .endm
        .macro  each step
        \step   1
        \step   2
        \step   3
        \step   4
        \step   5
        \step   6
        \step   7
        \step   8
        \step   9
        .endm

        .text
        LI      R1,0            ; the output's offset
        LI      R2,0            ; the filter's
filter: LI      R3,0            ; the window's
        LI      R4,N
        each    weight
row:    LI      R5,N
output: each    pixel
        DADDI   R3,R3,#8
        DSUBI   R5,R5,#1
        each    product
        ADD.D   F1,F1,F2
        ADD.D   F3,F3,F4
        ADD.D   F5,F5,F6
        ADD.D   F7,F7,F8
        ADD.D   F1,F1,F9
        ADD.D   F3,F3,F5
        ADD.D   F1,F1,F7
        ADD.D   F1,F1,F3
        S.D     F1,OUT(R1)
        DADDI   R1,R1,#8
        BNEZ    R5,output
        DADDI   R3,R3,#2*8
        DSUBI   R4,R4,#1
        BNEZ    R4,row
        DADDI   R2,R2,#9*8
        DSLT    R6,R2,#F*9*8
        BNEZ    R6,filter
        HALT
