; The grader replaces these constants and arrays with its own.
        .equ    N, 4
        .equ    M, 3
        .data
X:      .double 5, -6, 7, -8
K:      .dword  2, 0, 1, 1
TABLE:  .double 1, 2, 3
Y:      .space  N * 8           ; should become 2, -6, 5, -8

        .text
        ; Your code goes here.
        HALT
