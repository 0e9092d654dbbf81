; The grader replaces these constants and arrays with its own.
        .equ    C, 1
        .equ    H, 4
        .equ    W, 4
        .equ    K, 1
        .data
IMAGE:  .fill   C * H * W, 8, 1.0
WEIGHTS: .fill  K * C * 9, 8, 1.0
BIAS:   .fill   K, 8, 0.5
OUT:    .space  K * H * W * 8

        .text
        ; Your code goes here.
        HALT
