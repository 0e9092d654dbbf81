; A fixed-point layer beside vector work.
; $ chime run offload.s --dump OUT:2:int16 --timeline
; $ chime explain programs/convolution/image-offload.s | sed -n '/^What would help/,/^$/p'
        .data
IN:     .half   256, 512, 768, 1024, 1280, -1536
W:      .half   128, 0, 0, 256
OUT:    .half   0, 0
LAYER:  .dword  IN, W, 0, OUT, 1, 2, 3, 1, 2, 2, 1, 0
FIXED:  .dword  1, 2, 8
        .text
        LA      R1,LAYER
        LA      R2,FIXED
        CONV2D  R1,R2
        LI      VLR,16
        MOVV    V1,#1
        CONVWAIT
        HALT
