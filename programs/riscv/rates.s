# Prints the cycles between independent instructions: a line for each, at e64 and m1 to m8.
#
#     chime run programs/riscv/rates.s -m saturn
.macro rate op
.irp m, m1, m2, m4, m8
    vsetvli t0, zero, e64, \m, ta, ma
    li a0, ' '
    li a7, 11
    ecall
    .irp clock, s0, s1
    .rept 8
    \op v0, v16, v24
    \op v8, v16, v24
    .endr
    rdcycle \clock
    .endr
    sub a0, s1, s0
    srli a0, a0, 4
    li a7, 1        # print it
    ecall
.endr
    li a0, '\n'
    li a7, 11
    ecall
.endm
    rate vadd.vv
    rate vfmacc.vv
    rate vredsum.vs
    rate vfredosum.vs
