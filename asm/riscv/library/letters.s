# ctype.h, whose macros in glibc read tables that run from -128 to 255.
        .globl  __ctype_b_loc, __ctype_toupper_loc, __ctype_tolower_loc, toupper, tolower

        .macro  change_case name, first, step
\name:  addi    t0, a0, -\first
        sltiu   t0, t0, 26
        beqz    t0, 1f
        addi    a0, a0, \step
1:      ret
__ctype_\name\()_loc:
        lla     a0, 2f
        ret
        .pushsection .rodata
        .balign 8
2:      .dword  3f + 128 * 4
3:      .set    .Lcode, -128
        .rept   384
        .word   .Lcode + ((.Lcode >= \first) & (.Lcode < \first + 26) & \step) + ((.Lcode < -1) & 256)
        .set    .Lcode, .Lcode + 1
        .endr
        .popsection
        .endm

        change_case toupper, 97, -32
        change_case tolower, 65, 32

__ctype_b_loc:
        lla     a0, .Lclasses
        ret

        .equ    .Lblank, 1
        .equ    .Lcontrol, 2
        .equ    .Lupper, 0x100
        .equ    .Llower, 0x200
        .equ    .Lhex, 0x1000
        .equ    .Lspace, 0x2000
        .equ    .Lprint, 0x4000
        .equ    .Lgraph, 0x8000 | .Lprint
        .equ    .Lpunctuation, 4 | .Lgraph
        .equ    .Lletter, 0x400 | 8 | .Lgraph
        .equ    .Ldigit, 0x800 | 8 | .Lhex | .Lgraph

        .section .rodata
        .balign 8
.Lclasses:
        .dword  1f + 128 * 2
1:      .fill   128, 2, 0
        .fill   9, 2, .Lcontrol
        .half   .Lcontrol | .Lspace | .Lblank
        .fill   4, 2, .Lcontrol | .Lspace
        .fill   18, 2, .Lcontrol
        .half   .Lprint | .Lspace | .Lblank
        .fill   15, 2, .Lpunctuation
        .fill   10, 2, .Ldigit
        .fill   7, 2, .Lpunctuation
        .fill   6, 2, .Lletter | .Lupper | .Lhex
        .fill   20, 2, .Lletter | .Lupper
        .fill   6, 2, .Lpunctuation
        .fill   6, 2, .Lletter | .Llower | .Lhex
        .fill   20, 2, .Lletter | .Llower
        .fill   4, 2, .Lpunctuation
        .half   .Lcontrol
        .fill   128, 2, 0
