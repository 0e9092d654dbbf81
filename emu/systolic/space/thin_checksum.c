// Checksums of layers whose time goes into making their data, and not into multiplying it. Values
// are made as they are needed, into buffers that stay in the cache.
#include "emu/systolic/array/operands.h"
#include "emu/systolic/space/checksum.h"
#include "emu/systolic/space/seeds.h"

#include <string.h>

static int32_t dot_product(const int16_t *a, const int16_t *b, int64_t count) {
    int32_t sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static int32_t activated(const Layer *layer, int32_t sum) {
    return layer->relu && sum < 0 ? 0 : sum;
}

// Fills `taps` as [pixel][tap].
static void gather_taps(const Layer *layer, const int16_t *input, int64_t group, int16_t *taps) {
    for (int64_t pixel = 0; pixel < layer_pixels(layer); pixel++) {
        KernelPlace at = kernel_place(layer, pixel);
        int64_t first = at.first_map + group * group_inputs(layer);
        for (int64_t map = first, end = first + group_inputs(layer); map < end; map++)
            for (int64_t y = at.y; y < at.y + layer->nky; y++)
                for (int64_t x = at.x; x < at.x + layer->nkx; x++)
                    *taps++ =
                        (int16_t)(is_padding(layer, y, x) ? 0
                                                          : input[input_index(layer, map, y, x)]);
    }
}

uint64_t checksum_by_filters(const Layer *layer, Meter *meter) {
    FREED_BY(arena_free) Arena arena = {0};
    int64_t taps = layer_taps(layer), pixels = layer_pixels(layer), outputs = layer_outputs(layer);
    int16_t *input = arena_allocate(&arena, (size_t)layer_inputs(layer) * sizeof *input);
    int16_t *gathered = arena_allocate(&arena, (size_t)(pixels * taps) * sizeof *gathered);
    int16_t *filter = arena_allocate(&arena, (size_t)taps * sizeof *filter);
    int32_t *output = arena_allocate(&arena, (size_t)outputs * sizeof *output);
    Seeds inputs = seeds_of(SEEDED_INPUTS);
    Seeds weights = seeds_of(SEEDED_WEIGHTS);
    Seeds biases = seeds_of(SEEDED_BIASES);
    seeds_take(&inputs, input, layer_inputs(layer));
    for (int64_t map = 0; map < layer->nof && meter_advance(meter, 1e-6 * (double)(pixels * taps));
         map++) {
        if (map % group_outputs(layer) == 0)
            gather_taps(layer, input, map / group_outputs(layer), gathered);
        seeds_take(&weights, filter, taps);
        int bias = seeds_next(&biases);
        for (int64_t pixel = 0; pixel < pixels; pixel++)
            output[output_index(layer, map, pixel)] =
                bias + dot_product(gathered + pixel * taps, filter, taps);
    }
    uint64_t checksum = EMPTY_CHECKSUM;
    for (int64_t i = 0; i < outputs; i++)
        checksum = checksum_with(checksum, activated(layer, output[i]));
    return checksum;
}

// Each padded map is dealt out into phases, one for each remainder of y and x by their strides. The
// pixels that a tap meets then lie side by side in one phase, whatever the stride.
typedef struct {
    const Layer *layer;
    Slide down, across;
    int64_t phases_down, phases_across; // those that some tap meets
    int64_t pitch, phase_size;
    int64_t span; // from the first output to the last, at that pitch
    int16_t *maps, *row;
    int16_t *partial;
    int32_t *sums;
    Meter *meter;
} Planes;

static int16_t *pixel_in(const Planes *planes, int64_t map, int64_t y, int64_t x) {
    int64_t phase = (map * planes->phases_down + y % planes->down.stride) * planes->phases_across +
                    x % planes->across.stride;
    return planes->maps + phase * planes->phase_size + y / planes->down.stride * planes->pitch +
           x / planes->across.stride;
}

ALWAYS_INLINE void take_every(int64_t step, const int16_t *restrict from, int16_t *restrict to,
                              int64_t count) {
    for (int64_t i = 0; i < count; i++)
        to[i] = from[i * step];
}

// `out` is the row's place in its first phase.
static void deal_row(const Planes *planes, int16_t *out) {
    for (int64_t phase = 0; phase < planes->phases_across; phase++, out += planes->phase_size)
        if (planes->across.stride == 2) // the usual one, which as a constant lets vectors be used
            take_every(2, planes->row + phase, out, planes->pitch);
        else
            take_every(planes->across.stride, planes->row + phase, out, planes->pitch);
}

static void seed_map(const Planes *planes, int64_t map, Seeds *inputs) {
    const Layer *layer = planes->layer;
    int16_t *first = pixel_in(planes, map, 0, 0);
    int64_t phase = planes->down.before % planes->down.stride;
    int64_t line = planes->down.before / planes->down.stride;
    for (int64_t y = 0; y < layer->niy; y++) {
        bool is_met = phase < planes->phases_down;
        int16_t *out = is_met ? first + phase * planes->phases_across * planes->phase_size +
                                    line * planes->pitch
                              : NULL;
        bool in_place = is_met && planes->across.stride == 1;
        seeds_take(inputs, (in_place ? out : planes->row) + planes->across.before, layer->nix);
        if (is_met && !in_place)
            deal_row(planes, out);
        phase = phase + 1 < planes->down.stride ? phase + 1 : 0;
        line += phase == 0;
    }
}

static void add_products(int16_t *restrict sums, const int16_t *restrict pixels, int16_t weight,
                         int64_t count) {
    for (int64_t i = 0; i < count; i++)
        sums[i] = (int16_t)(sums[i] + pixels[i] * weight);
}

static void carry_partial_sums(const Planes *planes) {
    for (int64_t i = 0, span = planes->span; i < span; i++)
        planes->sums[i] += planes->partial[i];
    memset(planes->partial, 0, (size_t)planes->span * sizeof *planes->partial);
}

// `offsets` has the place of each tap's pixel for the first output.
static bool sum_filter(const Planes *planes, const int32_t *offsets, Seeds *weights) {
    enum { SHORT_TAPS = INT16_MAX / 64 };
    double outputs = (double)(planes->down.outputs * planes->across.outputs);
    memset(planes->sums, 0, (size_t)planes->span * sizeof *planes->sums);
    for (int64_t left = layer_taps(planes->layer); left > 0; left -= SHORT_TAPS) {
        int64_t taps = lesser(left, SHORT_TAPS);
        for (int64_t i = 0; i < taps; i++)
            add_products(planes->partial, planes->maps + *offsets++, seeds_next(weights),
                         planes->span);
        carry_partial_sums(planes);
        if (!meter_advance(planes->meter, 1e-6 * outputs * (double)taps))
            return false;
    }
    return true;
}

static uint64_t with_map(const Planes *planes, uint64_t checksum, int bias) {
    for (int64_t y = 0; y < planes->down.outputs; y++)
        for (int64_t x = 0; x < planes->across.outputs; x++)
            checksum = checksum_with(
                checksum, activated(planes->layer, planes->sums[y * planes->pitch + x] + bias));
    return checksum;
}

static uint64_t checksum_of_planes(const Planes *planes, const int32_t *offsets) {
    const Layer *layer = planes->layer;
    uint64_t checksum = EMPTY_CHECKSUM;
    Seeds inputs = seeds_of(SEEDED_INPUTS);
    for (int64_t image = 0; image < layer_images(layer); image++) {
        Seeds weights = seeds_of(SEEDED_WEIGHTS);
        Seeds biases = seeds_of(SEEDED_BIASES);
        for (int64_t filter = 0; filter < layer->nof; filter++) {
            bool opens_group = filter % group_outputs(layer) == 0;
            for (int64_t map = 0; opens_group && map < group_inputs(layer); map++)
                seed_map(planes, map, &inputs);
            if (!sum_filter(planes, offsets, &weights))
                return 0;
            checksum = with_map(planes, checksum, seeds_next(&biases));
        }
    }
    return checksum;
}

uint64_t checksum_by_planes(const Layer *layer, Meter *meter) {
    FREED_BY(arena_free) Arena arena = {0};
    Planes planes = {layer, layer_down(layer), layer_across(layer), .meter = meter};
    planes.phases_down = lesser(planes.down.stride, layer->nky);
    planes.phases_across = lesser(planes.across.stride, layer->nkx);
    planes.pitch = (planes.across.padded - 1) / planes.across.stride + 1;
    planes.phase_size = ((planes.down.padded - 1) / planes.down.stride + 1) * planes.pitch;
    planes.span = (planes.down.outputs - 1) * planes.pitch + planes.across.outputs;
    int64_t phases = group_inputs(layer) * planes.phases_down * planes.phases_across;
    planes.maps =
        arena_allocate(&arena, (size_t)(phases * planes.phase_size) * sizeof *planes.maps);
    planes.row =
        arena_allocate(&arena, (size_t)(planes.pitch * planes.across.stride) * sizeof *planes.row);
    planes.partial = arena_allocate(&arena, (size_t)planes.span * sizeof *planes.partial);
    planes.sums = arena_allocate(&arena, (size_t)planes.span * sizeof *planes.sums);
    int32_t *offsets = arena_allocate(&arena, (size_t)layer_taps(layer) * sizeof *offsets);
    for (int64_t number = 0; number < layer_taps(layer); number++) {
        Tap tap = numbered_tap(layer, number);
        offsets[number] = (int32_t)(pixel_in(&planes, tap.map, tap.ky, tap.kx) - planes.maps);
    }
    return checksum_of_planes(&planes, offsets);
}
