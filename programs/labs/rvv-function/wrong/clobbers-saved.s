# Wrong: s1 belongs to the caller.
        .globl  clip
clip:   li      s1, 0
strip:  vsetvli t0, a0, e32, m8, ta, ma
        vle32.v v8, (a1)
        vmfgt.vf v0, v8, fa0
        vfmin.vf v16, v8, fa0
        vse32.v v16, (a2)
        slli    t1, t0, 2
        add     a1, a1, t1
        add     a2, a2, t1
        sub     a0, a0, t0
        vcpop.m t3, v0
        add     s1, s1, t3
        bnez    a0, strip
        mv      a0, s1
        ret
