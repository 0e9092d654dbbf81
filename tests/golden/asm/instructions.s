; $ chime asm $file
        ADVV    V2,V1,V1
        MULXS.D V2,V1,F0
Loop    LV      V1,Rx
        ADDV    V1,V2
        ADDV    V1,V2,V3,V4
        ADDV    V1,V2,V3 add them
        ADDV    V1,,V3
        ADD.D   V1,V2,V3
        LD      V1,R1
        LV      F1,R1
        LV      V32,R1
        LV      V1,8(R1
        LVWS    V1,(R1,#16)
        SUBSV   V1,V2,F0
        SLTVS   F0,V1
        ADDI    R1,R0,#4294967303
        SLL     R1,R1,32
        LI      R1,1.5
        LI      R1,10H
        BLT     R1,1200,again
again:  BNEZ    R1,agian
        J       8
        TRAP    3
        NOP     /* nothing */
取数：  ＬＶ    Ｖ１，Ｒ１ @
