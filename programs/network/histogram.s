; A histogram by active messages. The nodes share out the numbers below N, and node b counts the
; squares that leave remainder b. On 4 nodes with N = 64 the counts are 32, 32, 0 and 0.
;     chime run programs/network/histogram.s --set net.topology=mesh:2x2 --dump count
        .equ    N, 64
        .data
count:  .dword  0

        .text
        NODEID  R10
        NODES   R11
        LI      R12,1
        LI      R13,N
        BGE     R10,R13,done
next:   DMUL    R5,R10,R10
        DREM    R5,R5,R11
        SENDAM  R5,tally,R12
        DADD    R10,R10,R11
        BLT     R10,R13,next
done:   BARRIER                 ; it also waits for every handler, so `count` is now final
        HALT

tally:  LD      R3,count        ; a handler gets the value in R1 and its sender in R2
        DADD    R3,R3,R1
        SD      R3,count
        RETAM
