#include "emu/systolic/array/bench.h"

#include "isa/support/allocate.h"

#include <stdlib.h>

static int64_t output_map(const Bench *bench, int64_t map) {
    return bench->group * group_outputs(bench->layer) + map;
}

double bench_read_pixel(Bench *bench, int64_t map, int64_t y, int64_t x) {
    bench->counts.pixel_reads++;
    if (!bench->tensors.input)
        return 0;
    return padded_pixel(bench->layer, bench->tensors.input,
                        bench->group * group_inputs(bench->layer) + map, y, x);
}

double bench_read_weight(Bench *bench, int64_t map, int64_t tap) {
    bench->counts.weight_reads++;
    if (!bench->tensors.weights)
        return 0;
    return tensor_element(bench->layer, bench->tensors.weights,
                          output_map(bench, map) * layer_taps(bench->layer) + tap);
}

Sum bench_read_sum(const Bench *bench, int64_t map, int64_t pixel) {
    if (!bench->sums)
        return (Sum){0};
    return bench->sums[output_map(bench, map) * map_pixels(bench->layer) + pixel];
}

void bench_write_sum(Bench *bench, int64_t map, int64_t pixel, Sum sum) {
    bench->counts.output_writes++;
    if (bench->sums)
        bench->sums[output_map(bench, map) * map_pixels(bench->layer) + pixel] = sum;
}

void bench_end_cycle(Bench *bench, ArrayView view) {
    view.cycle = ++bench->counts.cycles;
    if (bench->watcher.see && !bench->watcher.see(bench->watcher.context, &view))
        bench->stopped = true;
}

ArrayCounts array_run(const Layer *layer, const Settings *settings, Tensors tensors,
                      ArrayWatcher watcher) {
    int64_t outputs = layer_outputs(layer);
    Bench bench = {layer, settings, tensors, watcher};
    if (tensors.output)
        bench.sums = allocate((size_t)outputs, sizeof(Sum));
    for (; bench.group < layer->groups && !bench.stopped; bench.group++)
        if (settings->conv_dataflow == DATAFLOW_UNROLLED)
            run_unrolled_design(&bench);
        else
            run_systolic_grid(&bench);
    for (int64_t i = 0; bench.sums && i < outputs; i++)
        store_output(layer, tensors, i / map_pixels(layer), i, bench.sums[i]);
    free(bench.sums);
    return bench.counts;
}
