# void daxpy(long n, const double *x, double *y, double a)
#
# A bare function: chime infers its arguments. Try
#   chime measure daxpy.s -m textbook
# and then m4 in place of m1, with v8, v12, v16 and v20 for the registers.
daxpy:  vsetvli t0, a0, e64, m1, ta, ma
        vle64.v v1, (a1)
        vfmul.vf v2, v1, fa0
        vle64.v v3, (a2)
        vfadd.vv v4, v2, v3
        vse64.v v4, (a2)
        slli    t1, t0, 3
        add     a1, a1, t1
        add     a2, a2, t1
        sub     a0, a0, t0
        bnez    a0, daxpy
        ret
