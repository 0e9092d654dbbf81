; $ chime net info mesh:7x7
; $ chime net info shuffle-exchange:8
; $ chime net info ring:5 --json
; $ chime net info baseline:8 --json
; $ chime net info crossbar:4
; $ chime net info bus-tree:2:3
; $ chime net info uniring:3 --svg ring.svg >/dev/null && cat ring.svg
; $ chime net info ring:3 --svg missing/ring.svg
