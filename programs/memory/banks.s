; Sums the first column of a matrix, whose elements lie a whole row apart. Run it with
; `--set banks=8`: a row of 32 doubles puts every element in the same bank, so each waits for the
; one before. `-D WIDTH=33` pads the rows and spreads the column over all the banks.
        .equ    WIDTH, 32
        .equ    HEIGHT, 64
        .data
matrix: .fill   HEIGHT * WIDTH, 8, 0.5

        .text
        LA      R1,matrix
        LI      R2,WIDTH * 8    ; a stride counts bytes
        LI      VLR,HEIGHT
        LVWS    V1,(R1,R2)
        SUMV    F0,V1
        PRINT   F0              ; 32
        HALT
