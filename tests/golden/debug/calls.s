/*
Watchpoints and `writer` see what a system call writes, in a hot loop too.
; $ ./script 'watch text[3]; c; p s0; rc; p s0; d; c; writer text[4]; writer text[5]' $file
; $ ./script 'watch now[1]; watch name[0]; c; c; rc; rc; rc' $file
*/
        .data
text:   .byte   0, 0, 0, 0, 0, 0, 0, 0
now:    .dword  0, 0
format: .asciz  "%d"
name:   .fill   390, 1, 0
        .text
_start: la      a0, text
        la      a1, format
        mv      a2, s0
        call    sprintf
        addi    s0, s0, 1
        li      t0, 1001
        blt     s0, t0, _start
        la      a1, now
        li      a7, 113 # clock_gettime
        ecall
        la      a0, name
        li      a7, 160 # uname
        ecall
        li      a0, 0
        li      a7, 93
        ecall
