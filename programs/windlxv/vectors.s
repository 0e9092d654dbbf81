; Every vector instruction of DLXV, on four elements. Each step prints one line, given in its comment.

        .data   0x1000
A:      .double 8, -2, 0.5, 4
B:      .double 2, -2, 4, -1
matrix: .double 1, 2, 3, 4, 5, 6, 7, 8
two:    .double 2
zero:   .double 0
row:    .asciiz "%g %g %g %g\n"
bits:   .asciiz "mask %x has %u\n"
        .align  3
rowpar: .word   row
out:    .double 0, 0, 0, 0
bitpar: .word   bits
mask:   .word   0
count:  .word   0

        .text
main:   addi    r1,r0,4
        movi2s  vlr,r1
        addi    r2,r0,A
        lv      v1,r2
        lv      v2,B
        ld      f0,two

        addv    v3,v1,v2
        subv    v3,v3,v1
        multv   v3,v3,v1
        jal     show            ; 16 4 2 -4
        divv    v3,v1,v2
        addsv   v3,f0,v3
        multsv  v3,f0,v3
        jal     show            ; 12 6 4.25 -4
        subvs   v3,v1,f0
        divvs   v3,v3,f0
        jal     show            ; 3 -2 -0.75 1
        subsv   v3,f0,v1
        multvs  v3,v3,f0
        jal     show            ; -12 8 3 -4
        divsv   v3,f0,v1
        jal     show            ; 0.25 -1 4 0.5

; A column of the 4-by-2 matrix has a stride of 16 bytes.
        addi    r3,r0,matrix
        addi    r4,r0,16
        lvws    v3,r3,r4
        jal     show            ; 1 3 5 7
        svws    r3,r4,v1
        lv      v3,0(r3)
        jal     show            ; 8 2 -2 4

; Vector against vector. Element 0 is the mask's lowest bit.
        seqv    v1,v2
        jal     showvm          ; mask 2 has 1
        snev    v1,v2
        jal     showvm          ; mask d has 3
        sgtv    v1,v2
        jal     showvm          ; mask 9 has 2
        sltv    v1,v2
        jal     showvm          ; mask 4 has 1
        sgev    v1,v2
        jal     showvm          ; mask b has 3
        slev    v1,v2
        jal     showvm          ; mask 6 has 2

; Scalar against vector.
        seqsv   f0,v2
        jal     showvm          ; mask 1 has 1
        snesv   f0,v2
        jal     showvm          ; mask e has 3
        sgtsv   f0,v2
        jal     showvm          ; mask a has 2
        sltsv   f0,v2
        jal     showvm          ; mask 4 has 1
        sgesv   f0,v2
        jal     showvm          ; mask b has 3
        slesv   f0,v2
        jal     showvm          ; mask 5 has 2

; Doubles the positive elements of B by gathering them, and scattering them back.
        ld      f2,zero
        sltsv   f2,v2
        addi    r5,r0,8
        cvi     v4,r5
        pop     r6,vm
        cvm
        movs2i  r7,vlr
        movi2s  vlr,r6
        addi    r8,r0,B
        lvi     v5,r8,v4
        addv    v5,v5,v5
        svi     r8,v4,v5
        movi2s  vlr,r7
        lv      v3,r8
        jal     show            ; 4 -2 8 -1

; A mask of our own, from the bits of an F register.
        addi    r9,r0,6
        movi2fp f4,r9
        movf2s  vm,f4
        subv    v3,v3,v3
        cvm
        jal     show            ; 4 0 0 -1
        trap    0

show:   sv      out,v3
        addi    r14,r0,rowpar
        trap    5
        jr      r31

showvm: movs2f  f6,vm
        movfp2i r20,f6
        andi    r20,r20,0xF
        sw      mask,r20
        pop     r20,vm
        sw      count,r20
        addi    r14,r0,bitpar
        trap    5
        cvm
        jr      r31
