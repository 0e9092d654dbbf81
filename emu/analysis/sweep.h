// One program run at every combination of some settings and lengths.
#pragma once

#include "emu/analysis/experiment.h"
#include "emu/analysis/shard.h"

// Every row, and the whole report, is held in memory.
enum { LIMIT_SWEEP_POINTS = 100000 };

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
    uint32_t nodes;
    const char *error; // NULL, or why this point has no figures
    RunStatus status;  // of a point that ran
    bool invalid;      // the source does not assemble for this point, so it did not run
    bool uses_length;
    bool left_array;
    double reading; // of the experiment's gauge
} SweepRow;

// Rows are in order with the last axis changing fastest. Zeroed, it has no axes.
typedef struct {
    ARRAY(Axis) axes;
    SweepRow *rows;
    size_t row_count;
    ARRAY(Assumption) assumed; // kept here, since merged shards have no source to ask
    Arena strings;
} Sweep;

// Which of an axis's values a row has.
static inline size_t sweep_value_index(const Sweep *sweep, size_t row, size_t axis) {
    for (size_t later = sweep->axes.count - 1; later > axis; later--)
        row /= sweep->axes.items[later].values.count;
    return row % sweep->axes.items[axis].values.count;
}

static inline const char *sweep_value(const Sweep *sweep, size_t row, size_t axis) {
    return sweep->axes.items[axis].values.items[sweep_value_index(sweep, row, axis)];
}

// False for a point that an interrupt cut short or kept from starting. It has an `error` too.
static inline bool sweep_row_finished(const SweepRow *row) {
    return row->status != STATUS_INTERRUPTED;
}

static inline const char *sweep_row_status(const SweepRow *row) {
    return row->invalid ? "invalid" : status_name(row->status);
}

typedef struct {
    size_t finished;
    size_t failed;  // of the finished
    size_t invalid; // of the failed
    bool uses_length;
} SweepTally;

// `values` is a list, with commas, of single values and ranges A..B or A..B:STEP. On failure the
// sweep has the axes it had, and `problem` says what would be accepted.
bool sweep_add_axis(Sweep *sweep, const char *key, const char *values, Buffer *problem);
bool sweep_varies_length(const Sweep *sweep);
// Overwrites whatever the sweep varies with a row's values.
void sweep_point(const Sweep *sweep, size_t row, Settings *settings, int64_t *length);
// A row for every point, none of them finished.
void sweep_make_rows(Sweep *sweep);
// Simulates each of the shard's points, once. `settings` and `length` supply what does not vary.
void sweep_run(Sweep *sweep, const Experiment *experiment, const Settings *settings, int64_t length,
               Shard shard);
SweepTally sweep_tally(const Sweep *sweep);
void sweep_free(Sweep *sweep);

// Against the first topology listed, with everything else as in this row. Zero when either failed.
typedef struct {
    double speedup, efficiency;
} Scaling;

bool sweep_varies_topology(const Sweep *sweep);
Scaling sweep_scaling(const Sweep *sweep, size_t row);
