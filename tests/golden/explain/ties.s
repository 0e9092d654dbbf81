; Both stores end together. The load waits for the one that wrote its array.
; $ chime explain $file --set issue_cycles=0 --set units.mem=3 --json | sed -n '/"critical_path"/,/\]/p' | grep '"line"' | uniq
SV Y,V1
SV X,V1
LV V3,Y
