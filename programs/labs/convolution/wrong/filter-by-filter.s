; Wrong: the values are right, but a layer for each filter leaves most of the array idle.
        .data
layer:  .dword  IMAGE, WEIGHTS, BIAS, OUT, C, H, W, 1, 3, 3, 1, 1

        .macro  advance field, bytes
        LD      R3,\field(R1)
        DADDI   R3,R3,#\bytes
        SD      R3,\field(R1)
        .endm

        .text
        LA      R1,layer
        LI      R2,K
filter: CONV2D  R1
        CONVWAIT
        advance 8, C * 9 * 8
        advance 16, 8
        advance 24, H * W * 8
        DSUBI   R2,R2,#1
        BNEZ    R2,filter
        HALT
