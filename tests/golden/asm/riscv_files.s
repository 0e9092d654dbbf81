; $ printf '.globl main\nmain: li a0, 2\n.L1: tail f\n' >a.s
; $ printf '.globl f\nf: lw a1, k\nj .L1\n.L1: mul a0, a0, a1\nret\n.data\nk: .word 21\n' >b.s
; $ chime asm a.s b.s --listing -o p.img && chime disasm p.img
; $ chime asm a.s b.s b.s
; $ sed 1d b.s >c.s && chime asm a.s c.s
; $ printf 'LV V1,R1\n' >d.s && chime asm d.s d.s
