; $ chime asm $file
; $ printf 'VLD V1, A\nVADDD V2, V1, V1\nVADD V2 = V1 - V1\nVMUL V1, V2\nVMASK = V1\nLV V1, A\nLD R31 = MEM[R1]\nVLD V1 = MEM[R1++]\n' >p.s && chime asm p.s
; $ printf 'vsetdcfg 2*FP16\nvld v0,x5\nvpne v1,v0,f0\n' >p.s && chime asm p.s
; $ printf 'vsetvl a3,a0,e8\nvle64 v0,x5\nvfne v0,v1\n' >p.s && chime asm p.s
; $ printf 'vsetdcfg 1*FP32,1*FP64\nvld v0,x5\nvadd v1,v0,v0\nadd t0,t0,a0\n' >p.s && chime asm p.s --listing
; $ printf 'l: LV V1,R1\nADDI R1,R1,128\nSUBI R5,R5,32\nBNEZ R5,l\n' >p.s && chime asm p.s && chime asm p.s -m mit
; $ printf 'VLD VR1 ← mem[R0]\nVSHR VR1 ← VR1\n' >p.s && printf 'run\nprint R0\nprint VR1[0..1]\n' | chime debug p.s -m patt
        LV      V1,X
        SV      V1,X
        VLD     V2,A
        vmul    v1,v1,v1
        J       1b
        J       2f
        MULT    R1,5
        BC1T    8,end
        .delayslot 1
        J       end
        DMULT   R1,R2
end:    HALT
X:      .word   1:2:3
; $ printf '.data\n.text\nLV VR0, R1\n' >p.s && chime asm p.s
; $ printf 'VLD V1, A\n' >p.s && chime sweep p.s -m patt --vary asm.dialect=auto,chime,patt --csv
