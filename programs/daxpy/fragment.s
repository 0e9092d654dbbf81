; DAXPY, Y = a*X + Y, as textbooks print it. With no data section this is a fragment: chime supplies
; Rx, Ry and F0, and strip-mines it to --n.
LV      V1,Rx
MULVS.D V2,V1,F0
LV      V3,Ry
ADDV.D  V4,V2,V3
SV      Ry,V4
