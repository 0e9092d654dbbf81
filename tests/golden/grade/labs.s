; Every lab is sound, and each wrong submission is told why.
; $ chime lab check programs/labs/strip-mining
; $ chime grade programs/labs/strip-mining programs/labs/strip-mining/wrong --feedback strip-mining >/dev/null && grep -hvE "passed|No answer|: error" strip-mining/*
; $ chime lab check programs/labs/chaining
; $ chime grade programs/labs/chaining programs/labs/chaining/wrong --feedback chaining >/dev/null && grep -hvE "passed|No answer|: error" chaining/*
; $ chime lab check programs/labs/masks
; $ chime grade programs/labs/masks programs/labs/masks/wrong --feedback masks >/dev/null && grep -hvE "passed|No answer|: error" masks/*
; $ chime lab check programs/labs/banks
; $ chime grade programs/labs/banks programs/labs/banks/wrong --feedback banks >/dev/null && grep -hvE "passed|No answer|: error" banks/*
; $ chime lab check programs/labs/collective
; $ chime grade programs/labs/collective programs/labs/collective/wrong --feedback collective >/dev/null && grep -hvE "passed|No answer|: error" collective/*
; $ chime lab check programs/labs/convolution
; $ chime grade programs/labs/convolution programs/labs/convolution/wrong --feedback convolution >/dev/null && grep -hvE "passed|No answer|: error" convolution/*
