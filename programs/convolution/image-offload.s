; An image filter as one layer on the two-dimensional array.
        .include "image.inc"
;               input  weights bias output Nif Niy    Nix    Nof Nky Nkx stride padding
LAYER:  .dword  IMAGE, W,      0,   OUT,   1,  WIDTH, WIDTH, F,  3,  3,  1,     0

        .text
        LA      R1,LAYER
        CONV2D  R1
        CONVWAIT                ; other work could go above this line
        HALT
