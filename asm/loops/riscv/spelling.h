// What the scalar and the vector halves of the `rvv` notation share.
//
// No value lives in t5, t6 or v31: a step that takes several instructions works in those.
#pragma once

#include "asm/loops/code/notation.h"

typedef struct {
    const char *stem;
    bool commutes, has_immediate;
} RvvCalc;

extern const RvvCalc rvv_calcs[CALC_COUNT];

// The register, or `spare` once a constant has been put there.
const char *rvv_register(Speller *s, Arg arg, const char *spare);
// A register that holds the step's whole address.
const char *rvv_address(Speller *s);
// Any step that reads or writes a vector, the mask or the length.
void rvv_write_vector_step(Speller *s);

static inline const char *name_of(Speller *s, Arg arg) {
    return rvv_register(s, arg, "t5");
}

static inline bool has_vectors(const Step *step) {
    return is_vector_arg(step->d) || is_vector_arg(step->a);
}

static inline bool fits_bits(Arg arg, unsigned bits) {
    return arg.kind == ARG_WHOLE && arg.whole >= -(1 << (bits - 1)) && arg.whole < 1 << (bits - 1);
}
