; Wrong: both partners wait before either sends.
        .text
        LI      VLR,N
        NODEID  R1
        NODES   R2
        LI      R3,1
        LV      V1,X
round:  BGE     R3,R2,done
        XOR     R4,R1,R3
        RECVV   V2,R4
        SENDV   R4,V1
        ADDVV.D V1,V1,V2
        SLL     R3,R3,#1
        J       round
done:   SV      V1,Y
        HALT
