; A sparse update, A[K[i]] = A[K[i]] + C[M[i]], by gather and scatter.
; A becomes 61, 2, 13, 4, 5, 46, 7, 28.
        .data
A:      .double 1, 2, 3, 4, 5, 6, 7, 8
C:      .double 10, 20, 30, 40, 50, 60
K:      .dword  0, 2, 5, 7
M:      .dword  5, 0, 3, 1

        .text
        LI      VLR,4
        LA      R1,A
        LA      R2,C
        LV.L    V1,K
        SLLVS   V1,V1,#3        ; an index vector counts bytes
        LVI     V3,(R1+V1)
        LV.L    V2,M
        SLLVS   V2,V2,#3
        LVI     V4,(R2+V2)
        ADDVV.D V3,V3,V4
        SVI     (R1+V1),V3
        HALT
