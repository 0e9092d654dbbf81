# Statements of several instructions, and what else the table's rows do not show.
    la a0, L0
    lla a1, far + 4
    la a2, 0x12345
    call far
    call t0, far@plt
    tail L0
    jump far, t2
    lw a0, far
    ld a0, L0
    fld fa0, far, t0
    sb a0, far, t1
    fsw fa0, L0, t1
    sext.b a0, a1
    sext.h a0, a1
    zext.h a0, a1
    zext.w a0, a1
    li a0, 0x7fffffff
    li a0, 0x80000000
    li a0, -0x8000000000000000
    li a0, 0x7fffffffffffffff
    lui a0, %hi(far + 0x800)
    sw a1, %lo(far + 0x800)(a0)
1:  auipc a0, %pcrel_hi(far)
    addi a1, a0, %pcrel_lo(1b)
    sd a1, %pcrel_lo(1b)(a0)
    beq a0, a1, L0
    bgtu a0, a1, L0
    vmsge.vx v4, v8, a0
    vmsgeu.vx v4, v8, a0, v0.t
    vmsge.vx v0, v8, a0, v0.t, v2
    vmsgeu.vx v4, v8, a0, v0.t, v2
    vmsltu.vi v4, v8, 0
    vmsgeu.vi v4, v8, 0, v0.t
    vsetvli a0, a1, e16
    vsetvli a0, a1, e32, ta
    vsetivli a0, 3, m2, ma
    vle8.v v1, 0(a0)
    .insn r OP, 0, 1, a0, a1, a2
    .insn r4 0x43, 0, 1, fa0, fa1, fa2, fa3
    .insn i LOAD, 3, a0, -8(sp)
    .insn s 0x23, 3, a0, 16(sp)
    .insn b BRANCH, 1, a0, a1, far
    .insn u 0x37, a0, 0xfffff
    .insn j JAL, ra, far
    .insn 4, 0x00100013
    li a0, 1 + 2 << 3 | 1 + 010 + (3 > 2) + 'a' + (-1 >> 60)
far:
    ret
