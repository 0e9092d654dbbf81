; Transposes a 4 by 4 matrix of blocks. Node 4r + c holds block (r, c), and shuffling its four bits
; twice swaps r and c. Each block is the node's own number, so node 4r + c ends with 4c + r.
;     chime run programs/network/transpose.s --set net.topology=omega:16 --dump BLOCK:1
        .data
BLOCK:  .space  8 * 8

        .text
        LI      VLR,8
        NODEID  R1
        MOVV    V1,R1
        ROUTEV  V1,V1,shuffle
        ROUTEV  V1,V1,shuffle
        SV      V1,BLOCK
        HALT
