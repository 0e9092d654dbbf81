#include "emu/render/systolic/space_report.h"
#include "emu/render/table.h"

#include <inttypes.h>

#define CHECKSUM_FORMAT "%016" PRIx64

static double microseconds(const LayerCost *cost, const Settings *settings) {
    return (double)cost->total_cycles / settings->clock_mhz;
}

static double peak_gops(const Settings *settings) {
    return gops(&(LayerCost){.macs = conv_multipliers(settings), .total_cycles = 1}, settings);
}

static double reuse(const LayerCost *cost, int64_t reads) {
    return (double)cost->macs / (double)reads;
}

// A pooling layer has none.
static json_t *reuse_value(const LayerCost *cost, int64_t reads) {
    return cost->macs ? number_value(reuse(cost, reads)) : json_null();
}

// The row after the last layer is the total.
static const LayerCost *begin_row(Table *table, const LayersResult *result, size_t row) {
    bool is_total = row == result->list->layers.count;
    const char *name = is_total ? phrase(table->report, MESSAGE_ARRAY_TOTAL)
                                : result->list->layers.items[row].name;
    table_cell(table, name);
    return is_total ? &result->total : &result->costs[row];
}

static size_t row_count(const LayersResult *result) {
    return result->list->layers.count + (result->list->layers.count > 1);
}

static void finish_under(Table *table, const char *title) {
    report_line(table->report, "");
    report_line(table->report, title);
    table_finish(table);
}

static void time_table(Report *report, const Settings *settings, const LayersResult *result) {
    Table table = {report, "lrrrrrrrr"};
    table_phrases(&table, MESSAGE_ARRAY_LAYER, MESSAGE_ARRAY_MACS, MESSAGE_ARRAY_COMPUTE,
                  MESSAGE_ARRAY_FILL_DRAIN, MESSAGE_ARRAY_CYCLES, MESSAGE_ARRAY_UTILIZATION,
                  MESSAGE_ARRAY_MEMORY_WAIT, MESSAGE_ARRAY_TOTAL_CYCLES);
    table_cell(&table, "GOPS");
    for (size_t i = 0; i < row_count(result); i++) {
        const LayerCost *cost = begin_row(&table, result, i);
        table_row(
            &table, whole(report, cost->macs), whole(report, cost->compute),
            whole(report, cost->fill_drain), whole(report, cost->cycles),
            as_percent(report, busy_share(cost->macs, cost->cycles, conv_multipliers(settings))),
            whole(report, cost->memory_wait), whole(report, cost->total_cycles),
            formatted(report, "%.2f", gops(cost, settings)));
    }
    finish_under(&table, phrase(report, MESSAGE_ARRAY_TIME));
    say(report, MESSAGE_ARRAY_DURATION, rounded(report, microseconds(&result->total, settings)),
        rounded(report, peak_gops(settings)));
}

static void traffic_table(Report *report, const LayersResult *result) {
    Table table = {report, "lrrrrrr"};
    table_phrases(&table, MESSAGE_ARRAY_LAYER, MESSAGE_ARRAY_PIXEL_READS,
                  MESSAGE_ARRAY_WEIGHT_READS, MESSAGE_ARRAY_OUTPUT_WRITES,
                  MESSAGE_ARRAY_DRAM_PIXELS, MESSAGE_ARRAY_DRAM_WEIGHTS,
                  MESSAGE_ARRAY_DRAM_OUTPUTS);
    for (size_t i = 0; i < row_count(result); i++) {
        const LayerCost *cost = begin_row(&table, result, i);
        table_row(&table, whole(report, cost->pixel_reads), whole(report, cost->weight_reads),
                  whole(report, cost->output_writes), whole(report, cost->dram_pixels),
                  whole(report, cost->dram_weights), whole(report, cost->dram_outputs));
    }
    finish_under(&table, phrase(report, MESSAGE_ARRAY_TRAFFIC));
}

static void reuse_table(Report *report, const LayersResult *result) {
    Table table = {report, "lrrrrrrr"};
    table_phrases(&table, MESSAGE_ARRAY_LAYER, MESSAGE_ARRAY_PIXEL_REUSE,
                  MESSAGE_ARRAY_WEIGHT_REUSE, MESSAGE_ARRAY_PIXEL_STAY, MESSAGE_ARRAY_WEIGHT_STAY,
                  MESSAGE_ARRAY_PARTIAL_SUMS, MESSAGE_ARRAY_PIXEL_WORDS,
                  MESSAGE_ARRAY_WEIGHT_WORDS);
    for (size_t i = 0; i < result->list->layers.count; i++) {
        if (result->list->layers.items[i].layer.pools)
            continue;
        const LayerCost *cost = begin_row(&table, result, i);
        table_row(&table, formatted(report, "%.2f", reuse(cost, cost->pixel_reads)),
                  formatted(report, "%.2f", reuse(cost, cost->weight_reads)),
                  whole(report, cost->pixel_stay), whole(report, cost->weight_stay),
                  whole(report, cost->stored_partial_sums), whole(report, cost->pixel_words),
                  whole(report, cost->weight_words));
    }
    finish_under(&table, phrase(report, MESSAGE_ARRAY_REUSE));
}

static void checksum_table(Report *report, const LayersResult *result) {
    Table table = {report, "ll"};
    for (size_t i = 0; i < result->list->layers.count; i++) {
        if (result->list->layers.items[i].layer.pools)
            continue;
        begin_row(&table, result, i);
        table_cell(&table, formatted(report, CHECKSUM_FORMAT, result->checksums[i]));
    }
    finish_under(&table, phrase(report, MESSAGE_ARRAY_CHECKSUMS));
}

