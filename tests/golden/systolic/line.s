; $ for design in b1 b2 f r1 r2 w1 w2 all; do chime systolic $design --inputs 6; done
; $ chime systolic all --x 1e16,-1e16,1 --w 1,1,1
; $ chime systolic f --x 2,0.5 --w 3 --json
; $ chime systolic r1 --svg r1.svg >/dev/null && grep -c 'class="beat"' r1.svg
; $ chime systolic w3
; $ chime systolic b1 --inputs 2
; $ chime systolic b1 --inputs 1025
; $ chime systolic b1 --x 1,,3
; $ chime systolic b1 --x 1,2,3 --inputs 4
; $ chime systolic b1 --inputs 65 --svg big.svg
