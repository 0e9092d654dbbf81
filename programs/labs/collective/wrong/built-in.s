; Wrong: the instruction does the exercise.
        .text
        LI      VLR,N
        LV      V1,X
        ALLREDUCEV V1,V1
        SV      V1,Y
        HALT
