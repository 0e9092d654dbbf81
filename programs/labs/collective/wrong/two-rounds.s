; Wrong: it assumes four nodes.
        .text
        LI      VLR,N
        NODEID  R1
        LI      R2,4
        LI      R3,1
        LV      V1,X
round:  BGE     R3,R2,done
        XOR     R4,R1,R3
        SENDV   R4,V1
        RECVV   V2,R4
        ADDVV.D V1,V1,V2
        SLL     R3,R3,#1
        J       round
done:   SV      V1,Y
        HALT
