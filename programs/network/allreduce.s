; Sums a vector over all nodes of a hypercube: in round k each node trades its partial sum with its
; neighbour in dimension k. Node i starts with (i + 1) * (1, 2, 3, 4), so on 8 nodes each ends with
; 36, 72, 108, 144. ALLREDUCEV does the same in one instruction.
;     chime run programs/network/allreduce.s --set net.topology=hypercube:3 --dump X
        .equ    DIMENSIONS, 3
        .data
X:      .double 1, 2, 3, 4

        .macro  trade k
        .if     DIMENSIONS > \k
        ROUTEV  V2,V1,cube\k
        ADDV    V1,V1,V2
        .endif
        .endm

        .text
        LI      VLR,4
        NODEID  R1
        DADDI   R1,R1,#1
        LV      V1,X
        MULVS   V1,V1,R1
        trade   0
        trade   1
        trade   2
        trade   3
        SV      V1,X
        HALT
