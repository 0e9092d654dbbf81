; $ ./script 's 3; p (double)R3/3; p (double)7/2; p (double)count/2; p (int)F0; p (char)300; p (float)1/4; p *(double*)&R3; p/x *(long*)&F0; p ((int64)X)[0]; p *(int32*)&X[1]' $file
; $ ./script 's 3; p *(double*)R1; p *((double*)R1 + 1); p ((double*)R1)[1..2]; p (int*)(R1 + 8) - (int*)R1; p *(char*)text@3; x/2 (int*)count; p *(double*)1.5; p *(int*)&3' $file
; $ ./script 's 3; p R3 > 5 ? 1 : 2; p 0 ? 1/0 : 0 ? 4 : 5; p (1 ? 1 : 2.0) / 2; p X[R3 ? 1 : 0]; p 1 ? 2; p 1 ? : 3' $file
; $ ./script 's 3; p R3 = 5; set R3 += 1; set R3 <<= 2; p R3 -= 4; p R3 <= 20; set X *= 2; set X[0..1] += 1, 2; set R3 /= 0; set R3 += 0.5; set VL += 1; set *(double*)&R3 = 1; p/x R3; b 16 if R3 += 1' $file
; $ ./script "x/s text; x/2s text+4; p/s text; x/3c text; p/c 65; p/c text[3]; p text[0] == 'H'; p '\\n'; p 'ab'; p/u -1; p/o 8; x/s -1" $file
; $ ./script 's; p $pc; x/i $pc; x/9i last - 4; x/i X; x/i 3; i r R3 $pc V1; i r R99; i u 3; i display; display/i $pc; display R3; display F0; i display; s; undisplay 1-2; i display; watch $pc; c' $file
; $ ./script 'sc 5' programs/convolution/image-offload.s
        .data
X:      .double 1.5, 2.5, 3.5
count:  .dword  21
text:   .asciiz "Hi \"é\"\n"
        .byte   27, 255, 0
        .text
        LA      R1,X
        LI      R3,200
        L.D     F0,X+8
last:   HALT
; $ ./script 'p 0x7fffffffffffffff + 1; p (1 << 63) / -1; p (1 << 62) * (1 << 62); p 1.0 / 0; p 0.0 / 0 == 0.0 / 0; p (float)0.1 == 0.1; p ~2.0; p 1 << 64; p 1 / 0 + 1 / 0' $file
