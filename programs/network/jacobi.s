; A Jacobi stencil on a W by H mesh: each point becomes the mean of its four neighbours, with zero
; beyond the edges. A node holds one point of each of several independent plates, all 256 at first.
; After 3 steps on 3 by 3 nodes the corners are 64, the sides 96 and the centre 128.
;     chime run programs/network/jacobi.s --set net.topology=mesh:3x3 --dump U:1
        .equ    W, 3
        .equ    H, 3
        .equ    STEPS, 3
        .equ    PLATES, 16
        .data
U:      .fill   PLATES, 8, 256.0

        .macro  give exists, offset
        BEQZ    \exists,skip\@
        DADDI   R9,R1,#\offset
        SENDV   R9,V1
skip\@:
        .endm

        .macro  take exists, offset
        BEQZ    \exists,skip\@
        DADDI   R9,R1,#\offset
        RECVV   V2,R9
        ADDV    V3,V3,V2
skip\@:
        .endm

        .text
        NODEID  R1
        DREM    R2,R1,#W        ; not zero if there is a neighbour to the left
        SLTI    R3,R2,#W-1      ; to the right
        DDIV    R4,R1,#W        ; above
        SLTI    R5,R4,#H-1      ; below
        LI      VLR,PLATES
        LV      V1,U
        LI      R6,STEPS
step:   give    R2,-1           ; sends are buffered, so all can go before any receive
        give    R3,1
        give    R4,-W
        give    R5,W
        MOVV    V3,#0
        take    R2,-1
        take    R3,1
        take    R4,-W
        take    R5,W
        MULVS   V1,V3,#0.25
        DSUBI   R6,R6,#1
        BNEZ    R6,step
        SV      V1,U
        HALT
