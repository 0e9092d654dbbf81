# Ending, and the system calls that a program makes by name.
        .globl  exit, _exit, abort, __stack_chk_fail, __stack_chk_guard, __tls_get_addr
        .globl  write, clock, clock_gettime, gettimeofday, time

_exit:
exit:   li      a7, 93
        ecall
__stack_chk_fail:
abort:  li      a0, 1
        li      a1, 6           # SIGABRT
        li      a7, 129
        ecall

write:  li      a7, 64
        j       1f
clock_gettime:
        li      a7, 113
        j       1f
gettimeofday:
        li      a7, 169
1:      ecall
# There is one thread, whose own data is plain data.
__tls_get_addr:
        ret

clock:  rdtime  a0
        li      t0, 1000
        divu    a0, a0, t0
        ret

time:   rdtime  t0
        li      t1, 1000000000
        divu    t0, t0, t1
        beqz    a0, 1f
        sd      t0, 0(a0)
1:      mv      a0, t0
        ret

        .section .rodata
        .balign 8
__stack_chk_guard:
        .dword  0x5a3c96e1d2b47800
