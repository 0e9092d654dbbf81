; $ printf 'x,k\n1.5,7\n-2,8\n0.1,9\n' >d.csv; chime run $file --load X=d.csv --load K=d.csv --dump X --dump K
; $ chime run $file --load X=d.csv --dump X:3 --dump K:1:int32 --timeline --json
; $ seq 4 >long.txt; chime run $file --load X=long.txt
; $ seq 2 >short.txt; chime run $file --load X=short.txt | head -n 1
.data
X: .space 24
K: .word 0, 0, 0
.text
LI VLR,3
LV V1,X
ADDV V1,V1,V1
SV V1,X
