        .globl  qsort, bsearch

        .macro  frame access
        .set    .Lplace, 0
        .irp    register, ra, s0, s1, s2, s3, s4, s5, s6
        \access \register, .Lplace(sp)
        .set    .Lplace, .Lplace + 8
        .endr
        .endm

# A merge sort, so that equal items keep their order as they do in glibc.
qsort:  addi    sp, sp, -64
        frame   sd
        mv      s0, a0
        mv      s1, a1
        mv      s2, a2
        mv      s3, a3
        mul     a0, a1, a2
        call    malloc
        mv      s4, a0
        bnez    a0, 1f
        call    abort
1:      mv      a0, s0
        mv      a1, s1
        jal     .Lsort
        mv      a0, s4
        call    free
        j       .Lleave

# Sorts a1 items at a0. s2 is an item's size, s3 the comparison and s4 room for a copy.
.Lsort: sltiu   t0, a1, 2
        beqz    t0, 1f
        ret
1:      addi    sp, sp, -64
        frame   sd
        mv      s0, a0                  # where the next item goes
        mul     s6, a1, s2
        add     s6, s6, a0              # the end
        srli    t0, a1, 1
        sub     s1, a1, t0
        mul     s5, t0, s2
        add     s5, s5, a0              # the second half's next
        mv      a1, t0
        jal     .Lsort
        mv      a0, s5
        mv      a1, s1
        jal     .Lsort
        mv      a0, s4
        mv      a1, s0
        sub     a2, s5, s0
        call    memcpy
        mv      s1, s4                  # the first half's next
2:      beq     s5, s6, 3f
        mv      a0, s1
        mv      a1, s5
        jalr    s3
        blez    a0, 3f
        mv      a1, s5
        add     s5, s5, s2
        j       4f
3:      mv      a1, s1
        add     s1, s1, s2
4:      mv      a0, s0
        mv      a2, s2
        add     s0, s0, s2
        call    memcpy
        bne     s0, s5, 2b
.Lleave:
        frame   ld
        addi    sp, sp, 64
        ret

bsearch:
        addi    sp, sp, -64
        frame   sd
        mv      s0, a0
        mv      s1, a1
        mv      s2, a2
        mv      s3, a3
        mv      s4, a4
1:      li      a0, 0
        beqz    s2, .Lleave
        srli    t0, s2, 1
        mul     s5, t0, s3
        add     s5, s5, s1
        mv      a0, s0
        mv      a1, s5
        jalr    s4
        beqz    a0, 3f
        bltz    a0, 2f
        add     s1, s5, s3
        addi    s2, s2, -1
2:      srli    s2, s2, 1
        j       1b
3:      mv      a0, s5
        j       .Lleave
