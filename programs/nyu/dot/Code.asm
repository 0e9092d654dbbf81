# The dot product of two vectors of n words, at VDMEM addresses 0 and n. It goes to address 2048.
# SDMEM holds n, MVL, the number 1 and the result's address.
LS SR1 SR0 0            # n
LS SR2 SR0 1            # MVL
LS SR3 SR0 2            # 1
SUB SR4 SR2 SR3
AND SR4 SR1 SR4         # the first strip takes n mod MVL elements

# Each strip adds its products to VR3. SR5 is the index.
MTCL SR4
ADD SR6 SR5 SR1
LV VR1 SR5
LV VR2 SR6
MULVV VR1 VR1 VR2
ADDVV VR3 VR3 VR1
ADD SR5 SR5 SR4
ADD SR4 SR2 SR0         # later strips are full
BLT SR5 SR1 -8

# Adding the even elements to the odd ones halves the length each round.
MTCL SR2
PACKLO VR1 VR3 VR0
PACKHI VR2 VR3 VR0
ADDVV VR3 VR1 VR2
SRL SR2 SR2 SR3
BGT SR2 SR3 -5

LS SR7 SR0 3
MTCL SR3
SV VR3 SR7
HALT
