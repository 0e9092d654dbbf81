; A FIR filter, one multiply-add at a time.
        .include "fir.inc"

        .text
        LI      R1,0            ; the offset of y[i]
        LI      R3,N*8
        LI      R4,K*8
output: L.D     F0,#0
        LI      R2,0            ; the offset of w[j]
tap:    DADD    R5,R1,R2
        L.D     F2,X(R5)
        L.D     F4,W(R2)
        MUL.D   F2,F2,F4
        ADD.D   F0,F0,F2
        DADDI   R2,R2,#8
        BLT     R2,R4,tap
        S.D     F0,Y(R1)
        DADDI   R1,R1,#8
        BLT     R1,R3,output
        HALT
