; Wrong: the subtraction was moved above the load that feeds it.
        .text
        LI      VLR,N
        LV      V1,X
        MULVV.D V3,V1,V1
        ADDVS.D V4,V3,#1
        RECIPV  V5,V4
        SUBVV.D V6,V1,V2
        LV      V2,Y
        MULVV.D V7,V6,V5
        SV      V7,Z
        HALT
