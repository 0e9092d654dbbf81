; $ chime net send mesh:4x4 0 15 --words 16 --set net.tw=2 --set net.th=3
; $ chime net send mesh:4x4 0 15 --words 16 --set net.tw=2 --set net.th=3 --set net.switching=store-forward --json
; $ chime net send ring:8 0 4 --words 1 --set net.switching=circuit --set net.tr=5
; $ chime net send linear:4 0 3 --words 12 --set net.packet=4 --set net.switching=store-forward
; $ chime net send bus:4 1 2 --words 0
; $ chime net send ring:4 1 1
; $ chime net send linear:3 0 2 --words 4 --set net.packet=2 --svg send.svg >/dev/null && grep -o 'packet [0-9][^<]*' send.svg
; $ chime net send linear:40 0 39 --words 100 --set net.packet=1 --svg send.svg >/dev/null && grep -o 'Only [^<]*' send.svg
; $ chime net send ring:8 0 1 --words -1
; $ chime net send linear:4096 0 4095 --words 1000000 --set net.tw=1000
