; $ sed '/^;/d' $file >p.s && chime asm p.s
main: addi a0, a0, 5000
  addi a0, a0, t1
  vadd.vv v1, v2, a0
  vadd.vv v1, v2, v3, v0t
  vadd v1,v2,v3
  vle.v v1,(a0)
  vle32.v v1, 8(a0)
  vle32.v v1, a0
  vsetvli t0, 8, e32
  vsetvli t0, a0, e32, m3
  sh1add a0,a0,a1
  add a0, a1 a2
  lw a0, a1
  sw a0, x
  add a0,a0,a1 ; bump the pointer
  li a0, 09
  vmv.v.x v1, 3
  vfmul.vf v1, v2, a0
  c.lw t0, 0(a0)
  j mian
  fadd.d f0,f1
  vmerge.vvm v1,v2,v3,v0.t
  vadd.vi v1,v2,16
  adid a0,a0,1
  ecall
