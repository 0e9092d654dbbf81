; Cannon's matrix multiply on a P by P torus, with A[i][k] = i + k and B[k][j] = k - j.
; Node yP + x holds the S by S blocks (y, x). After a first skew, each round multiplies the blocks
; in hand, then passes A's to the left and B's upwards.
;     chime run programs/network/cannon.s --set net.topology=torus:3x3 --dump C
        .equ    P, 3
        .equ    S, 2
        .equ    ROW, S * 8
        .data
A:      .space  S * ROW
B:      .space  S * ROW
C:      .space  S * ROW
ramp:   .double 0, 1, 2, 3, 4, 5, 6, 7

        .macro  node result, y, x       ; the node at (y mod P, x mod P), for y, x >= 0
        DREM    \result,\y,#P
        DMUL    \result,\result,#P
        DREM    R20,\x,#P
        DADD    \result,\result,R20
        .endm

        .macro  pass block, to, from
        LI      VLR,S*S
        LV      V1,\block
        SENDV   \to,V1
        RECVV   V1,\from
        SV      V1,\block
        .endm

        .text
        NODEID  R1
        DDIV    R2,R1,#P        ; y
        DREM    R3,R1,#P        ; x

        LI      VLR,S           ; fill this node's blocks, a row at a time
        LV      V0,ramp
        DMUL    R4,R3,#S
        ADDVS   V0,V0,R4        ; the columns' numbers
        DMUL    R5,R2,#S        ; the row's number
        LI      R6,0
fill:   ADDVS   V1,V0,R5
        SV      V1,A(R6)
        SUBSV   V1,R5,V0
        SV      V1,B(R6)
        DADDI   R5,R5,#1
        DADDI   R6,R6,#ROW
        DSLT    R7,R6,#S*ROW
        BNEZ    R7,fill

        DSUB    R4,R3,R2        ; the skew: A goes y places left, and B x places up
        DADDI   R4,R4,#P
        DADD    R5,R3,R2
        node    R10,R2,R4
        node    R11,R2,R5
        pass    A,R10,R11
        DSUB    R4,R2,R3
        DADDI   R4,R4,#P
        node    R10,R4,R3
        node    R11,R5,R3
        pass    B,R10,R11

        DADDI   R4,R3,#P-1      ; the four neighbours
        node    R10,R2,R4
        DADDI   R4,R3,#1
        node    R11,R2,R4
        DADDI   R4,R2,#P-1
        node    R12,R4,R3
        DADDI   R4,R2,#1
        node    R13,R4,R3

        LI      R9,P
round:  LI      VLR,S
        LI      R6,0            ; the offset of row i
row:    LV      V3,C(R6)
        MOVE    R7,R6
        LI      R8,0            ; the offset of B's row k
term:   L.D     F0,A(R7)
        LV      V1,B(R8)
        MULVS   V2,V1,F0
        ADDV    V3,V3,V2
        DADDI   R7,R7,#8
        DADDI   R8,R8,#ROW
        DSLT    R4,R8,#S*ROW
        BNEZ    R4,term
        SV      V3,C(R6)
        DADDI   R6,R6,#ROW
        DSLT    R4,R6,#S*ROW
        BNEZ    R4,row
        DSUBI   R9,R9,#1
        BEQZ    R9,done
        pass    A,R10,R11
        pass    B,R12,R13
        J       round
done:   HALT
