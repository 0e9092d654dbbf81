; $ chime asm $file --set asm.delay_slot=true
; $ chime asm $file -o plain.img && chime run plain.img --set asm.delay_slot=true
top:    BNEZ    R0,top
        J       on
        NOP
on:     BNEZ    R0,on
        TRAP    0
