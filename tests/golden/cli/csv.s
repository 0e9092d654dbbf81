; Every command whose result is a table takes --csv.
; $ chime measure programs/daxpy/fragment.s -m textbook --csv | sed -n '1,2p;65p'
; $ chime net traffic mesh:2x2 --pattern uniform --load 0.1,0.2 --words 2 --cycles 100 --csv
; $ printf '%s\n' Layer,Height,Width,Nky,Nkx,Channels,Filters,Strides '=1+1,8,8,3,3,2,4,1' >net.csv
; $ chime conv layers net.csv --csv | cut -d, -f1-4; chime conv tile net.csv --csv
; $ chime conv tile net.csv --csv --json
; $ chime measure none.s --csv
; $ chime systolic all --csv | head -n 2; chime systolic b1 --csv | head -n 2
; $ chime lab questions programs/labs/chaining --student 11 --key --csv
; A flag's value is never another flag, or a file named -.
; $ chime run $file --html --json; chime run $file --svg -
; --load takes every type that --dump does.
; $ echo '-32768 7' >h.txt; chime run $file --load H=h.txt --dump H | tail -n 1
; $ echo '1 32768' >h.txt; chime run $file --load H:int16=h.txt
        .data
H:      .half   0, 0
        .text
        HALT
