// What a layer costs on the two-dimensional array, counted without running it. This folder's
// searches (tiling.h, unrolling.h) are built on it, and network.h reads the layers.
//
// Data that fits its buffer crosses to DRAM once. For the rest, see count_dram in stationary.c and
// in unrolled.c, and nest_traffic for tiles. memory_wait in cost.c turns that traffic into time.
#pragma once

#include "emu/systolic/counts.h"
#include "emu/systolic/layer.h"

enum { MOST_MULTIPLIERS = 1 << 24, USUAL_BUFFER_WORDS = 1 << 18 };

// Groups run one after another. `cycles` = compute + fill_drain, and total = cycles + memory_wait.
typedef struct {
    int64_t macs;
    int64_t compute, fill_drain, memory_wait;
    int64_t cycles, total_cycles;
    int64_t pixel_reads, weight_reads, output_writes; // at the buffers
    int64_t partial_sum_accesses;                     // reads and writes, also at the buffers
    int64_t dram_words;                               // the sum of the next three
    int64_t dram_pixels, dram_weights, dram_outputs;
    int64_t tiles; // or folds of the array

    // The rest are sizes, not totals.
    int64_t stored_partial_sums;
    int64_t pixel_stay, weight_stay;   // cycles in one register: temporal reuse
    int64_t pixel_words, weight_words; // buffers with which nothing spills
} LayerCost;

// False if the conv.* settings contradict each other. `problem` then says how.
bool conv_settings_are_valid(const Settings *settings, Buffer *problem);
// The layer and the settings must be valid.
LayerCost layer_cost(const Layer *layer, const Settings *settings);
// As SCALE-Sim 3 counts with no stalls. Not for the unrolled design, nor for overlapped folds. It
// takes the layer as `runs` of its own, which is 1 or the number of groups.
LayerCost layer_cost_as_scalesim(const Layer *layer, const Settings *settings, int64_t runs);
// Of layers that run in turn: totals add up, and sizes take the larger.
void cost_add(LayerCost *sum, const LayerCost *cost);
// Whether no count reached LARGEST_COST.
bool cost_is_exact(const LayerCost *cost);
int64_t conv_multipliers(const Settings *settings);

// The dataflows' own parts of layer_cost, which leave it the memory waits and the sums of fields.
LayerCost stationary_cost(const Layer *layer, int64_t pixels, const Settings *settings);
LayerCost unrolled_cost(const Layer *layer, const Settings *settings);

static inline int64_t buffer_words(int64_t setting) {
    return setting == AUTO ? USUAL_BUFFER_WORDS : setting;
}
