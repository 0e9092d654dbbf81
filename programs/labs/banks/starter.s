; The grader replaces these constants and arrays with its own.
        .equ    N, 64
        .data
A:      .fill   N * N, 8, 1.0
B:      .space  N * N * 8

        .text
        LI      VLR,N
        LI      R5,N * 8
        LA      R1,A
        LA      R2,B
        LI      R3,N
row:    LV      V1,R1
        SVWS    (R2,R5),V1
        DADDI   R1,R1,#N * 8
        DADDI   R2,R2,#8
        DSUBI   R3,R3,#1
        BNEZ    R3,row
        HALT
