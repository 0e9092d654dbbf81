; Wrong: nothing can start until the second load does.
        .text
        LI      VLR,N
        LV      V2,Y
        LV      V1,X
        SUBVV.D V6,V1,V2
        MULVV.D V3,V1,V1
        ADDVS.D V4,V3,#1
        RECIPV  V5,V4
        MULVV.D V7,V6,V5
        SV      V7,Z
        HALT
