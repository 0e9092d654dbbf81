; Y = A * X + Y in the textbook's way: the odd-sized strip first, then full ones.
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
        DSLL    R5,R4,#3
        DADDU   R1,R1,R5
        DADDU   R2,R2,R5
        DSUBU   R3,R3,R4
        LI      R4,MVL
        BGTZ    R3,strip
        HALT
