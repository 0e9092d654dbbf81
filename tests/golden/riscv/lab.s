; $ cp -rL programs/labs/rvv-function lab; chime lab check lab | tail -n 1
; $ for f in lab/wrong/*.s; do chime grade lab "$f" | sed -n '/^  remainder/,/^  long/{/^  long/!p}'; done
; $ chime grade lab lab/wrong/count-not-cleared.s --lang zh | sed -n 3,6p
; $ grep -v ' ret' lab/solution.s > a.s; chime grade lab a.s | sed -n 3,4p
; $ sed s/clip/clamp/ lab/solution.s > a.s; chime grade lab a.s | sed -n 3,5p
; $ chime run lab/solution.s --assignment lab --test remainder --dump a0 | tail -n 2
; $ sed -i 's/a2: Y, fa0: "LIMIT.0."/t0: Y, a3: "LIMIT[0]", fa0: 2/; s/a0: CLIPPED/a0: Y/; /remainder\|long reg\|fast/d' lab/assignment.yaml; chime lab check lab
