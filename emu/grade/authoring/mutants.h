// The slips that students make, applied to a right program.
#pragma once

#include "isa/image.h"

typedef struct {
    const char *name;
    // Changes instruction `index` and returns true, if the slip can be made there and could matter.
    bool (*apply)(Image *image, size_t index);
} Slip;

extern const Slip slips[];
extern const size_t slip_count;

// Whether the program has a loop, and more than one vector length.
bool is_strip_mined(const Image *image);
