; $ ./script 'tb 16 if $node == 2; c; i n; s; s; node 0; s; i u; rs; node 3; c; node 1; who V1[0]' programs/network/allreduce.s --set net.topology=ring:4
; $ ./script 'b tally; c; p R1; who R2; watch count; c; s; rs; d; c; who count' programs/network/histogram.s --set net.topology=mesh:2x2
; $ ./script 'c; i n; set R1 = 0; node 1; rs; s' $file --set net.topology=ring:2
; $ ./script 'cycle 40; c; writer OUT[0]' programs/convolution/image-offload.s
; $ printf '%s\n' 'LS SR0 SR0 1' 'MTCL SR0' 'LV VR1 SR1' 'PACKLO VR2 VR1 VR1' 'SV VR2 SR0' HALT >Code.asm && seq 3 9 | tee SDMEM.txt >VDMEM.txt
; $ ./script 's 4; i r; p VR2; i u; p R8; p *SR0; watch VDMEM[SR0 + 1]; c; x/8 VDMEM[0]; who SR0; rs; set VR2[1] = -1; c; c' --iodir .
; $ for line in 'daxpy/vector.s -m mit' 'network/cannon.s --set net.topology=torus:3x3' 'convolution/cnn.s --set net.topology=ring:4'; do for command in run debug; do printf 's 20\nrs 7\nc\n' | chime $command programs/$line --json | grep '^  "cycles"'; done; done
        NODEID  R1
        XORI    R2,R1,#1
        PRINT   R2
        RECV    R3,R2
        HALT
