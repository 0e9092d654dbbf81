        .globl  __assert_fail

__assert_fail:
        mv      a5, a0
        mv      a4, a3
        mv      a3, a2
        mv      a2, a1
        lla     a1, .Lmessage
        li      a0, 2
        call    fprintf
        tail    abort

        .section .rodata
.Lmessage:
        .string "%s:%u: %s: Assertion `%s' failed.\n"
