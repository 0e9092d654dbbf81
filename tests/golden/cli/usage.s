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
.data
X: .double 1
