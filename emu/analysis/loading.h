// A file's bytes as a program, whether they are a source or an image.
#pragma once

#include "emu/analysis/experiment.h"

typedef enum {
    LOAD_DONE,
    LOAD_INVALID,      // the diagnostics say why
    LOAD_NEEDS_SOURCE, // it is an image, which takes no defines and no length
    LOAD_UNFIT,        // it is an image for another machine, and `problem` says why
} LoadOutcome;

// Decodes the source at experiment->path into the arena, as experiment->text.
bool experiment_take_source(Experiment *experiment, const Buffer *bytes, Arena *arena,
                            Diagnostics *diagnostics);
// A source that was taken already is not decoded again. The caller frees the image, whatever the
// outcome.
LoadOutcome experiment_load(Experiment *experiment, const Buffer *bytes, const Settings *settings,
                            int64_t length, Arena *arena, Image *image, Buffer *problem,
                            Diagnostics *diagnostics);
