#include "emu/analysis/explain/pipelining.h"

static uint64_t stages_of(const Settings *settings, UnitClass unit_class) {
    int64_t latency = latency_of_class(settings, unit_class) + settings->transfer;
    return latency ? (uint64_t)latency : 1;
}

Pipelining find_pipelining(const Image *image, const Settings *settings, const Trace *trace,
                           int64_t cycles) {
    Pipelining found = {0};
    // A pipeline with several functions or widths has as many stages as the most that it used.
    uint64_t lengths[UNIT_COUNT][LIMIT_PIPELINES] = {{0}};
    array_each (event, &trace->events) {
        const Schedule *schedule = &event->schedule;
        UnitClass unit_class = image_describe(image, event->instruction).unit_class;
        if (schedule->kind != SCHEDULED_VECTOR || unit_class >= VECTOR_CLASS_COUNT)
            continue;
        uint64_t stages = stages_of(settings, unit_class);
        found.results += event->length;
        found.unpipelined += event->length * stages;
        stages *= (uint64_t)later(settings->lanes * LANE_BITS / schedule->element_bits, 1);
        uint64_t *length = &lengths[schedule->unit][schedule->pipeline];
        if (stages > *length) {
            found.stages += stages - *length;
            *length = stages;
        }
    }
    if (!found.results || !cycles)
        return (Pipelining){0};
    found.throughput = (double)found.results / (double)cycles;
    found.speedup = (double)found.unpipelined / (double)cycles;
    found.efficiency = found.speedup / (double)found.stages;
    return found;
}
