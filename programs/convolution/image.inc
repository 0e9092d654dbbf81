; Data for the three image filters: F filters of 3 by 3 over one image, with N by N outputs each.
; Every pixel is 2 and filter f's weights are all f + 1, so its outputs are all 18 (f + 1).
        .equ    N, 16
        .equ    F, 4
        .equ    WIDTH, N + 2
        .data
IMAGE:  .fill   WIDTH * WIDTH, 8, 2.0
W:      .set    weight, 0.0
        .rept   F
        .set    weight, weight + 1
        .fill   9, 8, weight
        .endr
OUT:    .space  F * N * N * 8
