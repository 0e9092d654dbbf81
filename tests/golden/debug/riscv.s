/*
; $ printf '%s\n' 'p v8' 'p vtype' 'b masked' c 'p v8' 'p v9' 'p v8[5]' 'p (int8)v9' 'p/x (int16)v8[1..2]' 'p v8[8]' 'p v0' 'info r' | chime debug $file --set vlen=128
; $ printf '%s\n' 'b masked' c s 'p v10' 'who v10[0]' 'who v11[1]' 'who v10[7]' 'p v0.t' 'set v0.t[0] = 1' 'p v10[0]' 'set v0.t[0] = 2' rs rs 'p v0' 'p v10' | chime debug $file --set vlen=128
; $ printf '%s\n' 'b bytes' c 's 3' 'p v4' 'p v5' 's 2' 'p v12' 'set v12[1] = -300' 'set v4[0] = 300' 's 3' 'p v8' 'p v9' 'p v12' 'p vtype' | chime debug $file --set vlen=128
; $ printf '%s\n' 'watch v8[5]' c 'd' 'watch v4' c d 'watch fflags' c 'p fcsr' 'set frm = 1' 'p fcsr' 'set frm = 8' 'set vlenb = 1' 'set vl = 99' 'set x0 = 1' 'p x10 == a0' 'p f10' bt 'p ra' disassemble fin 'b *$pc+1' c | chime debug $file --set vlen=128
; $ chime run $file --set vlen=128 --dump v10 --dump v10:4:int32 --dump v0 --dump v4:uint8 --dump v12 --dump x10 --dump vtype | sed -n '/^v10/,$p'
; $ chime run $file --set vlen=128 --dump v31:17:int8
; $ chime asm $file -o linked >/dev/null && LC_ALL=C sed -i s/chime/other/g linked && printf '%s\n' 'b 3' 'b third' 'b masked+4' c list c bt 'info b' rf 'list -' 'b 0x10004' rc | chime debug linked --set vlen=128
*/
        .data
x:      .float  1, 2, 3, 4, 5, 6, 7
pairs:  .byte   1, -1, 2, -2, 3, -3
        .text
        .globl  _start
_start: la      a0, x
        vsetivli zero, 7, e32, m2, ta, mu
        vle32.v v8, (a0)
        flw     fa0, 8(a0)
        vmfgt.vf v0, v8, fa0
masked: vfadd.vv v10, v8, v8, v0.t
bytes:  addi    a1, a0, 28
        vsetivli zero, 3, e8, m1, ta, ma
        vlseg2e8.v v4, (a1)
        vsetivli zero, 3, e8, mf2, ta, ma
        vwmul.vv v12, v4, v5
        vsetivli zero, 2, e64, m1, tu, ma
        vid.v   v9
        jal     third
        li      a0, 3
        li      a7, 93
        ecall
third:  flw     fa1, 0(a0)
        fdiv.s  fa0, fa1, fa0
        fsw     fa0, 0(a0)
        ret
