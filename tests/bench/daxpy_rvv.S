# The same loop as daxpy.s, for RISC-V's vector extension. With VLEN = 512 and LMUL = 8 a strip has
# 64 elements too. It exits with 0 if Y's last element equals ROUNDS.
        .equ    N, 4096
        .data
a:      .double 0.5
        .balign 64
x:      .rept   N
        .double 2.0
        .endr
y:      .zero   N * 8
        .text
        .global _start
_start: fld     fa0, a, t0
        li      s0, ROUNDS
round:  lla     a1, x
        lla     a2, y
        li      a3, N
strip:  vsetvli t0, a3, e64, m8, ta, ma
        vle64.v v8, (a1)
        vfmul.vf v8, v8, fa0
        vle64.v v16, (a2)
        vfadd.vv v16, v8, v16
        vse64.v v16, (a2)
        slli    t1, t0, 3
        add     a1, a1, t1
        add     a2, a2, t1
        sub     a3, a3, t0
        bnez    a3, strip
        addi    s0, s0, -1
        bnez    s0, round
        fld     fa1, -8(a2)
        fcvt.l.d a0, fa1
        li      t0, ROUNDS
        sub     a0, a0, t0
        snez    a0, a0
        li      a7, 93
        ecall
