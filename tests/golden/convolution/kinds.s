; $ printf 'Name,H,W,R,S,C,K,Stride H,Stride W,Padding,Batch,Type\nc,9,9,3,3,2,4,2,1,same,2,conv\np,5,9,2,2,4,,2,2,valid,2,MaxPool\n' >k.csv && chime conv layers k.csv --values
; $ chime conv tile k.csv --batch 3
; $ echo block_DP,10,10,3,3,8,1,1 >dp.csv && chime conv layers dp.csv --scalesim | head -7
; $ chime conv layers dp.csv >/dev/null
; $ chime conv layers dp.csv -m tpu1 --scalesim
; $ chime conv tile dp.csv >/dev/null
; $ printf 'Name,H,W,R,S,C,K,Stride,Type\na,9,9,3,3,2,4,1,\nb,9,9,3,3,2,4,1,Fire\n' >t.csv && chime conv layers t.csv >/dev/null
