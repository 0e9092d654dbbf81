; Wrong: the values are right, one element at a time.
        .text
        L.D     F0,A
        LI      R1,N * 8
next:   DSUBI   R1,R1,#8
        L.D     F1,X(R1)
        L.D     F2,Y(R1)
        MUL.D   F1,F1,F0
        ADD.D   F2,F1,F2
        S.D     F2,Y(R1)
        BNEZ    R1,next
        HALT
