# Complex products, which compilers call when the plain formula gives NaN. As C's Annex G has it, an
# infinite factor or part makes the product infinite.
        .globl  __mulsc3, __muldc3

        .macro  product type
        fmul.\type ft0, fa0, fa2
        fmul.\type ft1, fa1, fa3
        fmul.\type ft2, fa0, fa3
        fmul.\type ft3, fa1, fa2
        fsub.\type ft4, ft0, ft1
        fadd.\type ft5, ft2, ft3
        .endm

# t0 is not 0 if any of the registers is infinite.
        .macro  any_infinite type, registers:vararg
        li      t0, 0
        .irp    register, \registers
        fclass.\type t1, \register
        or      t0, t0, t1
        .endr
        andi    t0, t0, 0x81
        .endm

# In an infinite factor, an infinite part becomes 1 and another 0. Elsewhere only NaN becomes 0.
        .macro  tame type, real, imaginary
        any_infinite \type, \real, \imaginary
        .irp    part, \real, \imaginary
        fclass.\type t1, \part
        andi    t2, t1, 0x300
        or      t2, t2, t0
        beqz    t2, 2f
        andi    t1, t1, 0x81
        snez    t1, t1
        fcvt.\type\().w ft0, t1
        fsgnj.\type \part, ft0, \part
2:
        .endr
        .endm

        .macro  multiply name, type
\name:  product \type
        feq.\type t0, ft4, ft4
        feq.\type t1, ft5, ft5
        or      t0, t0, t1
        bnez    t0, 1f
        any_infinite \type, fa0, fa1, fa2, fa3, ft0, ft1, ft2, ft3
        beqz    t0, 1f
        tame    \type, fa0, fa1
        tame    \type, fa2, fa3
        product \type
        flw     ft0, .Linfinity, t0
        .ifc    \type, d
        fcvt.d.s ft0, ft0
        .endif
        fmul.\type ft4, ft4, ft0
        fmul.\type ft5, ft5, ft0
1:      fmv.\type fa0, ft4
        fmv.\type fa1, ft5
        ret
        .endm

        multiply __mulsc3, s
        multiply __muldc3, d

        .section .rodata
        .balign 4
.Linfinity:
        .word   0x7f800000
