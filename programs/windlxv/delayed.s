; A sum of squares written for a delay slot: the instruction after each branch or jump runs before
; the branch takes effect. Prints 30. For a file without the next line, --set asm.delay_slot=true.
        .delayslot 1

        .data   0x1000
X:      .word   1, 2, 3, 4
end:
format: .asciiz "%d\n"
params: .word   format
sum:    .word   0

        .text
main:   addi    r1,r0,X
        addi    r2,r0,0
loop:   jal     square          ; returns to the line after its slot
        lw      r3,0(r1)        ; slot: the argument
        addi    r1,r1,4
        slti    r4,r1,end
        bnez    r4,loop
        add     r2,r2,r3        ; slot: runs in the last round too
        sw      sum,r2
        addi    r14,r0,params
        trap    5
        trap    0

square: jr      r31
        mult    r3,r3,r3        ; slot: the whole routine
