# Sines and cosines. Each function finds both, from the angle's distance to a multiple of pi / 2.
        .globl  sin, cos, tan, sincos, sinf, cosf, tanf, sincosf

# The sine of fa0 in fa0, and its cosine in fa1. It returns through t6.
.Lboth: fabs.d  ft0, fa0
        lla     t2, .Lconstants
        fld     ft1, 0(t2)
        fld     fa1, 16(t2)
        flt.d   t0, ft0, ft1
        bnez    t0, 3f
        fld     ft1, 8(t2)
        flt.d   t0, ft0, ft1
        beqz    t0, .Lhuge
        fld     ft0, 24(t2)
        fld     ft1, 32(t2)
        fld     ft2, 40(t2)
        fld     ft3, 48(t2)
        fmul.d  ft0, fa0, ft0
        fcvt.l.d t3, ft0, rne
        fcvt.d.l ft0, t3
        fnmsub.d ft1, ft0, ft1, fa0     # exact
        fmul.d  ft4, ft0, ft2
        fmsub.d ft2, ft0, ft2, ft4
        fmadd.d ft2, ft0, ft3, ft2
        fsub.d  ft5, ft1, ft4           # r
        fsub.d  ft1, ft1, ft5
        fsub.d  ft1, ft1, ft4
        fsub.d  ft6, ft1, ft2           # and its rest
        fmul.d  ft7, ft5, ft5
        fmv.d.x ft0, zero
        fmv.d.x ft1, zero
        lla     t0, .Lseries
1:      fld     ft2, 0(t0)
        fld     ft3, 8(t0)
        addi    t0, t0, 16
        fnmsub.d ft0, ft0, ft7, ft2     # (r - sin r) / r^3
        fnmsub.d ft1, ft1, ft7, ft3     # (cos r - 1 + r^2 / 2) / r^4
        bne     t0, t2, 1b
        fld     ft4, 56(t2)
        fnmsub.d ft2, ft7, ft4, fa1     # 1 - r^2 / 2
        fsub.d  ft3, fa1, ft2
        fmul.d  ft4, ft4, ft5
        fnmsub.d ft3, ft4, ft5, ft3
        fnmsub.d ft3, ft5, ft6, ft3
        fmul.d  ft1, ft1, ft7
        fmadd.d ft3, ft1, ft7, ft3
        fadd.d  fa1, ft2, ft3
        fmul.d  ft6, ft6, fa1
        fmul.d  ft7, ft7, ft5
        fnmsub.d ft0, ft0, ft7, ft6
        fadd.d  fa0, ft5, ft0
2:      andi    t0, t3, 3               # a quarter turn at a time
        beqz    t0, 3f
        fneg.d  ft0, fa0
        fmv.d   fa0, fa1
        fmv.d   fa1, ft0
        addi    t3, t3, -1
        j       2b
3:      jr      t6
.Lhuge: fsub.d  fa0, fa0, fa0
        fmv.d   fa1, fa0
        feq.d   t0, fa0, fa0
        beqz    t0, 3b
        lla     a0, .Lrefusal
        li      a1, 2
        call    fputs
        tail    abort

        .macro  convert to, from, register
        .ifnc   \to, \from
        fcvt.\to\().\from \register, \register
        .endif
        .endm

        .macro  function name, type, store, suffix
\name\suffix:
        convert d, \type, fa0
        jal     t6, .Lboth
        .ifc    \name, cos
        fmv.d   fa0, fa1
        .endif
        .ifc    \name, tan
        fdiv.d  fa0, fa0, fa1
        .endif
        convert \type, d, fa0
        .ifc    \name, sincos
        convert \type, d, fa1
        \store  fa0, 0(a0)
        \store  fa1, 0(a1)
        .endif
        ret
        .endm

        .irp    name, sin, cos, tan, sincos
        function \name, d, fsd
        function \name, s, fsw, f
        .endr

        .section .rodata
        .balign 8
.Lseries:
        .double 1.0 / 355687428096000, 1.0 / 6402373705728000
        .double 1.0 / 1307674368000, 1.0 / 20922789888000
        .double 1.0 / 6227020800, 1.0 / 87178291200
        .double 1.0 / 39916800, 1.0 / 479001600
        .double 1.0 / 362880, 1.0 / 3628800
        .double 1.0 / 5040, 1.0 / 40320
        .double 1.0 / 120, 1.0 / 720
        .double 1.0 / 6, 1.0 / 24
.Lconstants:
        .double 1e-9, 1e14, 1           # the angles that are reduced lie between the first two
        .double 0.6366197723675814      # 2 / pi, and pi / 2 in three parts
        .double 1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33
        .double 0.5
.Lrefusal:
        .string "the built-in sin and cos take angles below 1e14; link statically for more\n"
