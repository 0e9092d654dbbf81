; Tab completes a command and a label, and Ctrl-P recalls a line.
; $ printf 'unt\tag\t\n\020\nprint R1\nquit\n' | TERM=xterm script -qec "chime debug $file" /dev/null | tr -d '\r' | grep -E '^(Cycle|R1)'
        .data
        .text
        LI      R1,0
again:  ADDI    R1,R1,#1
        J       again
