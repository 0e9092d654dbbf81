; D = A * (B - C) in groups (纵横): vertically inside each group of MVL elements, and horizontally
; from group to group. On `-m memory` each group has one stall and two switches.
        .include "data.inc"

        .text
        LI      R1,0
        LI      R2,N
group:  SETVL   R3,R2
        LV      V1,A(R1)
        LV      V2,B(R1)
        LV      V3,C(R1)
        SUBV    V4,V2,V3
        MULV    V5,V1,V4
        SV      V5,D(R1)
        DSLL    R4,R3,#3
        DADDU   R1,R1,R4
        DSUBU   R2,R2,R3
        BNEZ    R2,group
        HALT
