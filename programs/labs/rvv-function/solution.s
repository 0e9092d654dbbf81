# Groups of eight registers make the strips long, and so the loop's own instructions few.
        .globl  clip
clip:   li      t2, 0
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
        add     t2, t2, t3
        bnez    a0, strip
        mv      a0, t2
        ret
