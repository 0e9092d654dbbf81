; if (X[i] != 0) X[i] = X[i] - Y[i], with a mask instead of a branch.
; X becomes 4, 0, -5, 0, 2, 0, 0, 1, and the count of updated elements, 5, is printed.
        .data
X:      .double 5, 0, -2, 0, 7, 6, 0, 9
Y:      .double 1, 2, 3, 4, 5, 6, 7, 8

        .text
        LI      VLR,8
        LV      V1,X
        LV      V2,Y
        L.D     F0,#0
        SNEVS.D V1,F0           ; mask bit i = (X[i] != 0)
        SUBVV.D V1,V1,V2        ; masked-off elements keep their value, but still take their time
        POP     R1,VM
        CVM                     ; without this, every later instruction would stay masked
        SV      V1,X
        PRINT   R1
        HALT
