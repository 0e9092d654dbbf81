// Each student's variant of a question, and its answer, which comes from the simulator.
#pragma once

#include "emu/grade/assignment/assignment.h"

typedef struct {
    Settings settings;
    int64_t length; // or OWN_LENGTH
} Variant;

// The same for every id with the same student number.
Variant question_variant(const Assignment *assignment, const Question *question, const char *id);
// "n = 200, latency.mul = 7"; nothing if the question does not vary.
const char *describe_variant(Arena *arena, const Question *question, const Variant *variant);
// `diagnostics` may be NULL.
bool question_key(const Assignment *assignment, const Question *question, const Variant *variant,
                  double *key, Diagnostics *diagnostics);
// A listing that does not run is an error. A figure that fails its check is a warning, so that the
// rest of the assignment can still be graded.
void question_try(const Assignment *assignment, const Question *question, const Variant *variant,
                  Diagnostics *diagnostics);
