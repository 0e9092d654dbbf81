// What a layer costs on the two-dimensional array, counted without running it.
#pragma once

#include "emu/systolic/layer.h"

// Groups run one after another. `cycles` = compute + fill_drain, and total = cycles + memory_wait.
typedef struct {
    int64_t macs;
    int64_t compute, fill_drain, memory_wait;
    int64_t cycles, total_cycles;
    int64_t pixel_reads, weight_reads, output_writes; // at the buffers
    int64_t dram_words;
} LayerCost;

// False if the conv.* settings contradict each other. `problem` then says how.
bool conv_settings_are_valid(const Settings *settings, Buffer *problem);
// The layer and the settings must be valid.
LayerCost layer_cost(const Layer *layer, const Settings *settings);
