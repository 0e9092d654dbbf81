; B = the transpose of A. Columns are stored into a copy whose rows are one element longer, which
; spreads each column over all the banks. Its rows are then copied to B.
        .data
padded: .space  N * (N + 1) * 8

        .text
        LI      VLR,N
        LI      R5,(N + 1) * 8
        LA      R1,A
        LA      R2,padded
        LI      R3,N
spread: LV      V1,R1
        SVWS    (R2,R5),V1
        DADDI   R1,R1,#N * 8
        DADDI   R2,R2,#8
        DSUBI   R3,R3,#1
        BNEZ    R3,spread
        LA      R1,padded
        LA      R2,B
        LI      R3,N
copy:   LV      V1,R1
        SV      V1,R2
        DADDU   R1,R1,R5
        DADDI   R2,R2,#N * 8
        DSUBI   R3,R3,#1
        BNEZ    R3,copy
        HALT
