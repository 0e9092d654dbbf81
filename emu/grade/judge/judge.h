// One program's mark on one test.
#pragma once

#include "emu/grade/judge/stage.h"
#include "emu/grade/results/results.h"

// How a batch is graded.
typedef struct {
    bool reveal; // hidden tests explain themselves in full
    const volatile sig_atomic_t *interrupt;
} Judging;

// The mark's message is left to the caller, and appended to `message`.
Mark judge_program(const Program *program, const Test *test, Judging judging, Buffer *message);
Mark judge_image(const Image *image, const Test *test, Judging judging, Buffer *message);
