; $ grep -v '^;' $file > two.s; chime run two.s -m saturn --n 20 --dump a1:4 | grep -A3 -e ^Assumed -e ^a1
; $ chime run two.s --function scale --n 3 -D fa0=0.1 -D a2=16 --dump a1:4 --lang zh | grep -A4 -e 假定 -e ^a1
; $ chime asm two.s --n 5 -o two.elf > /dev/null && chime run two.elf --dump a1:7 | tail -n 2
; $ printf 'vle32.v v1, (a0)\nvle64.v v2, (a1)\n' > loose.s; chime run loose.s
; $ printf 'vle8.v v1, (a0)\nvfadd.vv v2, v1, v1\n' > loose.s; chime run loose.s
; $ printf 'vle16.v v1, (a0)\nvadd.vi v1, v1, 1\nvse16.v v1, (a1)\n' > loose.s; chime asm loose.s --n 300 --listing
; $ printf 'f: li a0, n\nli t1, STEP\nvsetvli t0, a0, e8\ncall helper\nret\n' > names.s; chime run names.s
; $ printf 'la a0, X\nlw a0, 0(a0)\nli a7, 10\necall\n' > program.s; chime run program.s
; $ printf '.globl main\nmain: li a0, 0\ncall strlen\nli a0, 0\n' > null.s; chime run null.s > /dev/null
copy:   vsetvli t0, zero, e8, m1, ta, ma
        vle8ff.v v1, (a0)
        csrr    t0, vl
        vmseq.vi v2, v1, 0
        vfirst.m t1, v2
        vmsif.m v0, v2
        vse8.v  v1, (a1), v0.t
        add     a0, a0, t0
        add     a1, a1, t0
        bltz    t1, copy
        ret

scale:  vsetvli t0, a0, e64, m1, ta, ma
        vlse64.v v1, (a1), a2
        vfmul.vf v1, v1, fa0
        vsse64.v v1, (a1), a2
        mul     t1, t0, a2
        add     a1, a1, t1
        sub     a0, a0, t0
        bnez    a0, scale
        ret
