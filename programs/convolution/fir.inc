; Data for the three FIR filters: y[i] = sum of w[j] * x[i+j] for j < K, with N outputs.
; Every x is 2 and w is 1, 2, ..., 16, so every y is 272.
        .equ    N, 200
        .equ    K, 16
        .data
X:      .fill   N + K - 1, 8, 2.0
W:      .double 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
Y:      .space  N * 8
