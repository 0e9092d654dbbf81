// The results of the `conv` commands, as text, JSON and pictures. Read this first: line_report.h is
// the same for `systolic`, and the words of both are in systolic_messages.def.
#pragma once

#include "emu/render/json.h"
#include "emu/render/svg/chart.h"
#include "emu/systolic/array/product.h"
#include "emu/systolic/space/tiling.h"
#include "emu/systolic/space/unrolling.h"

typedef struct {
    Settings settings;
    LayerCost total;
} TypeCost;

typedef struct {
    const LayerList *list;
    LayerCost *costs, total;
    bool as_scalesim;
    uint64_t *checksums;          // or NULL
    int64_t compared_multipliers; // or 0, when `types` is not filled
    TypeCost types[UNROLLING_TYPES];
} LayersResult;

typedef struct {
    const LayerList *list;
    Tiling tiling;
    int64_t budget_bits, multipliers; // 0 when not asked for
    LayerCost total;                  // with those tiles
    TrafficCurve curve;               // for the picture alone
} TileResult;

void layers_as_text(Report *report, const Subject *subject, const LayersResult *result);
json_t *layers_as_json(const Subject *subject, const LayersResult *result);
void draw_layers(Report *report, const Subject *subject, const LayerList *list);

void tile_as_text(Report *report, const Subject *subject, const TileResult *result);
json_t *tile_as_json(const Subject *subject, const TileResult *result);
void draw_tile(Report *report, const Subject *subject, const TileResult *result);

// The array's inputs and sums, cycle by cycle.
void product_as_text(Report *report, const Settings *settings, const ProductTrace *trace);
json_t *product_as_json(Report *report, const Settings *settings, const ProductTrace *trace);

// What those share, in space_report.c.
// As in "Pox·Poy·Pof = 7·7·32".
const char *unrolling_phrase(Report *report, const Settings *settings);
const char *array_phrase(Report *report, const Settings *settings);
double gops(const LayerCost *cost, const Settings *settings);
void put_unrolling(json_t *object, const Settings *settings);
double busy_share(int64_t macs, int64_t cycles, int64_t multipliers);
// As in "2.5 M".
const char *abbreviated(Report *report, double value);
// Covers `low` to `high`, which are at least 1, with ticks at 1, 2 and 5 times the powers of ten.
Scale decade_scale(Report *report, const char *title, double low, double high);
