; $ ./script 'step; ; n; n; s; s; s; s; bt; finish; rn; next 2; b twice if R1 == 2; c; bt; rf; rs 2; d; c; c; rs; rs 1000' $file
; $ ./script 'tb twice; b 13; i b; r; c 2; disable 2; i b; rc; enable; run; condition 2 V1[R1*99]; c; condition 2; l; start; finish; d; until twice; ; u 16; u 16' $file
; $ ./script 'b twice; c; bt; fin; rs; n; rf' $file --set asm.delay_slot=true
; $ ./script 'b 14; c; s; info wait; cycle 10; ; ; rsc 25; cycle 140; cycle 20; rsc; i u' programs/daxpy/vector.s -m cray1
; $ ./script 's; s; i w; display VL; s 3; p Ry[0..3]; p F0; c; rs; undisplay 1; rs' programs/daxpy/fragment.s -m textbook --n 66
; $ chime asm $file -o moving.img && ./script 'b twice; c; l; ; bt' moving.img
        .data
        .text
        LI      R1,3
again:  JAL     outer
        NOP
        PRINT   R2
        SUBI    R1,R1,#1
        BNEZ    R1,again
        NOP
        HALT
outer:  MOVE    R20,R31
        JAL     twice
        NOP
        JR      R20
        NOP
twice:  ADD     R2,R1,R1
        JR      R31
        NOP
