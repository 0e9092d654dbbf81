// The simulated rows of cells against a direct convolution and each design's closed-form schedule.
#include "emu/config/conv_settings.h"
#include "emu/systolic/line/line.h"
#include "isa/support/random.h"
#include "tests/support/test.h"

#include <stdbool.h>

enum { MOST_INPUTS = 96, EVERY_SIZE_UP_TO = 16, SEEDS = 20 };

typedef struct {
    int design;
    uint32_t k;
    uint32_t products, misplaced;
    Product previous;
} Trial;

typedef struct {
    uint32_t beat, cell;
} Slot;

static Slot expected_slot(int design, uint32_t k, uint32_t i, uint32_t j) {
    uint32_t r = (i - 1) % k;
    switch (design) {
    case DESIGN_B1: return (Slot){i + j - 1, j};
    case DESIGN_B2: return (Slot){i + j - 1, r + 1};
    case DESIGN_F: return (Slot){i + k - 1, k + 1 - j};
    case DESIGN_R1: return (Slot){2 * (i + j) + k - 4 - r, k - r};
    case DESIGN_R2: return (Slot){i + j - 1 + r, r + 1};
    case DESIGN_W1: return (Slot){2 * i + j + k - 3, k + 1 - j};
    default: return (Slot){i + 2 * k - 1 - j, k + 1 - j};
    }
}

static uint32_t expected_beats(int design, uint32_t n, uint32_t k) {
    ck_assert_uint_gt(k, 0);
    uint32_t q = n % k;
    switch (design) {
    case DESIGN_R1: return 2 * n + k - 2 - q;
    case DESIGN_R2: return n < 2 * k || 2 * q + 2 >= k ? n + q : n + k - 2 - q;
    case DESIGN_W1: return 2 * n - 1;
    case DESIGN_W2: return n + k - 1;
    default: return n;
    }
}

static void check_product(void *context, const Product *product) {
    Trial *trial = context;
    Slot slot = expected_slot(trial->design, trial->k, product->y, product->w);
    bool in_order = product->beat > trial->previous.beat ||
                    (product->beat == trial->previous.beat && product->cell > trial->previous.cell);
    trial->misplaced += !in_order || product->beat != slot.beat || product->cell != slot.cell ||
                        product->x != product->y + product->w - 1;
    trial->products++;
    trial->previous = *product;
}

// Of mixed magnitudes, so that another order of addition would round differently.
static void fill(Random *random, double *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        double numerator = (double)random_between(random, -1000000, 1000000);
        values[i] = numerator / (double)random_between(random, 1, 9999);
    }
}

static void check_size(Random *random, int design, uint32_t n, uint32_t k) {
    double x[MOST_INPUTS], w[MOST_INPUTS], watched[MOST_INPUTS] = {0};
    double unwatched[MOST_INPUTS] = {0}, direct[MOST_INPUTS] = {0};
    fill(random, x, n);
    fill(random, w, k);
    for (uint32_t i = 0; i + k <= n; i++)
        for (uint32_t term = 0; term < k; term++) {
            uint32_t j = design == DESIGN_W2 ? k - 1 - term : term;
            direct[i] += w[j] * x[i + j];
        }

    Trial trial = {.design = design, .k = k};
    uint32_t beats = line_convolve(design, x, n, w, k, watched, check_product, &trial);
    ck_assert_msg(!trial.misplaced, "design %d, n %u, k %u: off schedule", design, n, k);
    ck_assert_uint_eq(trial.products, (n - k + 1) * k);
    ck_assert_uint_eq(beats, expected_beats(design, n, k));
    ck_assert_uint_eq(beats, trial.previous.beat);
    ck_assert_uint_eq(beats, line_convolve(design, x, n, w, k, unwatched, NULL, NULL));
    ck_assert_mem_eq(watched, direct, sizeof direct);
    ck_assert_mem_eq(unwatched, direct, sizeof direct);
}

TEST_EACH(every_small_size_follows_the_schedule_and_convolves, DESIGN_COUNT) {
    Random random = {(uint64_t)_i};
    for (uint32_t n = 1; n <= EVERY_SIZE_UP_TO; n++)
        for (uint32_t k = 1; k <= n; k++)
            check_size(&random, _i, n, k);
}

TEST_EACH(random_sizes_follow_the_schedule_and_convolve, SEEDS) {
    Random random = {(uint64_t)_i};
    for (int design = 0; design < DESIGN_COUNT; design++)
        for (int round = 0; round < 5; round++) {
            uint32_t n = (uint32_t)random_between(&random, 1, MOST_INPUTS);
            check_size(&random, design, n, (uint32_t)random_between(&random, 1, n));
        }
}
