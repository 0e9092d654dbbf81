; Y[i] = X[i] - TABLE[K[i]] where X[i] > 0, and X[i] elsewhere.
        .text
        LI      R1,0
        LI      R3,N
        LA      R2,TABLE
strip:  SETVL   R4,R3
        LV      V1,X(R1)
        SGTVS.D V1,#0
        LV.L    V2,K(R1)
        SLLVS   V2,V2,#3        ; an index vector counts bytes
        LVI     V3,(R2+V2)
        SUBVV.D V1,V1,V3
        CVM
        SV      V1,Y(R1)
        DSLL    R5,R4,#3
        DADDU   R1,R1,R5
        DSUBU   R3,R3,R4
        BGTZ    R3,strip
        HALT
