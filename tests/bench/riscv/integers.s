# The loop of ../integers.s.
        .globl  _start
_start: li      t1, ROUNDS
        li      t2, 0
        li      a0, 0
next:   addw    t2, t2, t1
        xor     a0, a0, t2
        slliw   t4, a0, 1
        addiw   a0, t4, 7
        addiw   t1, t1, -1
        bnez    t1, next
        li      a7, 1
        ecall
        li      a0, 10
        li      a7, 11
        ecall
        li      a7, 10
        ecall
