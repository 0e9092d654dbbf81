; The scalar instructions and the directives of DLX, and each conversion of TRAP 5. Each step prints
; one line, given in its comment.

        .data   0x1000
bytes:  .byte   0x80, 'o', 'k'
halves: .half   -2
words:  .word   0x80000000, -0x10
third:  .float  0.25
pair:   .double 1.5, -6
name:   .ascii  "DL"
        .asciiz "X"
fints:  .asciiz "%d %u %x\n"
ftext:  .asciiz "%s says %c%c\n"
freal:  .asciiz "%.2f %g\n"
        .align  2
steps:  .word   arith, logic, tests, memory, reals, 0   ; labels as values: a table of routines
pints:  .word   fints
ints:   .space  12
ptext:  .word   ftext, name
chars:  .space  8
        .org    0x1200
preal:  .word   freal
real1:  .space  8               ; after a format's address, a double needs only a word's alignment
real2:  .space  8

        .text
        .global main
main:   addi    r20,r0,steps
next:   lw      r21,0(r20)
        beqz    r21,done
        jalr    r21
        addui   r20,r20,4
        j       next
done:   nop
        trap    0

; Prints r1, r2 and r3, and returns to the caller of the routine that jumped here.
print:  sw      ints,r1
        sw      ints+4,r2
        sw      ints+8,r3
        addi    r14,r0,pints
        trap    5
        jr      r31

arith:  addi    r4,r0,-7
        subi    r5,r0,-2
        add     r1,r4,r5
        mult    r1,r1,r4        ; 35
        div     r1,r1,r5        ; 17
        sub     r1,r5,r1
        addu    r2,r4,r0
        divu    r2,r2,r5
        subui   r2,r2,4
        multu   r3,r5,r5
        subu    r3,r3,r4
        j       print           ; -15 2147483640 b

logic:  lhi     r4,0x8000
        srai    r1,r4,28        ; -8
        addi    r5,r0,1
        sra     r1,r1,r5
        srli    r2,r4,4
        srl     r2,r2,r5
        ori     r3,r0,0xF0
        xori    r3,r3,0xFF
        slli    r3,r3,8
        sll     r3,r3,r5        ; 0x1e00
        andi    r6,r3,0x0F00
        or      r3,r3,r5
        xor     r6,r6,r3
        and     r3,r3,r6
        j       print           ; -4 67108864 1001

; Each compare adds one bit to a number.
        .macro  bit total, compare, right
        \compare r6,r4,\right
        add     \total,\total,\total
        or      \total,\total,r6
        .endm
tests:  addi    r4,r0,-1
        addi    r5,r0,1
        addi    r1,r0,0
        addi    r2,r0,0
        bit     r1,seq,r5
        bit     r1,sne,r5
        bit     r1,slt,r5
        bit     r1,sgt,r5
        bit     r1,sle,r5
        bit     r1,sge,r5       ; binary 011010
        bit     r2,seqi,-1
        bit     r2,snei,-1
        bit     r2,slti,-1
        bit     r2,sgti,-1
        bit     r2,slei,-1
        bit     r2,sgei,-1      ; binary 100011
        addi    r3,r0,tests     ; a label as an immediate
        subi    r3,r3,tests-0xabc
        bnez    r3,print        ; 26 35 abc

memory: addi    r4,r0,bytes
        lbu     r5,1(r4)
        sw      chars,r5
        lb      r5,2(r4)
        sb      chars+4,r5
        addi    r14,r0,ptext
        trap    5               ; DLX says ok
        lb      r1,bytes
        lh      r5,halves
        add     r1,r1,r5
        lhu     r2,halves
        sh      words,r2
        lw      r3,words
        j       print           ; -130 65534 8000fffe

reals:  ld      f0,pair
        ld      f2,pair+8
        addd    f4,f0,f2
        multd   f4,f4,f2        ; 27
        subd    f4,f4,f0
        divd    f4,f4,f2        ; -4.25
        movd    f6,f4
        sd      real1,f6
        lf      f8,third
        addf    f9,f8,f8
        divf    f9,f9,f8        ; 2
        multf   f9,f9,f9
        subf    f9,f9,f8        ; 3.75
        movf    f10,f9
        sf      third,f10
        cvtf2d  f12,f10
        sd      real2,f12
        addi    r14,r0,preal
        trap    5               ; -4.25 3.75

        cvtd2i  f14,f4          ; -4
        cvti2f  f14,f14
        cvtf2i  f14,f14
        cvti2d  f14,f14
        cvtd2f  f15,f14
        cvtf2i  f16,f15
        mult    f16,f16,f16     ; DLX multiplies integers in F registers
        movfp2i r1,f16

; Adds a bit if the compare sets the flag.
        .macro  flag total, compare, left, right
        add     \total,\total,\total
        \compare \left,\right
        bfpf    clear\@
        addi    \total,\total,1
clear\@:
        .endm
        addi    r2,r0,0
        addi    r3,r0,0
        flag    r2,eqd,f0,f2
        flag    r2,ned,f0,f2
        flag    r2,ltd,f0,f2
        flag    r2,gtd,f0,f2
        flag    r2,led,f0,f2
        flag    r2,ged,f0,f2    ; binary 010101
        flag    r3,eqf,f8,f9
        flag    r3,nef,f8,f9
        flag    r3,ltf,f8,f9
        flag    r3,gtf,f8,f9
        flag    r3,lef,f8,f9
        flag    r3,gef,f8,f9    ; binary 011010
        ltf     f8,f9
        bfpt    print           ; 16 21 1a
        trap    0
