; DAXPY, Y = a*X + Y, one element at a time: the rival for `chime measure --scalar`.
        .include "data.inc"

        .text
        L.D     F0,A
        LA      R1,X
        LA      R2,Y
        DADDIU  R3,R1,#N*8      ; just past the end of X
next:   L.D     F2,0(R1)
        MUL.D   F2,F2,F0
        L.D     F4,0(R2)
        ADD.D   F4,F4,F2
        S.D     F4,0(R2)
        DADDIU  R1,R1,#8
        DADDIU  R2,R2,#8
        BLT     R1,R3,next
        HALT
