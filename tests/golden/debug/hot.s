; A loop that has been running at full speed still stops at a new breakpoint, with exact registers.
; $ ./script 'b done; c; b sum if R3 == 640; c; p V1[63]; p V3[0]; p V4[0]; p R6' $file
        .data
X:      .fill   4096, 8, 2.0
Y:      .space  4096 * 8
        .text
        LI      R7,2
phase:  LI      R6,50
round:  LA      R1,X
        LA      R2,Y
        LI      R3,4096
strip:  SETVL   R4,R3
        LV      V1,R1
        LV      V3,R2
sum:    ADDV    V4,V1,V3
        SV      V4,R2
        DADDIU  R1,R1,#512
        DADDIU  R2,R2,#512
        DSUBU   R3,R3,R4
        BNEZ    R3,strip
        DSUBU   R6,R6,#1
        BNEZ    R6,round
done:   DSUBU   R7,R7,#1
        BNEZ    R7,phase
