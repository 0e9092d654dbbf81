        .globl  memcmp, bcmp, memchr, strlen, strcmp, strncmp, strchr, strcpy, stpcpy, strcat

bcmp:
memcmp: li      t2, 1           # a zero byte does not end it
        j       .Lcompare
strcmp: li      a2, -1
strncmp:
        li      t2, 0
.Lcompare:
        beqz    a2, .Lzero
        lbu     t0, 0(a0)
        lbu     t1, 0(a1)
        addi    a0, a0, 1
        addi    a1, a1, 1
        addi    a2, a2, -1
        bne     t0, t1, 1f
        or      t3, t0, t2
        bnez    t3, .Lcompare
1:      sub     a0, t0, t1
        ret

strchr: li      a2, -1
        li      t2, 0
        j       1f
memchr: li      t2, 1
1:      andi    a1, a1, 255
2:      beqz    a2, .Lzero
        lbu     t0, 0(a0)
        beq     t0, a1, 3f
        addi    a0, a0, 1
        addi    a2, a2, -1
        or      t0, t0, t2
        bnez    t0, 2b
.Lzero: li      a0, 0
3:      ret

strlen: addi    t1, a0, 1
1:      lbu     t0, 0(a0)
        addi    a0, a0, 1
        bnez    t0, 1b
        sub     a0, a0, t1
        ret

strcat: addi    t1, a0, -1
1:      addi    t1, t1, 1
        lbu     t0, 0(t1)
        bnez    t0, 1b
        j       2f
strcpy: mv      t1, a0
2:      lbu     t0, 0(a1)
        addi    a1, a1, 1
        addi    t1, t1, 1
        sb      t0, -1(t1)
        bnez    t0, 2b
        ret

stpcpy: lbu     t0, 0(a1)
        addi    a1, a1, 1
        addi    a0, a0, 1
        sb      t0, -1(a0)
        bnez    t0, stpcpy
        addi    a0, a0, -1
        ret
