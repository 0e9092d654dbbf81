# A block follows 16 bytes: its size and, while it is free, the next free block. Those whose sizes
# have the same number of bits share a list, and only its first is tried.
        .globl  malloc, calloc, realloc, free, aligned_alloc, memalign, posix_memalign

        .equ    .Lbrk, 214

# From a size in t0, its list's address in t1. It returns through t6.
.Llist: lla     t1, .Llists
1:      srli    t0, t0, 1
        addi    t1, t1, 8
        bnez    t0, 1b
        jr      t6

malloc: mv      a1, a0
        li      a0, 16
memalign:
aligned_alloc:
        srli    t0, a1, 32
        bnez    t0, .Lnone
        addi    a1, a1, 15
        andi    a1, a1, -16
        addi    a2, a0, -1
        ori     a2, a2, 15      # the bits that its address must lack
        mv      t0, a1
        jal     t6, .Llist
        ld      a0, 0(t1)
        beqz    a0, 1f
        ld      t0, -16(a0)
        and     t2, a0, a2
        bltu    t0, a1, 1f
        bnez    t2, 1f
        ld      t0, -8(a0)
        sd      t0, 0(t1)
        ret
1:      li      a0, 0
        li      a7, .Lbrk
        ecall
        addi    a0, a0, 15
        or      t0, a0, a2
        addi    t0, t0, 1
        add     t1, t0, a1
        mv      a0, t1
        ecall
        bne     a0, t1, .Lnone
        sd      a1, -16(t0)
        mv      a0, t0
        ret
.Lnone: li      a0, 0
        ret

free:   beqz    a0, 1f
        ld      t0, -16(a0)
        jal     t6, .Llist
        ld      t0, 0(t1)
        sd      t0, -8(a0)
        sd      a0, 0(t1)
1:      ret

posix_memalign:
        mv      a3, a0
        mv      a4, ra
        mv      a0, a1
        mv      a1, a2
        jal     memalign
        mv      ra, a4
        beqz    a0, 1f
        sd      a0, 0(a3)
        li      a0, 0
        ret
1:      li      a0, 12          # ENOMEM
        ret

calloc: mulhu   t0, a0, a1
        bnez    t0, .Lnone
        mul     a0, a0, a1
        mv      a3, a0
        mv      a4, ra
        jal     malloc
        mv      ra, a4
        beqz    a0, .Lnone
        li      a1, 0
        mv      a2, a3
        tail    memset

realloc:
        mv      a3, a0
        beqz    a0, 1f
        ld      t0, -16(a0)
        bgeu    t0, a1, 2f
1:      mv      a4, ra
        mv      a0, a1
        jal     malloc
        mv      ra, a4
        beqz    a0, 2f
        beqz    a3, 2f
        mv      a5, a0
        mv      a0, a3
        jal     free
        mv      ra, a4
        mv      a0, a5
        mv      a1, a3
        ld      a2, -16(a3)
        tail    memcpy
2:      ret

        .bss
        .balign 8
.Llists:
        .zero   8 * 35
