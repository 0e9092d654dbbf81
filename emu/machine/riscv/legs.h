// What RISC-V brings to trails (../trail.h). It does not cruise.
#pragma once

#include "emu/machine/trail.h"

extern const TrailSet riscv_trails;
