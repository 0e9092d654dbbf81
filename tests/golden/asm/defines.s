; $ chime run $file | head -2
; $ chime run $file -D K=2*8 --n 5 | head -2
; $ chime asm $file -D UNUSED=1
; $ chime asm $file -D K=
; $ chime asm $file -D start=1
; $ echo '.include "self.s"' >self.s; chime asm self.s
; $ : >empty.s; chime asm empty.s
        .include "parts/constants.inc"
        .equ    N, 1
start:  show    K
        show    N
