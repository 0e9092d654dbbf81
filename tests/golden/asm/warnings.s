; $ chime run $file >/dev/null
        .equ    HALF, 1/2
        .data
X:      .double 1, 2 -3, HALF
Y:      .space  512
        .text
        LV      V1,X
        MULTSV  V2,R0,V1
        ADDV    V2,V2,V3
