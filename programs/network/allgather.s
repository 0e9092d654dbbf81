; Every node collects every node's block of 4, by passing the newest block round a ring. Node i's
; block is i, i, i, i. ALLGATHERV does the same in one instruction. Up to 16 nodes.
;     chime run programs/network/allgather.s --set net.topology=ring:4 --dump ALL:16
        .equ    BLOCK, 4 * 8
        .data
ALL:    .space  16 * BLOCK

        .text
        LI      VLR,4
        NODEID  R1              ; whose block V1 is
        NODES   R2
        MOVV    V1,R1
        MOVE    R3,R2           ; blocks still to store
next:   DMUL    R4,R1,#BLOCK
        SV      V1,ALL(R4)
        DSUBI   R3,R3,#1
        BEQZ    R3,done
        ROUTEV  V1,V1,pm2+0     ; send to i + 1, and receive from i - 1
        DADD    R1,R1,R2
        DSUBI   R1,R1,#1
        DREM    R1,R1,R2
        J       next
done:   HALT
