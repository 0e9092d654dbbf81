; $ chime asm $file
early:  .double 1
        .data
X:      .double 1, 2,
        3, 4
X:      .byte   256
F1:     .word   1.5
        .doubel 1
        double  1
        .float  1e39, 1e-60
        .double 1e-400
        .double 1/0
        .asciiz "open
        .asciiz "C:\work"
        .fill   64, 1.0
        .space  -8
        .align  32
        .equ    K, 1
        .equ    K, 2
        .equ    P, Q
        .equ    Q, P
one:    .word   1<<63<<1
ONE:    .word   One
        .org    0x1008
        .word   0
        LV      V1,X
        LV      V1,Rx
        ADDVS   V1,V1,X
        V1 <- memory
        LI      R1,N
        J       X
