; A FIR filter on the one-dimensional systolic array. VL inputs give VL - K + 1 outputs, so
; neighbouring strips share K - 1 inputs.
        .include "fir.inc"

        .text
        LI      R2,K
        MTC1    VLR,R2
        LV      V2,W
        LI      R1,0
        LI      R3,N
strip:  DADDI   R4,R3,#K-1
        SETVL   R4,R4
        LV      V1,X(R1)
        CONV    V3,V1,V2,R2
        DSUBI   R4,R4,#K-1
        MTC1    VLR,R4
        SV      V3,Y(R1)
        DSLL    R5,R4,#3
        DADD    R1,R1,R5
        DSUB    R3,R3,R4
        BNEZ    R3,strip
        HALT
