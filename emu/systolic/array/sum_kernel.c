// Compiled once for any host and once for AVX2. Each lane is a different output, so the width of
// the vectors cannot change a result.
#include "emu/systolic/array/sum_kernel.h"

#include "isa/support/allocate.h"

#ifdef BUILD_AVX2_SUM_KERNEL
#define SUM_KERNEL avx2_sum_kernel
enum { LANES = 4 };
#else
#define SUM_KERNEL portable_sum_kernel
enum { LANES = 2 };
#endif

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));

// Eight vectors of sums and their operands fit in sixteen registers.
enum { VECTORS = 2 };
typedef struct {
    Lanes at[PATCH_MAPS][VECTORS];
} Held;

ALWAYS_INLINE void add_patch(Held *held, const Patch *patch, int column) {
    for (int map = 0; map < PATCH_MAPS; map++)
        for (int v = 0; v < VECTORS; v++)
            held->at[map][v] += *(const Lanes *)&patch->at[map][column + v * LANES];
}

ALWAYS_INLINE void add_products(Held *held, const double *pixels, const double *weights) {
    for (int map = 0; map < PATCH_MAPS; map++)
        for (int v = 0; v < VECTORS; v++)
            held->at[map][v] += *(const Lanes *)&pixels[v * LANES] * weights[map];
}

ALWAYS_INLINE void store_patch(const Held *held, Patch *patch, int column) {
    for (int map = 0; map < PATCH_MAPS; map++)
        for (int v = 0; v < VECTORS; v++)
            *(Lanes *)&patch->at[map][column + v * LANES] = held->at[map][v];
}

static void sum_columns(const AddendRun *runs, int run_count, const double *pixels,
                        const double *weights, Patch *top, int column) {
    for (const AddendRun *run = runs; run < runs + run_count; run++) {
        // No sum is ever -0, so adding one to zero copies it.
        Held held = {0};
        if (run->opens)
            top++;
        else
            add_patch(&held, top, column);
        for (int i = 0; i < run->length; i++, pixels += PATCH_PIXELS, weights += PATCH_MAPS)
            add_products(&held, pixels + column, weights);
        for (int i = 0; i < run->merges; i++)
            add_patch(&held, --top, column);
        store_patch(&held, top, column);
    }
}

void SUM_KERNEL(const AddendRun *runs, int run_count, const double *pixels, const double *weights,
                Patch *top) {
    for (int column = 0; column < PATCH_PIXELS; column += VECTORS * LANES)
        sum_columns(runs, run_count, pixels, weights, top, column);
}
