; $ chime sweep $file -m textbook --vary lanes=1,2,4 --vary n=64,65
; $ chime sweep $file -m textbook --set tloop=0 --n 100 --vary chaining=none,flexible --csv
; $ chime sweep $file --vary clock_mhz=62.5 --vary Register-Conflicts=on --vary units.load=auto,2 --json
; $ chime sweep $file --vary n=1..3 --n 9 --csv -o result.csv && echo written && cat result.csv
; $ chime sweep $file --vary n=1..500 --vary mvl=8,64 >a && chime sweep $file --vary n=1..500 --vary mvl=8,64 | cmp - a && wc -l <a
LV      V1,Rx
MULVS.D V2,V1,F0
LV      V3,Ry
ADDV.D  V4,V2,V3
SV      Ry,V4
