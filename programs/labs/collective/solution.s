; Y = the sum of every node's X. In round k, partners across dimension k trade their sums so far.
        .text
        LI      VLR,N
        NODEID  R1
        NODES   R2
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
