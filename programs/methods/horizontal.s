; D = A * (B - C) horizontally (横向): each element is finished before the next is begun.
; On `-m memory` every multiply waits for its subtract, and the pipeline switches twice an element.
        .include "data.inc"

        .text
        LI      R1,0
        LI      R2,N*8
next:   L.D     F2,B(R1)
        L.D     F4,C(R1)
        L.D     F0,A(R1)
        SUB.D   F6,F2,F4
        MUL.D   F8,F0,F6
        S.D     F8,D(R1)
        DADDIU  R1,R1,#8
        BLT     R1,R2,next
        HALT
