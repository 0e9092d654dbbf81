; D = A * (B - C) vertically (纵向): every subtract, then every multiply. No register holds N
; elements, so it takes memory-to-memory instructions. On `-m memory`: one stall and one switch.
        .include "data.inc"

        .text
        LA      R1,A
        LA      R2,B
        LA      R3,C
        LA      R4,D
        LI      R5,N
        SUBM    R4,R2,R3,R5     ; D = B - C
        MULM    R4,R1,R4,R5     ; D = A * D
        HALT
