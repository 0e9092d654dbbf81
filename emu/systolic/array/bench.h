// What surrounds either register-level array: its buffers, its counters and its clock.
#pragma once

#include "emu/systolic/array/operands.h"
#include "emu/systolic/array/registers.h"

typedef struct {
    const Layer *layer;
    const Settings *settings;
    Tensors tensors;
    ArrayWatcher watcher;
    ArrayCounts counts;
    Sum *sums; // the output buffer
    int64_t group;
    bool stopped;
} Bench;

// Maps count from the start of the group, and `y` and `x` from the corner of the padding.
double bench_read_pixel(Bench *bench, int64_t map, int64_t y, int64_t x);
double bench_read_weight(Bench *bench, int64_t map, int64_t tap);
Sum bench_read_sum(const Bench *bench, int64_t map, int64_t pixel);
void bench_write_sum(Bench *bench, int64_t map, int64_t pixel, Sum sum);
// Fills in the view's cycle.
void bench_end_cycle(Bench *bench, ArrayView view);

// Each runs the bench's current group.
void run_systolic_grid(Bench *bench);
void run_unrolled_design(Bench *bench);
