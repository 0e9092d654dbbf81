; $ chime --help
; $ chime run --help
; $ chime
; $ chime rnu $file
; $ chime run
; $ chime run $file --timelime
; $ chime run $file --n
; $ chime run $file --n many
; $ chime run $file --set chainig=none
; $ chime run $file --set chaining=slots
; $ chime run $file -m crey
; $ chime run $file -m missing.yaml
; $ chime run $file -D 'K=1+'
; $ chime run missing.s
; $ chime run $file --dump Z:1
; $ chime run $file --dump X:1:complex
; $ chime measure $file
; A Chinese keyboard gives full-width separators and digits.
; $ chime run programs/daxpy/vector.s --set lanes＝４ -D N＝８ --dump Y：２ | grep -e lanes -e "\[0\]"
; $ chime sweep programs/daxpy/fragment.s --vary n＝1，2 --csv
; $ chime net traffic ring:4 --load ０.１，０.２ --cycles 100 --csv | cut -d, -f1
.data
X: .double 1
