# Exponentials and logarithms. Steps carry a value as the sum of two doubles, so that little but the
# last rounding is inexact. They return through t6.
        .globl  exp, exp2, log, log2, log10, pow, tanh, ldexp
        .globl  expf, exp2f, logf, log2f, log10f, powf, tanhf, ldexpf

# A float function is the double one, rounded.
        .macro  narrow name, count
\name\()f:
        fcvt.d.s fa0, fa0
        .if     \count == 2
        fcvt.d.s fa1, fa1
        .endif
        mv      t5, ra
        jal     \name
        mv      ra, t5
        fcvt.s.d fa0, fa0
        ret
        .endm

        .irp    name, exp, exp2, log, log2, log10, tanh, ldexp
        narrow  \name, 1
        .endr
        narrow  pow, 2

# ft0 is the polynomial in \x whose coefficients lie from \first to \end, the highest first.
        .macro  horner x, first, end
        lla     t0, \first
        lla     t1, \end
        fmv.d.x ft0, zero
9:      fld     ft1, 0(t0)
        addi    t0, t0, 8
        fmadd.d ft0, ft0, \x, ft1
        bne     t0, t1, 9b
        .endm

# fa0 + fa1 times fa2 + fa3, in fa0 + fa1.
        .macro  multiply
        fmul.d  ft0, fa0, fa2
        fmsub.d ft1, fa0, fa2, ft0
        fmadd.d ft1, fa0, fa3, ft1
        fmadd.d fa1, fa1, fa2, ft1
        fmv.d   fa0, ft0
        .endm

# e to the power fa0 + fa1 is (fa0 + fa1) * 2^a0. fa0 is no NaN.
.Lexp:  fld     ft0, .Lfar, t0
        fabs.d  ft1, fa0
        fle.d   t0, ft1, ft0
        bnez    t0, 1f
        fsgnj.d fa0, ft0, fa0
        fmv.d.x fa1, zero
1:      fld     ft0, .Lper_ln2, t0
        fld     ft2, .Lln2, t0
        fld     ft3, .Lln2 + 8, t0
        fmul.d  ft0, fa0, ft0
        fcvt.l.d a0, ft0, rne
        fcvt.d.l ft0, a0
        fnmsub.d ft2, ft0, ft2, fa0     # r, exactly
        fnmsub.d ft3, ft0, ft3, fa1
        horner  ft2, .Lfactorials, .Lodd_reciprocals
        fmul.d  ft1, ft2, ft2
        fmul.d  ft0, ft0, ft1           # e^r - 1 - r
        fld     ft4, .Lone, t0
        fadd.d  fa0, ft4, ft2
        fsub.d  fa1, ft4, fa0
        fadd.d  fa1, fa1, ft2
        fadd.d  ft1, fa0, ft0
        fmadd.d fa1, ft1, ft3, fa1
        fadd.d  fa1, fa1, ft0
        jr      t6

exp2:   fmv.d.x fa1, zero
        fld     fa2, .Lln2, t0
        fld     fa3, .Lln2 + 8, t0
        multiply
        j       .Lraise
exp:    fmv.d.x fa1, zero
.Lraise:
        feq.d   t0, fa0, fa0
        beqz    t0, 3f
        jal     t6, .Lexp
        fadd.d  fa0, fa0, fa1
# The first step is the remainder, so that only the last can round.
ldexp:  li      t2, 960
        rem     t0, a0, t2
        div     a0, a0, t2
        li      t3, 3                   # steps enough to cross every double
1:      addi    t0, t0, 1023
        slli    t0, t0, 52
        fmv.d.x ft0, t0
        fmul.d  fa0, fa0, ft0
        beqz    a0, 3f
        beqz    t3, 3f
        addi    t3, t3, -1
        srai    t1, a0, 63
        ori     t1, t1, 1
        sub     a0, a0, t1
        mul     t0, t1, t2
        j       1b
3:      ret

# With m = e^2|x| - 1, it is m / (m + 2).
tanh:   fabs.d  ft0, fa0
        fld     ft1, .Lsmall, t0
        flt.d   t0, ft1, ft0
        beqz    t0, 1f
        fld     ft1, .Lsaturated, t0
        fmin.d  ft0, ft0, ft1
        fmv.d   fa4, fa0
        fadd.d  fa0, ft0, ft0
        fmv.d.x fa1, zero
        jal     t6, .Lexp
        addi    a0, a0, 1023
        slli    a0, a0, 52
        fmv.d.x ft0, a0
        fld     ft1, .Lone, t0
        fmsub.d fa0, fa0, ft0, ft1
        fmadd.d fa0, fa1, ft0, fa0
        fadd.d  ft1, ft1, ft1
        fadd.d  ft1, fa0, ft1
        fdiv.d  fa0, fa0, ft1
        fsgnj.d fa0, fa0, fa4
1:      ret

# The logarithm of fa0, in fa0 + fa1; t2 is 0 if it is not finite. For x = m * 2^k, with m near 1,
# it is k ln 2 + 2 artanh f, where f = (m - 1) / (m + 1).
.Llog:  fclass.d t0, fa0
        andi    t2, t0, 0x60            # positive, and finite
        beqz    t2, .Lno_logarithm
        li      t3, 0
        andi    t0, t0, 0x20
        beqz    t0, 1f
        fld     ft0, .Lnormalise, t0
        fmul.d  fa0, fa0, ft0
        li      t3, -64
