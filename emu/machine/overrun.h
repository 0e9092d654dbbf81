// Warns, once for each instruction, when an access runs past its array into the next.
//
// An access belongs to the array that its instruction names, as in `X(R1)`, or else to the one that
// holds its lowest address. Each instruction remembers its array, so the usual check is two
// compares.
#pragma once

#include "isa/effect.h"
#include "isa/image.h"

typedef struct {
    uint64_t low, high; // addresses known to need no second look
} SafeRange;

typedef struct {
    const Image *image;
    SafeRange *safe; // for each instruction
    Diagnostics *diagnostics;
} OverrunWatch;

OverrunWatch overrun_watch(const Image *image, Diagnostics *diagnostics);
void overrun_look_up(OverrunWatch *watch, uint32_t index, const Effect *effect);

static inline bool overrun_is_ruled_out(const OverrunWatch *watch, uint32_t index,
                                        const Effect *effect) {
    const SafeRange *safe = &watch->safe[index];
    return !UNLIKELY(effect->low < safe->low || effect->high > safe->high);
}
