; $ grep -v '^;' $file > mixed.s
; $ chime explain mixed.s --n 100 --set vlen=512 -m textbook
; $ chime measure mixed.s --set vlen=512 -m textbook | head -12
; $ chime run mixed.s --n 32 -m saturn --timeline
; $ chime run mixed.s --set mvl=4 --set vlen=128
; $ chime sweep mixed.s --n 64 --vary vlen=128..256 --vary mvl=2
f:  vsetvli t0, a0, e32, m2, ta, ma
    vle32.v v4, (a1)
    vmflt.vf v0, v4, fa0
    vfwmul.vv v16, v4, v4
    vfncvt.f.f.w v8, v16, v0.t
    vslide1down.vx v10, v8, zero
    vse32.v v10, (a2), v0.t
    slli t1, t0, 2
    add a1, a1, t1
    add a2, a2, t1
    sub a0, a0, t0
    bnez a0, f
    ret
