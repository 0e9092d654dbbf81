// One source, assembled and run again for any machine and vector length.
//
// Read this first: everything in the folder asks its questions through an Experiment. Then each
// command has a header: sweep.h, solve.h (a sweep with a condition), measure.h and explain.h. The
// steps of the last two are in the folders of their names. convoys.h and critical_path.h read a
// trace, for the pages too.
#pragma once

#include "asm/asm.h"
#include "emu/machine/machine.h"

// Reads one more figure from each run that halts, on that run's thread.
typedef struct {
    double (*read)(const void *context, const Settings *settings, const Image *image,
                   const RunResult *result);
    const void *context;
} Gauge;

typedef struct {
    const char *path;
    const char *text;
    const Define *defines;
    size_t define_count;
    RunOptions run;
    MemoryWords memories[MOST_MEMORIES];
    // For a graded program, whose own data lies below `own_memory`; else NULL.
    const Sandbox *sandbox;
    uint64_t own_memory;
    Gauge gauge; // may be zero
    LoopOptions loops;
    NotationGuess guess; // may be zero
    // The file of a linked program, whose text is empty; else NULL.
    const char *linked;
    size_t linked_size;
    const NamedText *more_sources;
    size_t more_source_count;
} Experiment;

// As a length: whatever the source itself says.
enum { OWN_LENGTH = -1 };

typedef enum { TRIAL_DONE, TRIAL_INVALID, TRIAL_STOPPED } TrialOutcome;

typedef struct {
    TrialOutcome outcome;
    int64_t cycles;
    uint64_t instructions, flops, vector_instructions;
    uint32_t nodes;
    bool uses_length;
    RunStatus status;
    bool left_array;
    double reading; // of the gauge
} Sample;

// What the assembler must know of a machine, the dialect included. It points to `settings`, and its
// other fields are zero.
AsmOptions asm_options_for(const Settings *settings);
// The same, with all that the experiment adds.
AsmOptions experiment_options(const Experiment *experiment, const Settings *settings,
                              int64_t length);
bool experiment_assemble(const Experiment *experiment, const Settings *settings, int64_t length,
                         Image *image, Diagnostics *diagnostics);
// A run that does not halt says why in `diagnostics`, unless that is NULL.
Sample sample_run(const Image *image, const Settings *settings, const RunOptions *options,
                  Gauge gauge, Diagnostics *diagnostics);
// Reports only a failure: the warnings of a repeated run would say the same thing many times.
TrialOutcome experiment_run(const Experiment *experiment, const Settings *settings, int64_t length,
                            Sample *sample, Diagnostics *diagnostics);
bool is_interrupted(const Experiment *experiment);
