        .globl  memset

memset: andi    a1, a1, 255
        li      t0, 0x0101010101010101
        mul     a1, a1, t0
        mv      t0, a0
        andi    t1, a2, -8
        add     t1, a0, t1
        add     a2, a0, a2
        beq     t0, t1, 2f
1:      sd      a1, 0(t0)
        addi    t0, t0, 8
        bne     t0, t1, 1b
2:      beq     t0, a2, 4f
3:      sb      a1, 0(t0)
        addi    t0, t0, 1
        bne     t0, a2, 3b
4:      ret
