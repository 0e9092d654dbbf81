#include "emu/render/systolic/space_report.h"
#include "emu/render/table.h"

static int64_t buffer_bits(const Tiling *tiling, const Settings *settings) {
    return (tiling->pixel_words + tiling->weight_words) * settings->conv_word_bits;
}

static double utilization(const TileResult *result, const Settings *settings) {
    return busy_share(result->total.macs, result->total.cycles, conv_multipliers(settings));
}

static void layer_table(Report *report, const TileResult *result) {
    Table table = {report, "lrrrrr"};
    table_row(&table, phrase(report, MESSAGE_ARRAY_LAYER), "Toy", "Tof",
              phrase(report, MESSAGE_ARRAY_PIXEL_WORDS), phrase(report, MESSAGE_ARRAY_WEIGHT_WORDS),
              phrase(report, MESSAGE_ARRAY_DRAM_WORDS));
    for (size_t i = 0; i < result->tiling.layers.count; i++) {
        const LayerTiling *layer = &result->tiling.layers.items[i];
        table_row(&table, result->list->layers.items[i].name,
                  layer->toy ? whole(report, layer->toy) : "-",
                  layer->tof ? whole(report, layer->tof) : "-", whole(report, layer->pixel_words),
                  whole(report, layer->weight_words), whole(report, layer->dram_words));
    }
    table_finish(&table);
}

static Message goal_of(const TileResult *result) {
    if (result->budget_bits)
        return MESSAGE_ARRAY_LEAST_TRAFFIC_WITH;
    array_each (entry, &result->list->layers)
        if (layer_images(&entry->layer) > 1)
            return MESSAGE_ARRAY_LEAST_BUFFER_AN_IMAGE;
    return MESSAGE_ARRAY_LEAST_BUFFER;
}

void tile_as_text(Report *report, const Subject *subject, const TileResult *result) {
    const Settings *settings = subject->settings;
    const Tiling *tiling = &result->tiling;
    say(report, MESSAGE_ARRAY_NAMED, subject->program,
        phrase(report, goal_of(result), whole(report, result->budget_bits)));
    report_line(report, "");
    layer_table(report, result);
    report_line(report, "");
    Table table = {report, "ll"};
    const char *unrolling = unrolling_phrase(report, settings);
    table_row(&table, phrase(report, MESSAGE_ARRAY_UNROLLING_ROW),
              result->multipliers ? phrase(report, MESSAGE_ARRAY_FASTEST, unrolling,
                                           whole(report, result->multipliers))
                                  : unrolling);
    table_row(&table, phrase(report, MESSAGE_ARRAY_BUFFERS),
              phrase(report, MESSAGE_ARRAY_BUFFER_SUM, whole(report, tiling->pixel_words),
                     whole(report, tiling->weight_words),
                     whole(report, buffer_bits(tiling, settings))));
    table_row(&table, "DRAM",
              phrase(report, MESSAGE_ARRAY_N_WORDS, whole(report, tiling->dram_words)));
    table_row(&table, phrase(report, MESSAGE_CYCLES),
              phrase(report, MESSAGE_ARRAY_TILED_CYCLES, whole(report, result->total.cycles),
                     as_percent(report, utilization(result, settings))));
    table_row(
        &table, phrase(report, MESSAGE_ARRAY_RATE),
        phrase(report, MESSAGE_ARRAY_TILED_RATE, rounded(report, gops(&result->total, settings)),
               whole(report, result->total.total_cycles), whole(report, settings->conv_bandwidth),
               rounded(report, settings->clock_mhz)));
    table_finish(&table);
}

// A pooling layer has no tiles.
static json_t *tile_value(int64_t size) {
    return size ? json_integer(size) : json_null();
}

json_t *tile_as_json(const Subject *subject, const TileResult *result) {
    const Tiling *tiling = &result->tiling;
    json_t *json = result_object();
    put_integer(json, "pixel_words", tiling->pixel_words);
    put_integer(json, "weight_words", tiling->weight_words);
    put_integer(json, "buffer_bits", buffer_bits(tiling, subject->settings));
    put_integer(json, "dram_words", tiling->dram_words);
    put_integer(json, "cycles", result->total.cycles);
    put_integer(json, "total_cycles", result->total.total_cycles);
    put(json, "gops", number_value(gops(&result->total, subject->settings)));
    put(json, "utilization", number_value(utilization(result, subject->settings)));
    put_integer(json, "multipliers", conv_multipliers(subject->settings));
    put_unrolling(json, subject->settings);
    json_t *layers = put_array(json, "layers");
    for (size_t i = 0; i < tiling->layers.count; i++) {
        const LayerTiling *choice = &tiling->layers.items[i];
        json_t *layer = push_object(layers);
        put(layer, "name", text_value(result->list->layers.items[i].name));
        put(layer, "toy", tile_value(choice->toy));
        put(layer, "tof", tile_value(choice->tof));
        put_integer(layer, "pixel_words", choice->pixel_words);
        put_integer(layer, "weight_words", choice->weight_words);
        put_integer(layer, "dram_words", choice->dram_words);
    }
    return json;
}
