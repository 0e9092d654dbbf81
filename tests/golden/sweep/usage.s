; $ chime sweep $file
; $ chime sweep $file --vary lanes
; $ chime sweep $file --vary lane=1,2
; $ chime sweep $file --vary chaining=none,flexable
; $ chime sweep $file --vary n=1 --vary N=2
; $ chime sweep $file --vary n=1..1000 --vary lanes=1..101
; $ chime sweep $file --vary n=1 --csv --json
; $ chime sweep $file --vary n=1 -o $file
; $ chime sweep $file --vary n=1 -o missing/result
ADDV V1,V2,V3
