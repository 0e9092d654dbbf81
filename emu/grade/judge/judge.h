// One program's mark on one test. judge.c reaches the verdict, and advice.h words it.
#pragma once

#include "emu/grade/assignment/assignment.h"
#include "emu/grade/class/bundle.h"
#include "emu/grade/results/doubts.h"

// How a batch is graded.
typedef struct {
    bool reveal; // messages show the data that was graded on, that of hidden tests too
    const volatile sig_atomic_t *interrupt;
    Language language;
} Judging;

// The mark's message is left to the caller, and appended to `message`.
Mark judge_program(const Program *program, const Test *test, Judging judging, Buffer *message);
// Its two steps. A program that fails the first gets NO_MARK.
bool judge_assembly(const Program *program, const Test *test, Judging judging, Image *image,
                    Buffer *message);
Mark judge_image(const Image *image, const Test *test, Judging judging, Buffer *message);
#define NO_MARK ((Mark){VERDICT_ERROR, 0, NO_CYCLES})

// certainty.c: whether a submission's marks can stand, or its work may be in what could not be read
// or chosen. `choice` is NULL for an assignment without tests. The text is in the bundle's arena.
Doubt doubt_about(const Results *results, const Graded *graded, Bundle *bundle,
                  const Choice *choice, const char *problem);
