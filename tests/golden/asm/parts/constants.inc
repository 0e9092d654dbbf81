        .equ    K, 3
        .include "show.inc"
