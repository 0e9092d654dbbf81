// Notices nodes that give one collective different roots or functions. Such a run ends with waiting
// nodes or unreceived messages, which do not show the cause.
#pragma once

#include "emu/machine/moves.h"

// A node that is further behind than this goes unchecked.
enum { COLLECTIVES_REMEMBERED = 64 };

typedef struct {
    uint64_t number; // from 1, in its node's order
    uint32_t instruction;
    Exchange exchange;
} Collective;

// Zeroed, it is ready.
typedef struct {
    Collective recent[COLLECTIVES_REMEMBERED];
    bool broken;
    Collective first, second; // the earliest two that differed
} Agreement;

// `count` is the node's own, and is advanced by an instruction with a root or function.
void agreement_note(Agreement *agreement, const Exchange *exchange, uint32_t instruction,
                    uint64_t *count);
