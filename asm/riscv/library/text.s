# The less common functions on strings.
        .globl  strncpy, strnlen, strrchr, strstr, strdup, strtol, strtoll, atoi, atol, atoll

strncpy:
        mv      t1, a0
        beqz    a2, 2f
1:      lbu     t0, 0(a1)
        sb      t0, 0(t1)
        snez    t0, t0                  # it stays on the zero
        add     a1, a1, t0
        addi    t1, t1, 1
        addi    a2, a2, -1
        bnez    a2, 1b
2:      ret

strnlen:
        mv      t1, a0
        li      a0, 0
1:      beq     a0, a1, 2f
        add     t0, t1, a0
        lbu     t0, 0(t0)
        beqz    t0, 2f
        addi    a0, a0, 1
        j       1b
2:      ret

strrchr:
        mv      t1, a0
        li      a0, 0
        andi    a1, a1, 255
1:      lbu     t0, 0(t1)
        bne     t0, a1, 2f
        mv      a0, t1
2:      addi    t1, t1, 1
        bnez    t0, 1b
        ret

strstr: mv      t2, a0
        mv      t3, a1
1:      lbu     t1, 0(t3)
        beqz    t1, 2f
        lbu     t0, 0(t2)
        addi    t2, t2, 1
        addi    t3, t3, 1
        beq     t0, t1, 1b
        addi    a0, a0, 1
        bnez    t0, strstr
        li      a0, 0
2:      ret

strdup: addi    sp, sp, -16
        sd      ra, 0(sp)
        sd      a0, 8(sp)
        call    strlen
        addi    a0, a0, 1
        call    malloc
        ld      ra, 0(sp)
        ld      a1, 8(sp)
        addi    sp, sp, 16
        beqz    a0, 1f
        tail    strcpy
1:      ret

# t1 is the next letter's address, t2 is all ones after a minus, and t3 is where the number ends.
atoi:
atol:
atoll:  li      a1, 0
        li      a2, 10
strtoll:
strtol: mv      t1, a0
        mv      t3, a0
        li      a0, 0
1:      lbu     t2, 0(t1)
        addi    t1, t1, 1
        addi    t0, t2, -'\t'
        sltiu   t0, t0, 5
        bnez    t0, 1b
        addi    t0, t2, -' '
        beqz    t0, 1b
        addi    t0, t2, -'+'
        andi    t0, t0, -3              # or '-'
        snez    t0, t0
        sub     t1, t1, t0
        addi    t2, t2, -'-'
        seqz    t2, t2
        neg     t2, t2
        li      t4, 10                  # the base that its start suggests
        lbu     t0, 0(t1)
        addi    t0, t0, -'0'
        bnez    t0, 2f
        li      t4, 8
        lbu     t0, 1(t1)
        ori     t0, t0, 32
        addi    t0, t0, -'x'
        andi    t5, a2, ~16
        or      t0, t0, t5
        bnez    t0, 2f
        li      t4, 16
        addi    t3, t1, 1
        addi    t1, t1, 2
2:      bnez    a2, 3f
        mv      a2, t4
3:      li      t6, -1
        srli    t6, t6, 1
        sub     t6, t6, t2              # the largest size
4:      lbu     t4, 0(t1)
        addi    t0, t4, -'0'
        sltiu   t5, t0, 10
        bnez    t5, 5f
        ori     t0, t4, 32
        addi    t0, t0, -'a'
        bltz    t0, 6f
        addi    t0, t0, 10
5:      bgeu    t0, a2, 6f
        addi    t1, t1, 1
        mv      t3, t1
        sub     t4, t6, t0
        divu    t4, t4, a2
        sltu    t4, t4, a0
        mul     a0, a0, a2
        add     a0, a0, t0
        beqz    t4, 4b
        mv      a0, t6
        j       4b
6:      beqz    a1, 7f
        sd      t3, 0(a1)
7:      xor     a0, a0, t2
        sub     a0, a0, t2
        ret
