// The fast path, blocked like a matrix product. For a block of outputs, it takes the addends a slab
// at a time, gathers their pixels and weights into dense strips, and runs the kernel on each patch.
// Working memory depends on the block and the slab, and not on the layer.
#include "emu/systolic/array/values.h"

#include "emu/systolic/array/sum_kernel.h"
#include "emu/systolic/array/sum_order.h"
#include "isa/support/allocate.h"

#include <stdlib.h>

// A slab's fixed-point products, each at most 2^30, add up exactly in a double.
enum { BLOCK_PIXELS = 256, BLOCK_MAPS = 256, SLAB_TAPS = 128 };

typedef struct {
    Tap taps[SLAB_TAPS];
    int64_t tap_numbers[SLAB_TAPS];
    AddendRun runs[SLAB_TAPS];
    int tap_count, run_count;
    int top_before, top_after; // the stack's level
} Slab;

typedef struct {
    const Layer *layer;
    Tensors tensors;
    SumKernel kernel;
    SumOrder order; // at its start
    int64_t group, first_map, maps, first_pixel, pixels;
    Meter *meter;
    KernelPlace windows[BLOCK_PIXELS];
    double *pixel_strips; // [strip][tap][PATCH_PIXELS]
    Patch *stacks;        // [patch][level]
    int64_t *exact;       // [map][pixel], in a fixed-point layer
} Block;

static Patch *stack_of(const Block *block, int64_t map, int64_t pixel) {
    int64_t patch =
        map / PATCH_MAPS * count_pieces(block->pixels, PATCH_PIXELS) + pixel / PATCH_PIXELS;
    return &block->stacks[patch * block->order.depth];
}

static double *total_of(const Block *block, int64_t map, int64_t pixel) {
    return &stack_of(block, map, pixel)->at[map % PATCH_MAPS][pixel % PATCH_PIXELS];
}

static void take_slab(Slab *slab, SumOrder *order) {
    slab->top_before = slab->top_after;
    slab->run_count = 0;
    slab->tap_count = (int)lesser(order->left, SLAB_TAPS);
    AddendRun *run = NULL;
    for (int i = 0; i < slab->tap_count; i++) {
        Addend addend = sum_order_next(order);
        slab->taps[i] = addend.tap;
        slab->tap_numbers[i] = tap_number(order->layer, addend.tap);
        if (!run || run->merges || addend.opens) {
            run = &slab->runs[slab->run_count++];
            *run = (AddendRun){.opens = addend.opens};
        }
        run->length++;
        run->merges = addend.merges;
        slab->top_after += addend.opens - addend.merges;
    }
}

// Most taps meet no padding in any of a strip's windows, and are then read without a test.
static void gather_strip(const Block *block, const Slab *slab, const KernelPlace *windows,
                         double *out) {
    const Layer layer = *block->layer;
    int64_t corners[PATCH_PIXELS];
    KernelPlace low = windows[0], high = low;
    for (int i = 0; i < PATCH_PIXELS; i++) {
        KernelPlace at = windows[i];
        corners[i] = input_index(&layer, at.first_map, at.y, at.x);
        low = (KernelPlace){0, lesser(low.y, at.y), lesser(low.x, at.x)};
        high = (KernelPlace){0, greater(high.y, at.y), greater(high.x, at.x)};
    }
    int64_t first_map = block->group * group_inputs(&layer);
    for (const Tap *tap = slab->taps; tap < slab->taps + slab->tap_count; tap++) {
        int64_t map = first_map + tap->map, offset = input_index(&layer, map, tap->ky, tap->kx);
        if (is_padding(&layer, low.y + tap->ky, low.x + tap->kx) ||
            is_padding(&layer, high.y + tap->ky, high.x + tap->kx))
            for (const KernelPlace *at = windows; at < windows + PATCH_PIXELS; at++)
                *out++ = padded_pixel(&layer, block->tensors.input, at->first_map + map,
                                      at->y + tap->ky, at->x + tap->kx);
        else
            for (int i = 0; i < PATCH_PIXELS; i++)
                *out++ = tensor_element(&layer, block->tensors.input, corners[i] + offset);
    }
}

// Lanes past the block's last map repeat it, and their sums are never stored.
static void gather_weights(const Block *block, const Slab *slab, int64_t map, double *strip) {
    const Layer layer = *block->layer;
    int64_t filters[PATCH_MAPS];
    for (int lane = 0; lane < PATCH_MAPS; lane++)
        filters[lane] =
            (block->first_map + lesser(map + lane, block->maps - 1)) * layer_taps(&layer);
    for (int i = 0; i < slab->tap_count; i++)
        for (int lane = 0; lane < PATCH_MAPS; lane++)
            *strip++ = tensor_element(&layer, block->tensors.weights,
                                      filters[lane] + slab->tap_numbers[i]);
}

