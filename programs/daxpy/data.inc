; Data for both DAXPY programs. Every element of Y ends as 2 * 3 + 100 = 106.
        .equ    N, 200
        .data
A:      .double 2
X:      .fill   N, 8, 3.0
Y:      .fill   N, 8, 100.0
