; The grader replaces these constants and arrays with its own.
        .equ    N, 4
        .data
X:      .double 1, 2, 3, 4
Y:      .space  N * 8

        .text
        ; Your code goes here.
        HALT
