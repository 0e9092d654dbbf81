// What RISC-V brings to trails (../recall/trail.h).
#pragma once

#include "emu/machine/recall/trail.h"

extern const TrailSet riscv_trails;
