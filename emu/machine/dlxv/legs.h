// What DLXV brings to trails (../recall/trail.h) and cruises (../recall/cruise.h).
#pragma once

#include "emu/machine/recall/cruise.h"

extern const TrailSet dlxv_trails;

// The leg that serves any instruction of a row.
LegRun *dlxv_row_leg(unsigned opcode);

// streamline.c: these are as in a TrailSet.
void dlxv_streamline(Cruise *cruise);
void dlxv_settle(const Cruise *cruise);
