; Each kind of conflict, and each reason not to chain.
; $ chime explain $file -m cray1 --n 32
; $ chime explain $file -m cray1 --n 32 --lang zh
; $ chime explain $file -m textbook --set chaining=none | sed -n '/^Convoys/,/^The critical/p'
V2 <- V0 * V1
V3 <- A
V4 <- V2 + V3
V5 <- V3 > A1
V5 <- V5 & V6
V7 <- V6 & V6
SUMV F1,V7
V1 <- V0 * F1
