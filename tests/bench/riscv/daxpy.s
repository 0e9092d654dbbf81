# Y = 0.1 * X + Y on 4,096 doubles, ROUNDS times over, in groups of 2^GROUPING registers. Few of
# the sums are exact. It prints a letter that depends on the last bits of one.
        .equ    N, 4096
        .data
        .balign 64
x:      .rept   N
        .double 1.3
        .endr
y:      .zero   8 * N
a:      .double 0.1
letter: .byte   0, 10

        .text
        .globl  _start
_start: fld     fa0, a, t0
        li      s0, ROUNDS
round:  lla     a1, x
        lla     a2, y
        li      a0, N
strip:  vsetvli t0, a0, 0xd8 + GROUPING # e64, ta, ma
        vle64.v v8, (a1)
        vle64.v v16, (a2)
        vfmacc.vf v16, fa0, v8
        vse64.v v16, (a2)
        slli    t1, t0, 3
        add     a1, a1, t1
        add     a2, a2, t1
        sub     a0, a0, t0
        bnez    a0, strip
        addi    s0, s0, -1
        bnez    s0, round

        ld      t0, -8(a2)
        andi    t0, t0, 15
        addi    t0, t0, 'a'
        lla     a1, letter
        sb      t0, (a1)
        li      a0, 1
        li      a2, 2
        li      a7, 64
        ecall
        li      a0, 0
        li      a7, 93
        ecall
