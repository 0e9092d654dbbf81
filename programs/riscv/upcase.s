# void upcase(char *s): turns a string's small letters into capitals.
#
# Its length is not known, so a fault-only-first load reads as far as it safely can, and a mask keeps
# the store before the terminator.
upcase: li      t3, 'a'
        li      t4, 26
        li      t5, 'A' - 'a'
strip:  vsetvli t0, zero, e8, m2, ta, ma
        vle8ff.v v2, (a0)
        csrr    t0, vl
        vmseq.vi v1, v2, 0
        vfirst.m t1, v1                 # -1 until the terminator is found
        vmsbf.m v8, v1
        vsub.vx v4, v2, t3
        vmsltu.vx v9, v4, t4
        vmand.mm v0, v8, v9
        vadd.vx v6, v2, t5
        vse8.v  v6, (a0), v0.t
        add     a0, a0, t0
        bltz    t1, strip
        ret
