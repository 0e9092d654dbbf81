; $ chime net map 'cube1(unshuffle)' --nodes 8
; $ chime net map '（0，2）' --nodes 3 --json
; $ chime net map '0:1, 0->2; 2:0' --nodes 3 --json
; $ chime net permute baseline:4 '0:0,1:1' --json
; $ chime net permute omega:8 '5:0,5:1,5:6,2:3'
; $ chime net permute cube:4 pm2+0 --set net.control=stage
; $ chime net permute cube:4 0:1,2:2 --set net.control=partial --json
; $ chime net permute omega:256 reverse | grep -E 'Blocks|first'
; $ chime net permute omega:4 butterfly --svg p.svg >/dev/null && grep -E '<title>|<desc>|Round' p.svg
; $ chime net map shuffle
; $ chime net map shuffle --nodes 12
; $ chime net map shufle --nodes 8
; $ chime net permute mesh:2x2 shuffle
; $ chime net permute omega:8 '(0 8)'
; $ chime net permute omega:8 '(0 1)(1 2)'
; $ chime net permute omega:8 '(0 1'
; $ chime net permute omega:8 '(01)(23)'
; $ chime net permute omega:8 0:3,1:3
; $ chime net permute omega:8 ''
