// The legs that streamline.c chooses from. Each has Leg.place as its register's home, and Leg.bytes
// as the size of its elements. An access has its address in Leg.line.
#pragma once

#include "emu/machine/recall/trail.h"

// With every element active. The last two leave the register in memory: see streamline.c.
LegRun quick_map, quick_load, quick_store, quick_load_spaced, quick_store_spaced;
LegRun quick_point;    // a load
LegRun quick_map_into; // a map, and the quick_store that is the next leg
// With any mask.
LegRun quick_map_masked, quick_load_masked, quick_store_masked;

// Moves a register's elements back from memory, if they are there.
void dlxv_bring_home(Core *core, Register id);
