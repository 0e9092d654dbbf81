; $ chime conv layers two.csv
; $ chime conv layers two.csv --set conv.dataflow=os --set conv.rows=4 --scalesim | head -8
; $ chime conv layers two.csv --set conv.dataflow=unrolled --set conv.pox=4 --set conv.pof=4 --set conv.toy=4 --set conv.tof=8 --set conv.intra_order=3,1,2,4
; $ chime conv layers two.csv --compare --multipliers 64
; $ for flow in os ws is unrolled; do chime conv layers two.csv --values --set conv.dataflow=$flow | tail -2; done | sort -u
; $ echo fc,4,5,6 >one.csv && chime conv layers one.csv --json
; $ chime conv layers two.csv --svg a.svg --wavefront b.svg >/dev/null && grep -c '</svg>' a.svg b.svg
