// One program's cycles on many machines, as cheaply as each allows.
#pragma once

#include "emu/analysis/experiment.h"
#include "emu/machine/replay.h"

enum { NO_CYCLES = -1 };

// The program as assembled and run for one MVL and one place of the short strip.
typedef struct {
    Settings settings;
    Image image;
    Recording recording;
    bool halts;
    uint64_t cost; // of timing it once, in instructions
} Variant;

// Set the first two fields; the rest start zeroed.
typedef struct {
    const Experiment *experiment;
    int64_t length;
    ARRAY(Variant *) variants;
} Retimer;

// Assembles and runs the program if these settings need a new variant.
const Variant *retimer_variant(Retimer *retimer, const Settings *settings);
// NO_CYCLES if the program does not halt there. Once the variant exists, threads may share this.
int64_t retimer_cycles(Retimer *retimer, const Settings *settings);
void retimer_free(Retimer *retimer);

// Runs an image to its end: its cycles, or NO_CYCLES.
int64_t image_cycles(const Image *image, const Settings *settings, const RunOptions *options);
// What running it again would cost for work that its figures do not show: a linked library to
// decode, and all that lies outside the function that counts.
uint64_t unseen_cost(const Image *image, const RunResult *result);
