// The label that an address was made from. It lasts through additions, moves and memory, but not
// through a shift, an AND, an F register or a message.
#pragma once

#include <stdint.h>

// A label's address plus ONE_LABEL, or 0 for a plain number. Origins are added and subtracted with
// their registers. So the sum of two addresses belongs to no array, and X + (Y - X) belongs to Y.
typedef uint64_t Origin;
#define ONE_LABEL (1ULL << 40)
// The label was worked out, and not named. Y - X may be meant as the way to Y, or as the size of X,
// so such an address may also be the end of the array below.
#define WORKED_OUT (1ULL << 63)

static inline Origin origin_sum(Origin a, Origin b) {
    return ((a + b) & ~WORKED_OUT) | ((a | b) & WORKED_OUT);
}

static inline Origin origin_difference(Origin a, Origin b) {
    if (!b)
        return a;
    return (a - b) & ~WORKED_OUT ? (a - b) | WORKED_OUT : 0;
}

// Beyond all memory if there is none.
static inline uint64_t origin_label(Origin origin) {
    return (origin & ~WORKED_OUT) - ONE_LABEL;
}
