; Wrong: height and width change places.
        .data
;               input  weights  bias  output Nif Niy Nix Nof Nky Nkx stride padding
layer:  .dword  IMAGE, WEIGHTS, BIAS, OUT,   C,  W,  H,  K,  3,  3,  1,     1

        .text
        LA      R1,layer
        CONV2D  R1
        CONVWAIT
        HALT
