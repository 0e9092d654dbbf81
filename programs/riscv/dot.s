# int dot(long n, const short *x, const short *y)
#
# Products of 16 bits add up in 32. Each lane keeps a sum of its own, and one reduction ends the work.
# The last strip may be short, so `tu` keeps the sums beyond it.
dot:    vsetvli t0, zero, e32, m4, ta, ma
        vmv.v.i v8, 0
strip:  vsetvli t0, a0, e16, m2, tu, ma
        vle16.v v2, (a1)
        vle16.v v4, (a2)
        vwmacc.vv v8, v2, v4
        slli    t1, t0, 1
        add     a1, a1, t1
        add     a2, a2, t1
        sub     a0, a0, t0
        bnez    a0, strip
        vsetvli t0, zero, e32, m4, ta, ma
        vmv.s.x v1, zero
        vredsum.vs v1, v8, v1
        vmv.x.s a0, v1
        ret
