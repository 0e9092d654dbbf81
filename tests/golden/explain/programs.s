; Loops, scalars, streams and a length that is fixed.
; $ chime explain programs/daxpy/scalar.s --n 50 | sed -n '/critical/,/^What/p'
; $ chime explain programs/methods/vertical.s -m memory | sed '/^The same/,$d'
; $ chime explain programs/memory/banks.s --set banks=8 | sed -n '/critical/,/^The same/p'
; $ chime explain programs/daxpy/scalar.s --n 30000 | sed -n '/critical/,/^$/p'
; $ chime explain $file --json
; $ chime measure programs/basics/matmul.s --set mvl=8 | head -n 9
LI R1,3
LD R2,0(R1)
