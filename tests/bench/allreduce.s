; An all-reduce of 64 elements. Every node ends with the number of nodes in each element.
        .data
X:      .fill   64, 8, 1.0
        .text
        LV      V1,X
        ALLREDUCEV V1,V1
        SV      V1,X
        NODEID  R1
        BNEZ    R1,done
        L.D     F0,X+63*8
        PRINT   F0
done:   HALT
