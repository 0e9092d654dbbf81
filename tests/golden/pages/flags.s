; The flags of the page and the trace. tests/pages checks what a browser shows.
; $ chime run $file --trace /dev/stdout --json | sed '/^{$/,$d'
; $ chime run $file --window 5
; $ chime run $file --trace t.json --window elements=3
; $ for range in x 9..3 -1 nodes=1 elements=64 lanes=1 1..2..3; do chime run $file --html p.html --window $range; done
; $ chime run $file --html $file; chime run $file --trace $file; chime measure $file --html $file
; $ chime run $file --html same --trace same
; $ chime run $file --trace missing/t.json
; $ chime run $file --html missing/p.html >/dev/null
; $ chime run $file --trace /dev/full >/dev/null
; $ echo old >t.json; chime run $file --trace t.json --html p.html --load Rx=missing.txt; cat t.json; ls *.html *.part 2>/dev/null
; $ chime run $file --html p.html --trace t.json --window 500 >/dev/null; tail -n 2 t.json
LV      V1,Rx           ; a "comment"
ADDV.D  V2,V1,V1
