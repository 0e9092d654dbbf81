; $ chime asm $file --n 70 -o p.img
; $ chime run p.img -m textbook --json | grep -E '"(cycles|status)"'
; $ chime disasm p.img >again.s && chime run again.s -m textbook --json | grep '"cycles"'
; $ chime run p.img --set mvl=32
; $ chime run p.img --n 3
; $ chime measure p.img
; $ chime disasm $file
; $ head -c 60 p.img >short.img; chime run short.img
; $ chime asm $file -o $file
; $ chime asm $file -o no/such/folder.img
; $ chime asm $file -o /dev/full
; $ chime run $file >/dev/full
LV V1,Rx
ADDV V2,V1,V1
