; $ chime asm $file --n 200 --listing
; $ chime asm $file --n 200 -o a.img && chime disasm a.img >b.s && chime asm b.s -o b.img && chime disasm b.img | cmp - b.s
        LV      Vk,Rk
        LVI     Va,(Ra+Vk)
        LV      Vm,Rm
        LVI     Vc,(Rc+Vm)
        ADDVV.D Va,Va,Vc
        SVI     (Ra+Vk),Va
