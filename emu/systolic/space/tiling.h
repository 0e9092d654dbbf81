// Exact searches for each layer's Toy and Tof. The other four axes stay whole, and all layers share
// one pixel buffer and one weight buffer.
#pragma once

#include "emu/systolic/space/network.h"

typedef struct {
    int64_t toy, tof;
    int64_t pixel_words, weight_words, dram_words;
} LayerTiling;

typedef struct {
    int64_t pixel_words, weight_words; // the largest of any layer
    int64_t dram_words;
    ARRAY(LayerTiling) layers;
} Tiling;

// The least buffer with which every word is fetched once, apart from rows that two tiles share.
Tiling tiling_with_least_buffer(const LayerList *list, const Settings *settings);
// The least DRAM traffic in conv.inter_order. `budget_words` is at least smallest_budget().
Tiling tiling_with_least_traffic(const LayerList *list, const Settings *settings,
                                 int64_t budget_words);
// The buffer words that tiles of Poy by Pof need.
int64_t smallest_budget(const LayerList *list, const Settings *settings);
void tiling_free(Tiling *tiling);
