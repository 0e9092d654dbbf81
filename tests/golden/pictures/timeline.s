; $ chime run $file -m textbook --n 66 --svg first.svg >/dev/null && cat first.svg
; $ chime run $file -m textbook --n 66 --timeline=all --svg all.svg >/dev/null && grep '<title>' all.svg
; $ diff <(chime run $file --json) <(chime run $file --json --svg other.svg)
; $ chime run programs/daxpy/scalar.s --svg none.svg >/dev/null && grep '<desc>' none.svg
; $ chime run $file --svg missing/x.svg >/dev/null
; $ chime run $file --svg $file >/dev/null
V1 <- A
V2 <- V1 * V3
