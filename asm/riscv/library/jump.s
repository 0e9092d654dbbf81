        .globl  setjmp, _setjmp, longjmp, _longjmp

        .macro  state integer, real
        \integer ra, 96(a0)
        \integer sp, 104(a0)
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        \integer s\n, 8 * \n(a0)
        \real   fs\n, 112 + 8 * \n(a0)
        .endr
        .endm

_setjmp:
setjmp: state   sd, fsd
        li      a0, 0
        ret

_longjmp:
longjmp:
        state   ld, fld
        seqz    a0, a1
        add     a0, a0, a1
        ret
