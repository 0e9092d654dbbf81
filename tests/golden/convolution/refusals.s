; $ chime conv layers vgg61
; $ printf 'a,8,8,3,3,2,4,1\nb,8,B,3,3,2,4,1\nc,2,2,3,3,2,4,1\n' >bad.csv && chime conv layers bad.csv
; $ chime conv layers two.csv --set conv.dataflow=unrolled --scalesim
; $ chime conv layers two.csv --set conv.pox=4 --set conv.tox=2
; $ chime conv layers two.csv --multipliers 8
; $ chime conv layers two.csv --set conv.pox=4 >/dev/null
; $ echo fc,100000,100000,100 >big.csv && chime conv layers big.csv --values
; $ chime conv tile two.csv --budget-bits 100
