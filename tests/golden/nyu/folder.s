; Every command takes the course's folder, and a run writes all four files or none.
; $ mkdir io && cp programs/nyu/dot/{Code.asm,Config.txt,?DMEM.txt} io
; $ chime run --iodir io --dump SDMEM:4:int32 | tail -2; sed -n 2049p io/VDMEMOP.txt; wc -l io/*OP.txt io/?RF.txt
; $ chime sweep --iodir io/ --vary lanes=1,4 --csv
; $ chime explain --iodir io | sed -n 2p
; $ chime asm --iodir io -o dot.img && chime disasm dot.img | tail -5 && chime run dot.img -m nyu | sed -n 1,2p
; $ chime run --iodir io -m textbook --set lanes=1 | sed -n 1,2p
; $ chime run io/Code.asm -m nyu | sed -n 1,2p
; $ chime run dot.img --iodir io
; $ chime run dot.img --set nyu.division=floor
; $ chime run --iodir missing
; $ mv io/Code.asm io/code.ASM && echo 'chaining = 1' >>io/Config.txt && chime asm --iodir io && rm io/Config.txt
; $ echo old >io/SDMEMOP.txt && rm io/VRF.txt && mkdir io/VRF.txt && chime run --iodir io; cat io/SDMEMOP.txt; LC_ALL=C ls io
; $ rmdir io/VRF.txt && (ulimit -f 100 && chime run --iodir io); cat io/SDMEMOP.txt; LC_ALL=C ls io
; $ printf 'LS SR1 SR0 0\nMTCL SR1\nMFCL SR2\nLV VR1 SR0\n' >io/code.ASM && chime run --iodir io >/dev/null
; $ printf 'LS SR1 SR0 2\nLS SR2 SR0 1\nSUB SR2 SR2 SR1\n\nBGT SR2 SR0 -2\n' >io/code.ASM && chime run --iodir io --max-instructions 999 >/dev/null
; $ rm io/VDMEM.txt && chime run --iodir io
; $ echo 'LS SR1 SR0 0' >plain.s; chime run plain.s
