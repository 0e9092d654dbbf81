# Adds 3 times one vector of 6,400 words to another, for as many rounds as SDMEM says. Five of the
# eight instructions in the inner loop work on all 64 elements.
LS SR1 SR0 0            # rounds
LS SR2 SR0 1            # 6400
LS SR3 SR0 2            # 64
LS SR4 SR0 3            # 3
LS SR5 SR0 4            # 1

ADD SR6 SR0 SR0
ADD SR7 SR6 SR2
LV VR1 SR6
MULVS VR1 VR1 SR4
LV VR2 SR7
ADDVV VR2 VR2 VR1
SV VR2 SR7
ADD SR6 SR6 SR3
BLT SR6 SR2 -7
SUB SR1 SR1 SR5
BGT SR1 SR0 -10
HALT
