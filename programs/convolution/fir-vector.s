; A FIR filter, a strip of outputs at a time: each weight scales a shifted copy of x.
        .include "fir.inc"

        .text
        LI      R1,0
        LI      R3,N
        LI      R4,K*8
strip:  SETVL   R6,R3
        MOVV    V3,#0
        LI      R2,0
tap:    L.D     F0,W(R2)
        DADD    R5,R1,R2
        LV      V1,X(R5)
        MULVS   V2,V1,F0
        ADDV    V3,V3,V2
        DADDI   R2,R2,#8
        BLT     R2,R4,tap
        SV      V3,Y(R1)
        DSLL    R5,R6,#3
        DADD    R1,R1,R5
        DSUB    R3,R3,R6
        BNEZ    R3,strip
        HALT
