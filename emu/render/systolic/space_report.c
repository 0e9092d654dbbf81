#include "emu/render/systolic/space_report.h"

#include <inttypes.h>
#include <math.h>

const char *unrolling_phrase(Report *report, const Settings *settings) {
    Buffer names = {0};
    Buffer factors = {0};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axis_unroll(settings, axis) > 1) {
            const char *dot = names.length ? "·" : "";
            buffer_printf(&names, "%sP%s", dot, axis_name(axis));
            buffer_printf(&factors, "%s%" PRId64, dot, axis_unroll(settings, axis));
        }
    if (!names.length)
        return phrase(report, MESSAGE_ARRAY_NO_UNROLLING);
    buffer_printf(&names, " = %s", report_keep(report, &factors));
    return report_keep(report, &names);
}

const char *array_phrase(Report *report, const Settings *settings) {
    if (settings->conv_dataflow == DATAFLOW_UNROLLED)
        return phrase(report, MESSAGE_ARRAY_UNROLLED, unrolling_phrase(report, settings));
    const char *array =
        phrase(report, (Message)(MESSAGE_ARRAY_OS_ARRAY + settings->conv_dataflow),
               whole(report, settings->conv_rows), whole(report, settings->conv_cols));
    if (settings->conv_folds == FOLDS_OVERLAPPED)
        array = phrase(report, MESSAGE_ARRAY_OVERLAPPED, array);
    if (settings->conv_dataflow == DATAFLOW_OS && !settings->conv_drain)
        array = phrase(report, MESSAGE_ARRAY_UNDRAINED, array);
    return settings->conv_fetch == FETCH_TILE ? phrase(report, MESSAGE_ARRAY_WHOLE_TILES, array)
                                              : array;
}

double gops(const LayerCost *cost, const Settings *settings) {
    return 2 * (double)cost->macs * settings->clock_mhz / 1000 /
           fmax(1, (double)cost->total_cycles);
}

void put_unrolling(json_t *object, const Settings *settings) {
    json_t *unrolling = put_object(object, "unrolling");
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const char key[] = {'p', axis_name(axis)[0], axis_name(axis)[1], '\0'};
        put_integer(unrolling, key, axis_unroll(settings, axis));
    }
}

// SCALE-Sim's count, being one short, can be 0 or less than the work takes.
double busy_share(int64_t macs, int64_t cycles, int64_t multipliers) {
    return (double)macs / fmax((double)cycles * (double)multipliers, (double)macs);
}

const char *abbreviated(Report *report, double value) {
    static const char *const prefixes[] = {"", " k", " M", " G", " T", " P", " E"};
    size_t prefix = 0;
    while (value >= 1000 && prefix + 1 < COUNT_OF(prefixes)) {
        value /= 1000;
        prefix++;
    }
    return formatted(report, "%g%s", value, prefixes[prefix]);
}

Scale decade_scale(Report *report, const char *title, double low, double high) {
    static const double digits[] = {1, 2, 5};
    size_t per_decade = high / low > 1e4 ? 1 : COUNT_OF(digits);
    Scale scale = {.title = title, .logarithmic = true};
    double power = 1;
    for (size_t step = 0; scale.tick_count < 2 || scale.high < high; step++) {
        power *= step && step % per_decade == 0 ? 10 : 1;
        scale.high = power * digits[step % per_decade];
        if (scale.high <= low) {
            scale.low = scale.high;
            scale.tick_count = 0;
        }
        if (scale.tick_count < MOST_TICKS)
            scale.ticks[scale.tick_count++] = (Tick){scale.high, abbreviated(report, scale.high)};
    }
    return scale;
}
