; Wrong: the values are right, but each vector goes all the way round a ring.
        .text
        LI      VLR,N
        NODEID  R1
        NODES   R2
        SUBI    R2,R2,#1
        ADDI    R4,R1,#1
        AND     R4,R4,R2
        SUBI    R5,R1,#1
        AND     R5,R5,R2
        LV      V1,X
        MOVV    V2,V1
pass:   SENDV   R4,V2
        RECVV   V2,R5
        ADDVV.D V1,V1,V2
        SUBI    R2,R2,#1
        BNEZ    R2,pass
        SV      V1,Y
        HALT