1:      fmv.x.d t0, fa0
        ld      t1, .Lroot_half
        sub     t1, t0, t1
        srai    t1, t1, 52
        add     t3, t3, t1
        slli    t1, t1, 52
        sub     t0, t0, t1
        fmv.d.x ft0, t0
        fld     ft1, .Lone, t0
        fsub.d  ft2, ft0, ft1
        fadd.d  ft3, ft0, ft1
        fsub.d  ft1, ft3, ft1
        fsub.d  ft0, ft0, ft1           # what m + 1 lost
        fadd.d  ft2, ft2, ft2
        fdiv.d  ft4, ft2, ft3           # 2f
        fnmsub.d ft2, ft4, ft3, ft2
        fnmsub.d ft2, ft4, ft0, ft2
        fdiv.d  ft5, ft2, ft3           # and its rest
        fld     ft0, .Lquarter, t0
        fmul.d  ft2, ft4, ft4
        fmul.d  ft2, ft2, ft0
        horner  ft2, .Lodd_reciprocals, .Lone
        fmul.d  ft0, ft0, ft2
        fmadd.d ft5, ft5, ft2, ft5
        fmadd.d ft5, ft4, ft0, ft5
        fcvt.d.l ft0, t3
        fld     ft1, .Lln2, t0
        fld     ft2, .Lln2 + 8, t0
        fmul.d  ft3, ft0, ft1
        fmsub.d ft1, ft0, ft1, ft3
        fmadd.d ft1, ft0, ft2, ft1
        fadd.d  ft0, ft3, ft4
        fsub.d  ft3, ft3, ft0
        fadd.d  ft3, ft3, ft4
        fadd.d  ft1, ft1, ft3
        fadd.d  ft5, ft5, ft1
        fadd.d  fa0, ft0, ft5
        fsub.d  fa1, ft0, fa0
        fadd.d  fa1, fa1, ft5
        jr      t6
.Lno_logarithm:
        fmv.d.x fa1, zero
        fsqrt.d fa0, fa0                # infinity stays, and a negative number gives NaN
        andi    t0, t0, 0x18
        beqz    t0, 1f
        fld     fa0, .Lminus_infinity, t0
1:      jr      t6

log:    jal     t6, .Llog
        ret
log2:   lla     t4, .Lper_ln2
        j       1f
log10:  lla     t4, .Lper_ln10
1:      jal     t6, .Llog
        beqz    t2, 2f
        fld     fa2, 0(t4)
        fld     fa3, 8(t4)
        multiply
        fadd.d  fa0, fa0, fa1
2:      ret

pow:    fld     ft0, .Lone, t0
        fmv.d.x fa3, zero
        fmv.d   fa2, fa1
        feq.d   t0, fa1, fa3
        bnez    t0, .Lunit
        fld     ft1, .Lnormalise, t0    # beyond it, every power is even and out of range
        fabs.d  ft2, fa1
        flt.d   t1, ft1, ft2
        beqz    t1, 1f
        fsgnj.d fa2, ft1, fa1
1:      fmv.d   fa4, ft0                # the result's sign
        fclass.d t2, fa0
        andi    t0, t2, 0x0f
        beqz    t0, 3f
        bnez    t1, 2f
        fabs.d  ft2, fa2
        fcvt.lu.d t0, ft2, rtz
        fcvt.d.lu ft1, t0
        feq.d   t1, ft1, ft2
        andi    t2, t2, 0x06
        sltu    t2, zero, t2
        bltu    t1, t2, 3f              # a fractional power of a negative number is NaN
        and     t0, t0, t1
        beqz    t0, 2f
        fneg.d  fa4, fa4
2:      fabs.d  fa0, fa0
3:      feq.d   t0, fa0, ft0
        bnez    t0, 4f
        jal     t6, .Llog
        multiply
        mv      t4, ra
        jal     .Lraise
        mv      ra, t4
4:      fmul.d  fa0, fa0, fa4
        ret
.Lunit: fmv.d   fa0, ft0
        ret

        .section .rodata
        .balign 8
.Lfactorials:
        .irp    n, 87178291200, 6227020800, 479001600, 39916800, 3628800, 362880, 40320, 5040, 720, 120, 24, 6, 2
        .double 1.0 / \n
        .endr
.Lodd_reciprocals:
        .irp    n, 25, 23, 21, 19, 17, 15, 13, 11, 9, 7, 5, 3
        .double 1.0 / \n
        .endr
.Lone:  .double 1
.Lquarter:
        .double 0.25
.Lln2:  .double 0.6931471805599453, 2.3190468138462996e-17
.Lper_ln2:
        .double 1.4426950408889634, 2.0355273740931033e-17
.Lper_ln10:
        .double 0.4342944819032518, 1.098319650216765e-17
.Lroot_half:
        .double 0.7071067811865476
.Lnormalise:
        .double 18446744073709551616.0
.Lfar:  .double 800
.Lsmall:
        .double 1e-9
.Lsaturated:
        .double 20
.Lminus_infinity:
        .dword  0xfff0000000000000
