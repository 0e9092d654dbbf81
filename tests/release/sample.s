        .equ    N, 0x40         ; LV V1 in a comment
        .data
名字:   .asciiz "a ; \" b"      // text
X:      .double 1.5, 2e-3, 'a'
        .ifdef  N
        .macro  twice value
again\@: ADD    R1,\value,#-8   # a note
        .endm
        .endif
        .text
# a line of its own
add:    mulvs.d v2,V31,F0
        LV      V1,add
        ANDV.D  V1,V2,V3
        DADDU   $r1,R2,#N
        L.D     F0,8(R1) #unspaced
one:    twice   1
(1)     SV      Rx,V1
        MTC1    VLR,R1
V2 <- V0 + S1
V3 ← X2
        ADDVX   V32,R1x
        .nonsense
MTCL SR1
LS SR2 SR0 -1
LV VR1 SR2
alone:
HALT
