; $ ./script 'c; p R1; set R1 = 8; step; rs; writer R1; set R1 = &X; c' $file
; $ ./script 'c' $file
; $ ./script 'c; rs 2; c' programs/daxpy/vector.s --max-instructions 10
; $ ./script 'stpe; rev; 5; step 0; step y; finish now; break; b 99; b strt; b X; b none.s:3; b 0; b 10 if; d 7; node 1; info; info all; help nope; q; p 1' $file
; $ ./script 'p; p 1 +; p (1; p 1 2; p R1 = 2; p 9z; p 99999999999999999999; p 1/0; p 1.5 % 2; p V1 + 1; p V1[64]; p V1[3..2]; p R1[0]; p *-8; p &R1; p/q R1; p/3 R1; x/0 X; x/999999999999 X' $file
; $ ./script 'set R0 = 1; set VL = 65; set VM[0] = 2; set R1 = 0.5; set R1 = 1, 2; set 3 = 4; set R1; watch 5; writer V1; writer 3; undisplay 2' $file
; $ (printf 'p '; printf '(%.0s' $(seq 5000); printf '\np \033[31m\n') | chime debug $file 2>&1 | cut -c 1-80
; $ printf 'step\0' | chime debug $file
; $ chime debug - <$file
; $ echo HALT >halt.s && ./script 'l; rs; s; s; rs; cycle; b' halt.s
        .data
X:      .double 1
        .text
start:  LA      R1,X
        ADDI    R1,R1,#3
        L.D     F0,0(R1)
        HALT
