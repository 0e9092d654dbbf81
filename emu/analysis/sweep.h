// One program run at every combination of some settings and lengths.
#pragma once

#include "emu/analysis/experiment.h"
#include "emu/analysis/parallel.h"

// One thing that varies.
typedef struct {
    const char *key;            // "n", or the setting's own spelling of its key
    const Setting *setting;     // NULL for n
    ARRAY(const char *) values; // each one valid, and written as setting_print writes it
} Axis;

typedef struct {
    int64_t cycles;
    uint64_t flops;
    double mflops;
    const char *error; // NULL, or why this point has no figures
    RunStatus status;  // of a point that ran
} SweepRow;

// Rows are in order with the last axis changing fastest.
typedef struct {
    ARRAY(Axis) axes;
    SweepRow *rows;
    size_t row_count;
    Arena strings;
} Sweep;

// Which of an axis's values a row has.
static inline size_t sweep_value_index(const Sweep *sweep, size_t row, size_t axis) {
    for (size_t later = sweep->axes.count - 1; later > axis; later--)
        row /= sweep->axes.items[later].values.count;
    return row % sweep->axes.items[axis].values.count;
}
