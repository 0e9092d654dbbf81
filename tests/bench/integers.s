; Six integer instructions, ROUNDS times over.
        .equ    ROUNDS, 1
        .data
        .text
        LI      R1,ROUNDS
        LI      R2,0
        LI      R3,0
next:   ADDU    R2,R2,R1
        XOR     R3,R3,R2
        SLL     R4,R3,#1
        ADDIU   R3,R4,#7
        ADDIU   R1,R1,#-1
        BNEZ    R1,next
        PRINT   R3
