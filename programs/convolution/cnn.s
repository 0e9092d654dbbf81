; A two-layer CNN on 4 nodes. Each computes one of the first layer's four maps, with ReLU; an
; all-gather gives every node all four; and each computes one map of the second layer.
; The 6 by 6 image is all 1. Node i's first filter is all i - 1, so the maps are 0, 0, 9 and 18. Its
; second is all 1 with bias i, so its 2 by 2 result is 243 + i.
;     chime run programs/convolution/cnn.s --set net.topology=ring:4 --dump RESULT
        .data
IMAGE:  .fill   6 * 6, 8, 1.0
W1:     .space  9 * 8
MAP:    .space  4 * 4 * 8
MAPS:   .space  4 * 4 * 4 * 8
W2:     .fill   4 * 9, 8, 1.0
BIAS:   .double 0
RESULT: .space  2 * 2 * 8
;               input  weights bias output  Nif Niy Nix Nof Nky Nkx stride padding
FIRST:  .dword  IMAGE, W1,     0,   MAP,    1,  6,  6,  1,  3,  3,  1,     0
SECOND: .dword  MAPS,  W2,     BIAS, RESULT, 4, 4,  4,  1,  3,  3,  1,     0
RELU:   .dword  1, 1, 0         ; groups, flags, fraction bits

        .text
        NODEID  R1
        DSUBI   R2,R1,#1
        LI      VLR,9
        MOVV    V1,R2
        SV      V1,W1
        LA      R3,FIRST
        LA      R4,RELU
        CONV2D  R3,R4
        LI      VLR,1           ; this overlaps with the layer
        MOVV    V1,R1
        SV      V1,BIAS
        CONVWAIT
        LI      VLR,4*4
        LV      V2,MAP
        ALLGATHERV V2,MAPS
        LA      R3,SECOND
        CONV2D  R3
        CONVWAIT
        HALT
