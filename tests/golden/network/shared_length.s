; Four nodes divide N between them.
; $ chime measure shared_length.s --set net.topology=ring:4 | head -n 5
; $ chime sweep shared_length.s --vary net.topology=rnig:4,ring:4
; $ chime sweep shared_length.s --vary net.topology=rnig:4,rnig:8
; $ chime sweep shared_length.s --vary net.topology=none,mesh:2x2 --set net.routing=double-y
; $ chime machine --set net.topology=mesh:0x4
; $ chime explain shared_length.s --set net.topology=ring:2 | grep 'ends:'
        .equ    N, 64
        LI      R3,(N+3)/4
strip:  SETVL   R6,R3
        ADDV    V1,V1,V2
        DSUB    R3,R3,R6
        BNEZ    R3,strip
        BARRIER
        HALT
