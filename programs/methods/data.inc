; Data for the three ways to compute D = A * (B - C). Every element of D ends as 3 * (7 - 2) = 15.
        .equ    N, 256
        .data
A:      .fill   N, 8, 3.0
B:      .fill   N, 8, 7.0
C:      .fill   N, 8, 2.0
D:      .space  N * 8
