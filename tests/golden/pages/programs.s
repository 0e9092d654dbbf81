; Showing a run changes nothing in it, and the same run gives the same bytes.
; $ bash views programs/daxpy/vector.s -m mit --timeline
; $ bash views programs/daxpy/fragment.s -m textbook --n 5000 -- 900..1500 elements=60
; $ bash views programs/memory/gather.s -m memory
; $ bash views programs/basics/masked.s -m cray1 -- 40
; $ bash views programs/network/cannon.s --set net.topology=torus:3x3 --set net.packet=2 -- nodes=4..5
; $ bash views programs/network/histogram.s --set net.topology=bus:4
; $ bash views programs/network/allreduce.s --set net.topology=omega:8 --set net.switching=circuit
; $ bash views programs/network/deadlock.s --set net.topology=uniring:4 --set net.vcs=1
; $ bash views programs/convolution/fir-offload.s --set conv.design=f -- 200
; $ bash views programs/convolution/cnn.s --set net.topology=ring:4 --set conv.dataflow=unrolled
; $ bash views $file --max-instructions 70000
forever: DADDI  R1,R1,#1
        J       forever
