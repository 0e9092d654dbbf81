; $ chime run $file
; $ sed -E '4,$s/^/1. /; $s/.*/2./' $file >numbered.s && chime run numbered.s --dump X | tail -n 1
; A lone number and point is a value, unless the lines are numbered.
        .data
X:      .double 1., 2.,
        3.
