; $ chime conv product --set conv.dataflow=os
; $ chime conv product --a '1,2,3;4,5,6' --b '1;0;-1' --set conv.rows=2 --set conv.folds=overlapped
; $ chime conv product --a 2 --b 3,4 --set conv.dataflow=is --json | tr -d ' \n'; echo
; $ chime conv product --set conv.dataflow=os --set conv.drain=false --csv
; $ chime conv product --a '1,2;3'
; $ chime conv product --a 1,2,3
; $ for a in '[1 2; 3 4]' '[[1, 2], [3, 4]]' '{{1,2},{3,4}}' "$(printf '1\t2\r\n3\t4\r\n')"; do chime conv product --a "$a" | grep 'A ='; done
; $ chime conv product --a '1,5 2,5'
; $ chime conv product --a '[]'
; $ chime conv product --set conv.drain=false >/dev/null
