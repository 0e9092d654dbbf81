// The fast path's inner loop: part of a sum_order.h program, run on a patch of outputs at once.
#pragma once

#include "emu/systolic/array/values.h"

enum { PATCH_MAPS = 4, PATCH_PIXELS = 8 };

// One partial sum for each output of the patch.
typedef struct {
    double at[PATCH_MAPS][PATCH_PIXELS];
} Patch;

// Addends in a row, of which only the first may open and only the last may merge.
typedef struct {
    int length;
    bool opens;
    int merges;
} AddendRun;

// For each addend, `pixels` has PATCH_PIXELS values and `weights` PATCH_MAPS. `top` is the top of a
// stack that grows upwards.
typedef void (*SumKernel)(const AddendRun *runs, int run_count, const double *pixels,
                          const double *weights, Patch *top);

// Both come from one source and give the same bits. The second exists on x86-64 only.
void portable_sum_kernel(const AddendRun *runs, int run_count, const double *pixels,
                         const double *weights, Patch *top);
void avx2_sum_kernel(const AddendRun *runs, int run_count, const double *pixels,
                     const double *weights, Patch *top);

// layer_compute, which uses the best kernel that the host can run, with a given one instead.
void layer_compute_with(SumKernel kernel, const Layer *layer, const Settings *settings,
                        Tensors tensors, Meter *meter);
