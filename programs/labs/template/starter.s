; The grader replaces N and this data with its own.
        .equ    N, 100
        .data
A:      .double 2.5
X:      .fill   N, 8, 1.0
Y:      .fill   N, 8, 10.0

        .text
        ; Your code goes here.
        HALT
