// Assembling and running generated sources, and comparing what two runs computed.
#pragma once

#include "tests/property/generate/generate.h"
#include "tests/support/harness.h"

// Fails the test if the source does not assemble. `length` may be OWN_LENGTH.
Image assembled(const char *path, const char *source, const Settings *settings, int64_t length);
Image random_program_image(Random *random, const Settings *settings);

typedef struct {
    Machine *machine;
    const RunResult *result;
} Finished;

Finished run_image(const Image *image, const Settings *settings, RunOptions options);
// NULL, or the first thing other than timing in which two runs differ. Memory is compared where
// the image declares data.
const char *value_difference(Finished one, Finished other, const Image *image, int64_t mvl);
