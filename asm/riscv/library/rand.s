# The numbers that glibc gives: each is the sum of those 3 and 31 before it, without its last bit.
        .globl  rand, srand

srand:  seqz    t0, a0
        addw    a0, a0, t0
        lla     a1, .Lstate
        addi    a2, a1, 4 * 31
        li      a3, 16807
        li      a4, 0x7fffffff
1:      sw      a0, 0(a1)
        mul     a0, a0, a3
        rem     a0, a0, a4
        srai    t0, a0, 63
        and     t0, t0, a4
        add     a0, a0, t0
        addi    a1, a1, 4
        bne     a1, a2, 1b
        li      t0, 4 * 3
        sw      t0, 0(a2)
        sw      zero, 4(a2)
        mv      a6, ra
        li      a5, 310         # are thrown away
2:      jal     .Lnext
        addi    a5, a5, -1
        bnez    a5, 2b
        mv      ra, a6
        ret

rand:   lla     t0, .Lplaces
        ld      t0, 0(t0)
        bnez    t0, .Lnext
        mv      a7, ra
        li      a0, 1
        jal     srand
        mv      ra, a7
.Lnext: lla     a1, .Lstate
        li      a2, 4 * 31
        lw      t0, 4 * 31(a1)
        lw      t1, 4 * 32(a1)
        add     t2, a1, t0
        add     t3, a1, t1
        lw      a0, 0(t2)
        lw      t3, 0(t3)
        addw    a0, a0, t3
        sw      a0, 0(t2)
        srliw   a0, a0, 1
        addi    t0, t0, 4
        addi    t1, t1, 4
        remu    t0, t0, a2
        remu    t1, t1, a2
        sw      t0, 4 * 31(a1)
        sw      t1, 4 * 32(a1)
        ret

        .bss
        .balign 8
        .zero   4
.Lstate:
        .zero   4 * 31
.Lplaces:                       # of the two terms; both are 0 until it is seeded
        .zero   8
