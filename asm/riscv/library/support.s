# What compilers and start-up code expect of the tool chain.
        .globl  __popcountdi2, __clzdi2, __ctzdi2, __udivti3, __umodti3, __divti3, __modti3
        .globl  __global_pointer$

__ctzdi2:
        addi    t0, a0, -1
        not     a0, a0
        and     a0, a0, t0
__popcountdi2:
        mv      t0, a0
        li      a0, 0
        beqz    t0, 2f
1:      addi    t1, t0, -1
        and     t0, t0, t1
        addi    a0, a0, 1
        bnez    t0, 1b
2:      ret

__clzdi2:
        .irp    shift, 1, 2, 4, 8, 16, 32
        srli    t0, a0, \shift
        or      a0, a0, t0
        .endr
        not     a0, a0
        j       __popcountdi2

# Negates the pair if \sign is all ones.
        .macro  apply sign, low, high
        xor     \low, \low, \sign
        xor     \high, \high, \sign
        sub     \low, \low, \sign
        seqz    t0, \low
        and     t0, t0, \sign
        add     \high, \high, t0
        .endm

# a6 says that the remainder is wanted, and a7 is the result's sign.
__divti3:
        xor     a7, a1, a3
        li      a6, 0
        j       1f
__modti3:
        mv      a7, a1
        li      a6, 1
1:      srai    a7, a7, 63
        srai    t1, a1, 63
        apply   t1, a0, a1
        srai    t1, a3, 63
        apply   t1, a2, a3
        j       3f
__udivti3:
        li      a6, 0
        j       2f
__umodti3:
        li      a6, 1
2:      li      a7, 0
# The dividend is shifted into the remainder, a5:a4, and the quotient comes in behind it.
3:      li      a4, 0
        li      a5, 0
        li      t2, 128
4:      srli    t0, a4, 63
        slli    a5, a5, 1
        or      a5, a5, t0
        srli    t0, a1, 63
        slli    a4, a4, 1
        or      a4, a4, t0
        srli    t0, a0, 63
        slli    a1, a1, 1
        or      a1, a1, t0
        slli    a0, a0, 1
        sltu    t0, a4, a2
        bltu    a5, a3, 6f
        bne     a5, a3, 5f
        bnez    t0, 6f
5:      sub     a4, a4, a2
        sub     a5, a5, a3
        sub     a5, a5, t0
        addi    a0, a0, 1
6:      addi    t2, t2, -1
        bnez    t2, 4b
        beqz    a6, 7f
        mv      a0, a4
        mv      a1, a5
7:      apply   a7, a0, a1
        ret

# Nothing is addressed from gp, so it may point anywhere.
        .data
__global_pointer$:
        .dword  0
