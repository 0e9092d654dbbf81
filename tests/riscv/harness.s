# What every generated program begins with. Its steps use x5 to x15, and leave the rest to this.
    .equ ROOM, 12288
    .bss
    .balign 64
registers: .zero 4096 + 512
memory:    .zero ROOM
line:      .zero 24

    .text
# Prints a hash of all the registers and of memory.
report_memory:
    li      s3, ROOM
    j       1f
# The same without memory.
report:
    li      s3, 0
1:  la      s4, registers
    csrr    s5, vstart
    sd      s5, 0(s4)
    csrwi   vstart, 0
    csrr    s5, fcsr
    sd      s5, 8(s4)
    csrr    s5, vcsr
    sd      s5, 16(s4)
    csrr    s5, vl
    sd      s5, 24(s4)
    csrr    s5, vtype
    sd      s5, 32(s4)
    .irp    n, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    sd      x\n, 8 * \n(s4)
    fsd     f\n, 128 + 8 * \n(s4)
    .endr
    csrr    s6, vlenb
    slli    s6, s6, 3
    addi    s5, s4, 256
    .irp    n, 0, 8, 16, 24
    vs8r.v  v\n, (s5)
    add     s5, s5, s6
    .endr
    li      s7, 1
    jal     t6, hash
    la      s4, memory
    add     s5, s4, s3
    jal     t6, hash

    la      a1, line
    li      s4, 0
2:  srli    s5, s7, 60
    slli    s7, s7, 4
    addi    s5, s5, 'a'
    add     s6, a1, s4
    sb      s5, 0(s6)
    addi    s4, s4, 1
    li      s5, 16
    bne     s4, s5, 2b
    li      s5, 10
    sb      s5, 16(a1)
    li      a0, 1
    li      a2, 17
    li      a7, 64
    ecall
    li      a1, 0
    ret

# Mixes the words from s4 up to s5 into s7.
hash:
    li      s8, 0x9e3779b97f4a7c15
    j       2f
1:  ld      s9, 0(s4)
    xor     s7, s7, s9
    mul     s7, s7, s8
    srli    s9, s7, 29
    xor     s7, s7, s9
    addi    s4, s4, 8
2:  bltu    s4, s5, 1b
    jr      t6

    .globl _start
_start:
    la      s4, memory
    li      s5, ROOM
    li      s7, 0x2545f4914f6cdd1d
    mv      s8, s7
1:  mul     s7, s7, s8
    srli    s9, s7, 31
    xor     s9, s9, s7
    sd      s9, 0(s4)
    addi    s4, s4, 8
    addi    s5, s5, -8
    bnez    s5, 1b
    vsetivli zero, 1, e8, m1, tu, mu
