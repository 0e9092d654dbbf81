# A strided load, a gather, a shuffle and a strided store, as in a convolution or an FFT, for as
# many rounds as SDMEM says. Six of the eight instructions in the inner loop work on 64 elements.
LS SR1 SR0 0            # rounds
LS SR2 SR0 1            # 12800
LS SR3 SR0 2            # 128
LS SR4 SR0 3            # 2
LS SR5 SR0 4            # 1
LV VR7 SR0
MULVV VR7 VR7 VR7       # the indices are squares, which crowd into a few banks

ADD SR6 SR0 SR0
LVWS VR1 SR6 SR4
LVI VR2 SR2 VR7
PACKLO VR3 VR1 VR2
MULVS VR3 VR3 SR4
ADDVV VR3 VR3 VR1
SVWS VR3 SR6 SR4
ADD SR6 SR6 SR3
BLT SR6 SR2 -7
SUB SR1 SR1 SR5
BGT SR1 SR0 -10
HALT
