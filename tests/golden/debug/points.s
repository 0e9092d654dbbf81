; $ ./script 's 4; b +2; b -1; until +1; l +3; b -99; b vector.s:+1; i b' programs/daxpy/vector.s
; $ ./script 'b 11; until 8; tb 13; b 14; l 11' programs/network/allreduce.s
; $ ./script 'watch Y[0]; watch -l Y[1]; watch Y[2] if 0; b 15; tb 15; i watch; c; rs; watch -location R1 + 1' programs/daxpy/vector.s
; $ ./script 'watch Y[0]; watch Y[1]; c' programs/daxpy/vector.s --json | grep -A 4 '"points"'
; $ ./script 'watch VL; c; set Y[0]=1; rs; s; p Y[0]; watch Y[0]; rs; rs; s' programs/daxpy/vector.s
; $ ./script 'b 14; ignore 1 2; i b; c; p R3; ignore 1 0; ignore 1; ignore 9 1; ignore 1 -1; clear; clear 14; b 9; b 9; b 10; b 11; b 12; clear strip; disable 4-5; i b; d 1-4 6; i b; d 7-9; d 5-4; d 5-; i watch' programs/daxpy/vector.s
; $ ./script 'l 5,8; l; l -; ; l 18,; l ,3; l strip,+1; l 8,5; l ,; l 99; s 9; l -; reverse-stepi; reverse-nexti 2; frame' programs/daxpy/vector.s
; $ ./script 'until count; until 22; bt; until 18; start; advance 22; bt; f 2; f 9; until 18; bt' $file
; `until` keeps to its own call of a recursive routine.
        .data
stack:  .space  400
        .text
        LA      R29,stack
        LI      R1,3
        JAL     count
        HALT
count:  BEQZ    R1,out
        SD      R31,0(R29)
        DADDI   R29,R29,#8
        DSUBI   R1,R1,#1
        JAL     count
        DSUBI   R29,R29,#8
        LD      R31,0(R29)
out:    JR      R31
