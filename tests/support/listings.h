// Listings that textbooks and courses use, for the tests that check their figures.
#pragma once

#define DAXPY "LV V1,Rx\nMULVS.D V2,V1,F0\nLV V3,Ry\nADDV.D V4,V2,V3\nSV Ry,V4\n"
#define SCALE "LV V1,Rb\nMULVS.D V2,V1,Fs\nSV Ra,V2\n"
#define MULTIPLY_ADD "MULV V1,V2,V3\nADDV V4,V1,V5\n"
#define CRAY_PRODUCT "V3 <- A\nV2 <- V0 + V1\nV4 <- V2 * V3\n"
#define AVERAGE                                                                                    \
    "LI R1,50\nMTC1 VLR,R1\nLV V0,Ra\nLV V1,Rb\nADDV V2,V0,V1\nSRAVS V3,V2,#1\nSV Rc,V3\n"
#define ADD_SUBTRACT "LV V1,R1\nLV V2,R2\nADDV V3,V1,V2\nSUBVS V4,V3,F4\nSV R3,V4\n"
