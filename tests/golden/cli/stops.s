; $ chime run $file -D CASE=1 --max-instructions 1000
; $ chime run $file -D CASE=2 --json | grep status
; $ chime run $file -D CASE=3 --dump X:2 | tail -n 2
; $ chime run $file -D CASE=4 -m textbook >/dev/null
; $ chime run $file -D CASE=5 --json | grep status
.data
X: .double 1, 2
Y: .double 3
.text
.if CASE == 1
again: J again
.elseif CASE == 2
LI R1,12
LVWS V1,(X,R1)
.elseif CASE == 3
LI VLR,3
LV V1,X
.elseif CASE == 4
CVI V1,#8
LI R1,500
again: SUBI R1,R1,#1
BNEZ R1,again
.else
CVI V1,#1000000
again: PRINT.L V1
J again
.endif
