; Loops that fill their registers: chimes and Tstart come from longer ones.
; $ grep -v '^;' $file > whole.s
; $ chime measure whole.s -m textbook --set vlen=512 | head -12
; $ chime measure whole.s --set vlen=1024 | head -5
; $ chime run whole.s --set vlen=512 --n 32 --timeline | grep -m1 vs2r
f:  vsetvli t0, zero, e32, m2, ta, ma
    vfmv.v.f v8, fa0
    slli t1, t0, 2
    bltu a0, t0, 2f
1:  vl2re32.v v10, (a1)
    vfmul.vv v10, v10, v8
    vs2r.v v10, (a2)
    add a1, a1, t1
    add a2, a2, t1
    sub a0, a0, t0
    bgeu a0, t0, 1b
2:  beqz a0, 3f
    flw ft0, (a1)
    fmul.s ft0, ft0, fa0
    fsw ft0, (a2)
    addi a1, a1, 4
    addi a2, a2, 4
    addi a0, a0, -1
    j 2b
3:  ret