static void add_slab(const Block *block, const Slab *slab) {
    double weights[SLAB_TAPS * PATCH_MAPS];
    for (int64_t pixel = 0; pixel < block->pixels; pixel += PATCH_PIXELS)
        gather_strip(block, slab, &block->windows[pixel],
                     &block->pixel_strips[pixel * slab->tap_count]);
    for (int64_t map = 0; map < block->maps; map += PATCH_MAPS) {
        gather_weights(block, slab, map, weights);
        for (int64_t pixel = 0; pixel < block->pixels; pixel += PATCH_PIXELS)
            block->kernel(slab->runs, slab->run_count,
                          &block->pixel_strips[pixel * slab->tap_count], weights,
                          stack_of(block, map, pixel) + slab->top_before);
    }
}

static void clear_totals(const Block *block) {
    for (int64_t map = 0; map < block->maps; map += PATCH_MAPS)
        for (int64_t pixel = 0; pixel < block->pixels; pixel += PATCH_PIXELS)
            *stack_of(block, map, pixel) = (Patch){0};
}

static void move_totals_to_integers(const Block *block) {
    for (int64_t map = 0; map < block->maps; map++)
        for (int64_t pixel = 0; pixel < block->pixels; pixel++)
            block->exact[map * block->pixels + pixel] += (int64_t)*total_of(block, map, pixel);
    clear_totals(block);
}

static void store_block(const Block *block) {
    int64_t plane = layer_noy(block->layer) * layer_nox(block->layer);
    int64_t in_first_map[BLOCK_PIXELS];
    for (int64_t pixel = 0; pixel < block->pixels; pixel++)
        in_first_map[pixel] =
            output_index(block->layer, block->first_map, block->first_pixel + pixel);
    for (int64_t map = 0; map < block->maps; map++)
        for (int64_t pixel = 0; pixel < block->pixels; pixel++) {
            int64_t *exact = &block->exact[map * block->pixels + pixel];
            store_output(block->layer, block->tensors, block->first_map + map,
                         in_first_map[pixel] + map * plane,
                         (Sum){*total_of(block, map, pixel), *exact});
            *exact = 0;
        }
}

static void compute_block(Block *block) {
    const Layer *layer = block->layer;
    for (int64_t i = 0; i < block->pixels; i++)
        block->windows[i] = kernel_place(layer, block->first_pixel + i);
    clear_totals(block);
    Slab slab = {0};
    for (SumOrder order = block->order; order.left > 0;) {
        take_slab(&slab, &order);
        add_slab(block, &slab);
        if (layer->fixed)
            move_totals_to_integers(block);
        if (!meter_advance(block->meter,
                           1e-6 * (double)(slab.tap_count * block->maps * block->pixels)))
            return;
    }
    store_block(block);
}

static void compute_group(Block *block) {
    int64_t pixels = layer_pixels(block->layer);
    int64_t maps = group_outputs(block->layer);
    for (int64_t map = 0; map < maps; map += BLOCK_MAPS)
        for (int64_t pixel = 0; pixel < pixels && !meter_is_stopped(block->meter);
             pixel += BLOCK_PIXELS) {
            block->first_map = block->group * maps + map;
            block->maps = lesser(BLOCK_MAPS, maps - map);
            block->first_pixel = pixel;
            block->pixels = lesser(BLOCK_PIXELS, pixels - pixel);
            compute_block(block);
        }
}

void layer_compute_with(SumKernel kernel, const Layer *layer, const Settings *settings,
                        Tensors tensors, Meter *meter) {
    Block block = {layer, tensors, kernel, sum_order_begin(layer, settings), .meter = meter};
    size_t strips = (size_t)count_pieces(lesser(BLOCK_PIXELS, layer_pixels(layer)), PATCH_PIXELS);
    size_t patches =
        strips * (size_t)count_pieces(lesser(BLOCK_MAPS, group_outputs(layer)), PATCH_MAPS);
    size_t taps = (size_t)lesser(SLAB_TAPS, layer_taps(layer));
    block.pixel_strips = allocate_aligned(strips * taps * PATCH_PIXELS, sizeof(double));
    block.stacks = allocate_aligned(patches * (size_t)block.order.depth, sizeof(Patch));
    block.exact = allocate(patches * PATCH_MAPS * PATCH_PIXELS, sizeof(int64_t));
    for (; block.group < layer->groups; block.group++)
        compute_group(&block);
    free(block.pixel_strips);
    free(block.stacks);
    free(block.exact);
}

static SumKernel best_sum_kernel(void) {
#ifdef HAVE_AVX2_SUM_KERNEL
    if (__builtin_cpu_supports("avx2"))
        return avx2_sum_kernel;
#endif
    return portable_sum_kernel;
}

void layer_compute(const Layer *layer, const Settings *settings, Tensors tensors, Meter *meter) {
    layer_compute_with(best_sum_kernel(), layer, settings, tensors, meter);
}
