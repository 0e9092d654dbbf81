; Wrong: the stride counts elements.
        .text
        LI      VLR,N
        LI      R5,N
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
