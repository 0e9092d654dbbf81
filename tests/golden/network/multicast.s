; $ chime net multicast hypercube:4 5 2 7 8 10 11 12 14 --method greedy
; $ chime net multicast mesh:8x8 43 9 17 49 10 12 45 61 14 15 47
; $ chime net multicast linear:4 0 2 3 --method unicast
; $ chime net multicast linear:3 1 0 2 --json
; $ chime net multicast bus:4 0 1 2 3
; $ chime net multicast ring:8 0 1 1
; $ chime net multicast ring:8 0 8
; $ chime net multicast ring:8 0 1 --method gredy
