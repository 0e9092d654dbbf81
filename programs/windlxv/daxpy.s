; Y = a*X + Y over 70 elements, as a WinDLXV exercise writes it: the data at a fixed address, which
; the code uses as a number, and a first strip of n mod 64 elements. Prints Y[69] = 242.

        .data   0x1000
X:      .double 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
        .space  472             ; zeros, up to the last element
        .double 69
Y:      .fill   70, 8, 35.0     ; at 0x1230
a:      .double 3               ; at 0x1460

; The parameters of TRAP 5: the format's address, then the arguments.
format: .asciiz "Y[%d] = %g\n"
        .align  2
params: .word   format
index:  .word   69
value:  .space  8

        .text   0x100
        .global main
main:   addi    r1,r0,0x1000    ; X
        addi    r2,r0,#0x1230   ; Y
        ld      f2,0x1460(r0)   ; a
        addi    r3,r0,#6        ; elements in the first strip
        addi    r6,r0,#64       ; and in the others
        addi    r8,r0,#8
        addi    r4,r1,#560      ; the end of X
        mult    r5,r3,r8        ; bytes in the strip
        movi2s  vlr,r3
strip:  lv      v1,0(r1)
        lv      v3,0(r2)
        multsv  v2,f2,v1
        addv    v4,v3,v2
        sv      0(r2),v4
        add     r1,r1,r5
        add     r2,r2,r5
        mult    r5,r6,r8
        movi2s  vlr,r6
        sub     r10,r4,r1
        bnez    r10,strip

        ld      f4,-8(r2)
        sd      value,f4
        addi    r14,r0,params
        trap    5
        trap    6
