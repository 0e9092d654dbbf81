; $ chime sweep $file --vary n=8,12,800,8000 --vary memory_bytes=8192 --max-instructions 100
; $ chime sweep $file --vary n=8,12 --csv
; $ chime sweep $file --vary n=12,8000 --vary memory_bytes=8192 --json
; $ chime sweep $file --vary n=8 -D 'X=('
; $ echo 'ADDV V1,V2' >bad.s && chime sweep bad.s --vary n=1..50 -o never; ls never 2>/dev/null | wc -l
; $ printf '.data\nA: .double 1\n.text\nL.D F0,A\nHALT\n' >fixed.s && chime sweep fixed.s --vary n=1,2
        .data
A:      .space  N+8
        .text
        LA      R1,A
        L.D     F0,N(R1)
        LI      R2,N
again:  DADDIU  R2,R2,#-1
        BNEZ    R2,again
        HALT
