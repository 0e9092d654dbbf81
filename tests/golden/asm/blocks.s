; $ chime asm $file
        .macro  twice register
again:  ADDV    \register,\register,\regster
        .endm
        twice   V1
        twice   V1,V2
        twice
        twice   V2
        .include "missing.inc"
        .include "parts/faulty.inc"
        .if     UNSET
        .endif
        .if     MVL < 128
        .error  "this needs long vectors"
        .endif
        .endr
        .rept   2
