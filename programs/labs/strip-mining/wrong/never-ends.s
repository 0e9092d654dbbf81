; Wrong: the count is never lowered, and the addresses never advance.
        .text
        L.D     F0,A
        LA      R1,X
        LA      R2,Y
        LI      R3,N
        LI      R4,N % MVL
strip:  MTC1    VLR,R4
        LV      V1,R1
        MULVS.D V2,V1,F0
        LV      V3,R2
        ADDVV.D V4,V2,V3
        SV      V4,R2
        LI      R4,MVL
        BGTZ    R3,strip
        HALT
