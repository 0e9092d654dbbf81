; The nodes share N elements of DAXPY and then add up their results, so more nodes mean less
; arithmetic each and more time on the network. The total is 7N.
;     chime sweep programs/network/sum.s --vary net.topology=none,ring:4,ring:16,hypercube:4
        .equ    N, 4096
        .data
X:      .fill   N, 8, 3.0
Y:      .fill   N, 8, 1.0
total:  .double 0

        .text
        NODEID  R1
        NODES   R2
        DMUL    R3,R1,#N        ; this node's share runs from N*id/nodes to N*(id+1)/nodes
        DADDI   R4,R3,#N
        DDIV    R3,R3,R2
        DDIV    R4,R4,R2
        DSUB    R4,R4,R3
        DSLL    R3,R3,#3
        MOVV    V4,#0
strip:  SETVL   R5,R4
        LV      V1,X(R3)
        MULVS   V2,V1,#2
        LV      V3,Y(R3)
        ADDV    V3,V2,V3
        ADDV    V4,V4,V3
        DSLL    R6,R5,#3
        DADD    R3,R3,R6
        DSUB    R4,R4,R5
        BNEZ    R4,strip
        LI      VLR,MVL
        SUMV    F0,V4
        LI      VLR,1
        MOVV    V5,F0
        ALLREDUCEV V5,V5
        SV      V5,total
        HALT
