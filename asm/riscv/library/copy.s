# Eight bytes at a time, and then the rest. An access need not be aligned.
        .globl  memcpy, memmove

memmove:
        sub     t0, a0, a1
        bgeu    t0, a2, memcpy
        add     a1, a1, a2
        add     t0, a0, a2
        andi    t1, a2, 7
        add     t1, a0, t1
        beq     t0, t1, 2f
1:      ld      t2, -8(a1)
        addi    a1, a1, -8
        addi    t0, t0, -8
        sd      t2, 0(t0)
        bne     t0, t1, 1b
2:      beq     t0, a0, 4f
3:      lbu     t2, -1(a1)
        addi    a1, a1, -1
        addi    t0, t0, -1
        sb      t2, 0(t0)
        bne     t0, a0, 3b
4:      ret

memcpy: mv      t0, a0
        andi    t1, a2, -8
        add     t1, a0, t1
        add     a2, a0, a2
        beq     t0, t1, 2f
1:      ld      t2, 0(a1)
        addi    a1, a1, 8
        addi    t0, t0, 8
        sd      t2, -8(t0)
        bne     t0, t1, 1b
2:      beq     t0, a2, 4f
3:      lbu     t2, 0(a1)
        addi    a1, a1, 1
        addi    t0, t0, 1
        sb      t2, -1(t0)
        bne     t0, a2, 3b
4:      ret
