; What a program prints cannot steer the terminal, and stays valid in JSON.
; $ chime run $file | head -n 1
; $ chime run $file --json | grep output
.data
text: .asciiz "\033[2J\xff 向量"
arguments: .word text
.text
LA R14,arguments
TRAP 5
