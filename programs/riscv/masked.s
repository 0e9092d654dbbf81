# void limit(long n, float *x, const float *y): where x[i] > y[i], x[i] = x[i] / y[i]
#
# Compare the cycles with --set masked_elements=skipped.
limit:  vsetvli t0, a0, e32, m2, ta, ma
        vle32.v v2, (a1)
        vle32.v v4, (a2)
        vmflt.vv v0, v4, v2
        vfdiv.vv v6, v2, v4, v0.t
        vse32.v v6, (a1), v0.t
        slli    t1, t0, 2
        add     a1, a1, t1
        add     a2, a2, t1
        sub     a0, a0, t0
        bnez    a0, limit
        ret