static void types_table(Report *report, const LayersResult *result) {
    Table table = {report, "lllrrrrr"};
    table_phrases(&table, MESSAGE_ARRAY_TYPE, MESSAGE_ARRAY_LOOPS, MESSAGE_ARRAY_UNROLLING,
                  MESSAGE_ARRAY_CYCLES, MESSAGE_ARRAY_UTILIZATION, MESSAGE_ARRAY_PIXEL_READS,
                  MESSAGE_ARRAY_WEIGHT_READS, MESSAGE_ARRAY_PARTIAL_SUMS);
    for (size_t i = 0; i < UNROLLING_TYPES; i++) {
        const LayerCost *cost = &result->types[i].total;
        table_row(
            &table, unrolling_types[i].name, unrolling_types[i].loops,
            unrolling_phrase(report, &result->types[i].settings), whole(report, cost->cycles),
            as_percent(report, busy_share(cost->macs, cost->cycles, result->compared_multipliers)),
            whole(report, cost->pixel_reads), whole(report, cost->weight_reads),
            whole(report, cost->stored_partial_sums));
    }
    finish_under(&table, count_phrase(report, result->compared_multipliers,
                                      MESSAGE_ARRAY_FASTEST_WITH_ONE, MESSAGE_ARRAY_FASTEST_WITH));
    say(report, MESSAGE_ARRAY_LOOP_LEFT_ALONE);
}

void layers_as_text(Report *report, const Subject *subject, const LayersResult *result) {
    const Settings *settings = subject->settings;
    const char *array = result->compared_multipliers
                            ? phrase(report, MESSAGE_ARRAY_UNROLLED_DESIGNS)
                            : array_phrase(report, settings);
    say(report, MESSAGE_ARRAY_LAYERS_TITLE, subject->program, array,
        whole(report, settings->conv_bandwidth), rounded(report, settings->clock_mhz));
    if (result->as_scalesim)
        say(report, MESSAGE_ARRAY_AS_SCALESIM);
    if (result->compared_multipliers) {
        types_table(report, result);
    } else {
        time_table(report, settings, result);
        traffic_table(report, result);
        reuse_table(report, result);
    }
    if (result->checksums)
        checksum_table(report, result);
}

static void put_cost(json_t *json, const LayerCost *cost, const Settings *settings,
                     int64_t multipliers) {
    put_integer(json, "cycles", cost->cycles);
    put_integer(json, "total_cycles", cost->total_cycles);
    put_integer(json, "macs", cost->macs);
    put_integer(json, "compute_cycles", cost->compute);
    put_integer(json, "fill_drain_cycles", cost->fill_drain);
    put_integer(json, "memory_wait_cycles", cost->memory_wait);
    put(json, "utilization", number_value(busy_share(cost->macs, cost->cycles, multipliers)));
    put(json, "gops", number_value(gops(cost, settings)));
    put(json, "microseconds", number_value(microseconds(cost, settings)));
    put_integer(json, "pixel_reads", cost->pixel_reads);
    put_integer(json, "weight_reads", cost->weight_reads);
    put_integer(json, "output_writes", cost->output_writes);
    put_integer(json, "partial_sum_accesses", cost->partial_sum_accesses);
    put(json, "pixel_reuse", reuse_value(cost, cost->pixel_reads));
    put(json, "weight_reuse", reuse_value(cost, cost->weight_reads));
    put_integer(json, "pixel_temporal_reuse", cost->pixel_stay);
    put_integer(json, "weight_temporal_reuse", cost->weight_stay);
    put_integer(json, "stored_partial_sums", cost->stored_partial_sums);
    put_integer(json, "pixel_words", cost->pixel_words);
    put_integer(json, "weight_words", cost->weight_words);
    put_integer(json, "dram_words", cost->dram_words);
    put_integer(json, "dram_pixels", cost->dram_pixels);
    put_integer(json, "dram_weights", cost->dram_weights);
    put_integer(json, "dram_outputs", cost->dram_outputs);
}

static void put_types(json_t *json, const LayersResult *result) {
    json_t *types = put_array(json, "types");
    for (size_t i = 0; i < UNROLLING_TYPES; i++) {
        const TypeCost *type = &result->types[i];
        json_t *entry = push_object(types);
        put(entry, "type", json_string(unrolling_types[i].name));
        put_unrolling(entry, &type->settings);
        put_cost(entry, &type->total, &type->settings, result->compared_multipliers);
    }
}

json_t *layers_as_json(const Subject *subject, const LayersResult *result) {
    const Settings *settings = subject->settings;
    json_t *json = result_object();
    put_integer(json, "multipliers", conv_multipliers(settings));
    put(json, "peak_gops", number_value(peak_gops(settings)));
    put_cost(json, &result->total, settings, conv_multipliers(settings));
    json_t *layers = put_array(json, "layers");
    for (size_t i = 0; i < result->list->layers.count; i++) {
        json_t *layer = push_object(layers);
        put(layer, "name", text_value(result->list->layers.items[i].name));
        put_cost(layer, &result->costs[i], settings, conv_multipliers(settings));
        if (result->checksums && !result->list->layers.items[i].layer.pools)
            put(layer, "checksum", json_sprintf(CHECKSUM_FORMAT, result->checksums[i]));
    }
    if (result->compared_multipliers)
        put_types(json, result);
    return json;
}
