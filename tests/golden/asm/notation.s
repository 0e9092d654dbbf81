; $ chime run $file >/dev/null
        .data
A:      .double 1.5*10^3, 0x2^3
B:      .space  2^10
C:      .word   1,000,000
D:      .word   1;2;3
E:      .word   1；2；3
F:      .word   0,100,200 ; 3
G:      .word   5;5 items
        .text
top:    LA      R2,top
        LW      R1,top
