; $ chime conv tile two.csv --set conv.poy=2 --set conv.pof=4
; $ chime conv tile two.csv --set conv.poy=2 --set conv.pof=4 --budget-bits 24000 --json
; $ chime conv tile resnet152 --multipliers 3136 | tail -4
; $ chime conv tile two.csv --svg a.svg >/dev/null && grep -c '</svg>' a.svg
