; DAXPY, Y = a*X + Y, strip-mined by hand for any N and any MVL.
        .include "data.inc"

        .text
        L.D     F0,A
        LA      R1,X
        LA      R2,Y
        LI      R3,N            ; elements still to do
strip:  SETVL   R4,R3           ; this strip takes min(R3, MVL)
        LV      V1,R1
        MULVS.D V2,V1,F0
        LV      V3,R2
        ADDVV.D V4,V2,V3
        SV      V4,R2
        DSLL    R5,R4,#3        ; eight bytes an element
        DADDU   R1,R1,R5
        DADDU   R2,R2,R5
        DSUBU   R3,R3,R4
        BNEZ    R3,strip
        HALT
