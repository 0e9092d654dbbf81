; Each of these is a ring of four.
; $ printf '# ring\r\n0 1\r\n1\t2 // two\r\n\r\n2,3\r\n3-0\r\n1 0' >g && chime net info edges:g
; $ printf 'source;target\n"0";"1";\n1.0;2.00e+00\n2 -- 3\n3 0 {}\n' >g && chime net info edges:g | grep Links
; $ printf '(0,1)(1,2), (2, 3)\n（３，０）\n' >g && chime net info edges:g | grep Links
; $ printf '0->1\n1 -> 2\n2 → 3\n3 <-> 0\n' >g && chime net info edges:g | grep Links
; $ printf 'Ring of 4\n0 1\n1 2\n2 3\n3 0\n' >g && chime net info edges:g | grep Links
; $ printf '; a ring of 4\n1. 0 1 ; first\n2) 1 2\n③2 3\n(4) (3,0)\n' >g && chime net info edges:g | grep Links
; $ printf 'from,to,note\n-,-,-\n0,1,"up\nand over"\n1,2,\n2,3,x\n3,0,y\n' >g && chime net info edges:g | grep Links
; $ printf '0. 1.\n1. 2.\n②－③\n3 0\n' >g && chime net info edges:g | grep Links
; A machine file's edge list lies beside it.
; $ mkdir lab; mv g lab; printf 'format: 1\nnet.topology：edges：g\n' >lab/m.yaml; chime machine -m lab/m.yaml | grep -o 'edges:[^ ]*'
; These are not graphs.
; $ printf '0 1\n1\n1 2 5\n2 2\n2 b\n2 -3\n2 4096\n1.5 2\n' >g && chime net info edges:g
; $ printf 'from,to\nNaN,1\n#REF!,2\n0,1\n' >g && chime net info edges:g
; $ printf 'Source,Target,Type\n0,1,Directed\n' >g && chime net info edges:g
; $ printf '1. 2. 5.\n' >g && chime net info edges:g
; $ printf '1 2\n2 3\n' >g && chime net info edges:g
; $ printf '0 1\n2 3\n' >g && chime net info edges:g
; $ printf '0 1\n1 -> 2\n' >g && chime net info edges:g
; $ printf 'a b\nb c\n' >g && chime net info edges:g
; $ chime net info edges:missing
