#include "emu/service/systolic/commands.h"

#include "emu/render/systolic/space_report.h"
#include "emu/service/output_files.h"

#include <inttypes.h>

static OPTION(BUDGET_BITS, "budget-bits", 0, "B",
              "Find the least DRAM traffic with this many bits of buffer");

// The search chooses the tiles, for the unrolled design, whatever the settings say of either.
static ExitStatus choose_unrolling(Invocation *call, const TileResult *result) {
    Settings *settings = &call->settings;
    bool had_tiles = settings->conv_pixel_buffer != AUTO || settings->conv_weight_buffer != AUTO ||
                     settings->conv_maps != MAPS_DRAM;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        had_tiles |= axis_tile(settings, axis) != AUTO;
        axis_set(settings, axis, axis_unroll(settings, axis), AUTO);
    }
    if (had_tiles)
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "the tile and buffer settings have no effect: conv tile chooses its own");
    settings->conv_dataflow = DATAFLOW_UNROLLED;
    settings->conv_maps = MAPS_DRAM;
    settings->conv_pixel_buffer = settings->conv_weight_buffer = AUTO;
    if (!result->multipliers)
        return EXIT_DONE;
    Meter meter = meter_begin(&call->host, "steps", SEARCH_STEPS);
    *settings = best_unrolling(result->list, settings, ALL_AXES, result->multipliers, &meter);
    return finish_metered(call, &meter);
}

static ExitStatus choose_tiles(Invocation *call, TileResult *result) {
    const Settings *settings = &call->settings;
    if (!result->budget_bits) {
        result->tiling = tiling_with_least_buffer(result->list, settings);
        return EXIT_DONE;
    }
    int64_t least_bits = smallest_budget(result->list, settings) * settings->conv_word_bits;
    if (result->budget_bits < least_bits)
        return usage_error(call,
                           "--budget-bits is %" PRId64 ", and the smallest tiles need %" PRId64,
                           result->budget_bits, least_bits);
    Meter meter = meter_begin(&call->host, "steps", SEARCH_STEPS);
    result->tiling = tiling_with_least_traffic(
        result->list, settings, result->budget_bits / settings->conv_word_bits, &meter);
    return finish_metered(call, &meter);
}

static ExitStatus count_cycles(Invocation *call, TileResult *result) {
    Settings tiled = call->settings;
    for (size_t i = 0; i < result->tiling.layers.count; i++) {
        // A tile that covers its layer may be smaller than the unrolling that was set.
        tiled.conv_toy = greater(result->tiling.layers.items[i].toy, tiled.conv_poy);
        tiled.conv_tof = greater(result->tiling.layers.items[i].tof, tiled.conv_pof);
        LayerCost cost = layer_cost(&result->list->layers.items[i].layer, &tiled);
        cost_add(&result->total, &cost);
    }
    return require_exact(call, &result->total);
}

static void free_result(TileResult *result) {
    tiling_free(&result->tiling);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(layer_list_free) LayerList list = {0};
    FREED_BY(free_result) TileResult result = {.list = &list};
    TRY(option_integer(call, OPTION_BUDGET_BITS, 1, LARGEST_COST, &result.budget_bits));
    TRY(option_integer(call, OPTION_MULTIPLIERS, 1, MOST_SEARCHED_MULTIPLIERS,
                       &result.multipliers));
    TRY(load_layers(call, &list));
    warn_of_depthwise_names(call, &list);
    TRY(choose_unrolling(call, &result));
    TRY(choose_tiles(call, &result));
    TRY(count_cycles(call, &result));
    if (option_value(call, OPTION_SVG)) {
        Meter meter = meter_begin(&call->host, "steps", CURVE_BUDGETS * SEARCH_STEPS);
        result.curve = traffic_curve(&list, &call->settings, &result.tiling, &meter);
        TRY(finish_metered(call, &meter));
        TRY(DRAW(call, OPTION_SVG, draw_tile, &call->subject, &result));
    }
    if (wants_data(call))
        give_data(call, tile_as_json(&call->subject, &result));
    if (wants_text(call))
        tile_as_text(&call->report, &call->subject, &result);
    return EXIT_DONE;
}

const Command conv_tile_command = {
    .name = "conv tile",
    .operand = "NETWORK|FILE.csv",
    .summary = "Find the tiles with the least buffer or DRAM traffic, and the best unrolling",
    .example = "chime conv tile vgg16 --set conv.pox=7 --set conv.poy=7 --set conv.pof=32",
    .options = OPTIONS(MACHINE_OPTIONS, OPTION_BUDGET_BITS, OPTION_MULTIPLIERS, OPTION_BATCH,
                       OPTION_SVG, OPTION_CSV, OPTION_LANGUAGE),
    .run = run,
    .tables = {"layers"},
};
