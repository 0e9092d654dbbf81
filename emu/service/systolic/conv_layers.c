#include "emu/service/systolic/commands.h"

#include "emu/render/systolic/space_report.h"
#include "emu/render/systolic/wavefront.h"
#include "emu/service/output_files.h"
#include "emu/systolic/space/checksum.h"

static OPTION(SCALESIM, "scalesim", 0, NULL, "Count as SCALE-Sim 3 does");
static OPTION(VALUES, "values", 0, NULL, "Compute each layer on seeded data, and print a checksum");
static OPTION(COMPARE, "compare", 0, NULL, "Compare the unrolling types A to D");
static OPTION(WAVEFRONT, "wavefront", 0, "FILE",
              "Draw the first layer's wavefront through the array, into FILE");

static ExitStatus check_flags(Invocation *call) {
    const Settings *settings = &call->settings;
    bool unrolled = settings->conv_dataflow == DATAFLOW_UNROLLED;
    bool as_scalesim = option_value(call, OPTION_SCALESIM);
    bool compares = option_value(call, OPTION_COMPARE);
    if (as_scalesim && (unrolled || compares))
        return usage_error(call, "--scalesim is for the dataflows os, ws and is, and not for %s",
                           unrolled ? "unrolled" : "--compare");
    bool overlaps = settings->conv_folds == FOLDS_OVERLAPPED;
    if (as_scalesim && overlaps)
        return usage_error(call, "--scalesim needs conv.folds=serial, as SCALE-Sim's folds are");
    if (unrolled && (overlaps || settings->conv_fetch == FETCH_TILE))
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "conv.folds and conv.fetch have no effect on the unrolled design");
    warn_of_idle_drain(call);
    if (option_value(call, OPTION_MULTIPLIERS) && !compares)
        return usage_error(call, "--multipliers needs --compare here; or use `chime conv tile`");
    if (as_scalesim && option_value(call, OPTION_VALUES))
        diagnose_warning(
            &call->diagnostics, IN_REQUEST,
            "the checksums are of the true outputs, which --scalesim may count as larger");
    bool has_nest = false;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        has_nest |= axis_unroll(settings, axis) > 1 || axis_tile(settings, axis) != AUTO;
    if (has_nest && !unrolled)
        diagnose_warning(&call->diagnostics, IN_REQUEST,
                         "unrolling and tiling have no effect without conv.dataflow=unrolled");
    return EXIT_DONE;
}

// To SCALE-Sim, DP in a name means that each channel is a layer of its own, with all the filters.
// `runs` gets the number of those layers.
static ExitStatus read_depthwise_name(Invocation *call, NamedLayer *entry, int64_t *runs) {
    Layer *layer = &entry->layer;
    if (!is_named_depthwise(entry))
        return EXIT_DONE;
    *runs = layer->groups = layer->nif;
    layer->nof *= layer->nif;
    return check_layer_again(call, entry, "--scalesim");
}

static ExitStatus count_layers(Invocation *call, LayerList *list, LayersResult *result) {
    size_t count = list->layers.count;
    result->as_scalesim = option_value(call, OPTION_SCALESIM);
    if (!result->as_scalesim)
        warn_of_depthwise_names(call, list);
    result->costs = arena_allocate(&call->report.arena, count * sizeof *result->costs);
    for (size_t i = 0; i < count; i++) {
        int64_t runs = 1;
        if (result->as_scalesim)
            TRY(read_depthwise_name(call, &list->layers.items[i], &runs));
        const Layer *layer = &list->layers.items[i].layer;
        result->costs[i] = result->as_scalesim
                               ? layer_cost_as_scalesim(layer, &call->settings, runs)
                               : layer_cost(layer, &call->settings);
        cost_add(&result->total, &result->costs[i]);
    }
    return require_exact(call, &result->total);
}

static ExitStatus compare_types(Invocation *call, LayersResult *result) {
    int64_t *multipliers = &result->compared_multipliers;
    *multipliers = lesser(conv_multipliers(&call->settings), MOST_SEARCHED_MULTIPLIERS);
    TRY(option_integer(call, OPTION_MULTIPLIERS, 1, MOST_SEARCHED_MULTIPLIERS, multipliers));
    Meter meter = meter_begin(&call->host, "steps", UNROLLING_TYPES * SEARCH_STEPS);
    for (size_t i = 0; i < UNROLLING_TYPES; i++)
        result->types[i].settings = best_unrolling(result->list, &call->settings,
                                                   unrolling_types[i].axes, *multipliers, &meter);
    TRY(finish_metered(call, &meter));
    for (TypeCost *type = result->types; type < result->types + UNROLLING_TYPES; type++) {
        array_each (entry, &result->list->layers) {
            LayerCost cost = layer_cost(&entry->layer, &type->settings);
            cost_add(&type->total, &cost);
        }
        TRY(require_exact(call, &type->total));
    }
    return EXIT_DONE;
}

static ExitStatus compute_values(Invocation *call, LayersResult *result) {
    const LayerList *list = result->list;
    array_each (entry, &list->layers)
        if (!entry->layer.pools && !layer_can_be_summed(&entry->layer)) {
            diagnose_error(&call->diagnostics, (Place){call->operand, entry->line},
                           "--values takes layers of at most 2^27 values and 2^38 multiply-adds");
            return EXIT_INPUT;
        }
    result->checksums =
        arena_allocate(&call->report.arena, list->layers.count * sizeof *result->checksums);
    Meter meter =
        meter_begin(&call->host, "million multiply-adds", 1e-6 * (double)result->total.macs);
    for (size_t i = 0; i < list->layers.count && !meter_is_stopped(&meter); i++)
        if (!list->layers.items[i].layer.pools)
            result->checksums[i] =
                layer_checksum(&list->layers.items[i].layer, &call->settings, &meter);
    return finish_metered(call, &meter);
}

static ExitStatus run(Invocation *call) {
    FREED_BY(layer_list_free) LayerList list = {0};
    LayersResult result = {.list = &list};
    TRY(load_layers(call, &list));
    TRY(check_flags(call));
    TRY(count_layers(call, &list, &result));
    if (option_value(call, OPTION_COMPARE))
        TRY(compare_types(call, &result));
    if (option_value(call, OPTION_VALUES))
        TRY(compute_values(call, &result));
    TRY(DRAW(call, OPTION_SVG, draw_layers, &call->subject, &list));
    TRY(DRAW(call, OPTION_WAVEFRONT, draw_wavefront, first_array_layer(&list), &call->settings));
    if (wants_data(call))
        give_data(call, layers_as_json(&call->subject, &result));
    if (wants_text(call))
        layers_as_text(&call->report, &call->subject, &result);
    return EXIT_DONE;
}

const Command conv_layers_command = {
    .name = "conv layers",
    .operand = "NETWORK|FILE.csv",
    .summary = "Count each convolution layer's cycles, reuse and traffic on the 2-D array",
    .example = "chime conv layers alexnet --set conv.dataflow=os --set conv.rows=32",
    .options =
        OPTIONS(MACHINE_OPTIONS, OPTION_SCALESIM, OPTION_VALUES, OPTION_COMPARE, OPTION_WAVEFRONT,
                OPTION_MULTIPLIERS, OPTION_BATCH, OPTION_SVG, OPTION_CSV, OPTION_LANGUAGE),
    .run = run,
    .tables = {"layers"},
};
