; $ chime explain $file -m textbook --answer 92 | sed -n '/answer key/,/^$/p'
; $ chime explain $file -m textbook --answer 77 | sed -n '/answer key/,/^$/p'
; $ chime explain $file -m textbook --answer 141 --lang zh | sed -n '/参考答案的/,/^$/p'
; $ chime explain $file -m textbook --answer 5 | sed -n '/answer key/,/^$/p'
; $ chime explain $file -m chimes --answer 64 --json | head -n 150
; $ chime explain $file --lang fr
MULV V1,V2,V3
ADDV V4,V1,V5
