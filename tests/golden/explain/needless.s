; Chains that were not needed, for each kind of cause, and network instructions of several steps.
; $ for lang in en zh; do chime explain $file --lang $lang | grep -E 'not needed|无需链接'; done
; $ chime explain programs/network/allreduce.s --set net.topology=ring:4 | sed -n '/^Convoys/,/^The critical/p'
; $ chime explain programs/convolution/cnn.s --set net.topology=ring:4 | grep 'LV V2.*ALLGATHERV'
LV    V1,Rx
LV    V2,Ry
ADDV  V3,V1,V2          ; held up by V2
DIVV  V4,V2,V2
MULV  V4,V1,V1          ; held up until it may overwrite V4
LV    V5,Rx
LV    V6,Ry
MULV  V7,V2,V2          ; issued after V2 was complete
