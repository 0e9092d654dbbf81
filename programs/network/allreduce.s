; Sums a vector over all nodes of a hypercube: in round k each node trades its partial sum with its
; neighbour in dimension k. Node i starts with (i + 1) * (1, 2, 3, 4), so on 8 nodes each ends with
; 36, 72, 108, 144. ALLREDUCEV does the same in one instruction.
;     chime run programs/network/allreduce.s --set net.topology=hypercube:3 --dump X
        .data
X:      .double 1, 2, 3, 4

        .macro  trade k
        DSRL    R2,R2,#1
        BEQZ    R2,done         ; no such dimension
        ROUTEV  V2,V1,cube\k
        ADDV    V1,V1,V2
        .endm

        .text
        LI      VLR,4
        NODES   R2
        NODEID  R1
        DADDI   R1,R1,#1
        LV      V1,X
        MULVS   V1,V1,R1
        trade   0
        trade   1
        trade   2
        trade   3
        trade   4
        trade   5
        trade   6
        trade   7
        trade   8
        trade   9
        trade   10
        trade   11
done:   SV      V1,X
        HALT
