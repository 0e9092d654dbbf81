// The host's fastest kernels give the portable ones' bits.
#include "emu/core/kernels.h"
#include "emu/core/operations.h"
#include "emu/core/packed.h"
#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

// Past two rounds of the widest unrolled loop, so that every tail length occurs.
enum { LONGEST = 70, MOST_SKEW = 3, ROOM = LONGEST + MOST_SKEW + 8 };

typedef enum { OUT_APART, OUT_IS_A, OUT_IS_B, ALL_THE_SAME, ALIASING_COUNT } Aliasing;

typedef struct {
    uint64_t out[ROOM], a[ROOM], b[ROOM];
} Arrays;

typedef struct {
    size_t count, skew; // the skew moves the arrays off their alignment
    Shape shape;
    Aliasing aliasing;
    bool tests; // its result is a mask, which lies apart
} Call;

static Arrays after_call(Kernel kernel, Arrays arrays, Call call) {
    uint64_t *b = call.aliasing == ALL_THE_SAME ? arrays.a : arrays.b;
    uint64_t *out = call.aliasing == OUT_APART  ? arrays.out
                    : call.aliasing == OUT_IS_A ? arrays.a
                                                : b;
    if (call.tests)
        out = arrays.out;
    kernel(out + call.skew, arrays.a + call.skew, b + call.skew, call.count, call.shape);
    return arrays;
}

// A register may hold what an instruction of another type left there.
static uint64_t random_operand(Random *random, ElementType type) {
    return random_element(random, one_in(random, 8) ? TYPE_INT64 : type);
}

static Arrays random_arrays(Random *random, ElementType type, bool b_is_mask) {
    Arrays arrays;
    unsigned size = type_size(type);
    for (size_t i = 0; i < sizeof arrays.a / size; i++) {
        packed_put(arrays.out, i, size, random_next(random));
        packed_put(arrays.a, i, size, random_operand(random, type));
        packed_put(arrays.b, i, size,
                   b_is_mask ? random_next(random) : random_operand(random, type));
    }
    return arrays;
}

typedef struct {
    KernelId id;
    const char *name, *loop, *types;
} Row;

static const Row rows[] = {
#define KERNEL(name, loop, operation, types) {KERNEL_##name, #name, #loop, #types},
#include "emu/core/kernels.def"
#undef KERNEL
};

static void compare_kernels(Random *random, const Row *row, ElementType type) {
    KernelId id = row->id;
    bool tests = strcmp(row->loop, "test") == 0;
    for (size_t count = 0; count <= LONGEST; count++) {
        Arrays arrays = random_arrays(random, type, !tests && strcmp(row->loop, "map") != 0);
        for (Shape shape = SHAPE_VECTORS; shape <= SHAPE_SCALAR_A; shape++)
            for (Aliasing aliasing = OUT_APART; aliasing < ALIASING_COUNT; aliasing++) {
                Call call = {count, (size_t)random_between(random, 0, MOST_SKEW), shape, aliasing,
                             tests};
                Arrays expected = after_call(portable_kernels(id, type), arrays, call);
                Arrays actual = after_call(best_kernels()(id, type), arrays, call);
                if (memcmp(&expected, &actual, sizeof actual) != 0)
                    ck_abort_msg("%s of %zu %s differs with shape %d, aliasing %d", row->name,
                                 count, type_name(type), shape, aliasing);
            }
    }
}

TEST_EACH(both_sets_give_the_same_bits, COUNT_OF(rows)) {
    Random random = {(uint64_t)_i};
    KernelId id = rows[_i].id;
    for (ElementType type = 0; type < TYPE_COUNT; type++) {
        bool exists = strcmp(rows[_i].types, type_is_real(type) ? "INTEGERS" : "REALS") != 0;
        ck_assert_int_eq(portable_kernels(id, type) != NULL, exists);
        ck_assert_int_eq(best_kernels()(id, type) != NULL, exists);
        if (exists)
            compare_kernels(&random, &rows[_i], type);
    }
}

TEST_EACH(sums_are_added_in_order, LONGEST) {
    Random random = {(uint64_t)_i};
    for (ElementType type = TYPE_DOUBLE; type <= TYPE_FLOAT; type++) {
        Arrays arrays = random_arrays(&random, type, true);
        uint64_t (*add)(uint64_t, uint64_t) = type == TYPE_DOUBLE ? op_add_double : op_add_float;
        uint64_t expected = 0;
        size_t added = 0;
        const uint64_t *mask = one_in(&random, 2) ? arrays.b : NULL;
        for (size_t i = 0; i < (size_t)_i; i++) {
            uint64_t element = packed_get(arrays.a, i, type_size(type));
            if (!mask || mask_has(mask, i))
                expected = added++ ? add(expected, element) : element;
        }
        best_kernels()(KERNEL_sum, type)(arrays.out, arrays.a, mask, (size_t)_i, SHAPE_VECTORS);
        ck_assert_uint_eq(arrays.out[0], expected);
    }
}

// Zeros of both signs tie and NaNs give way, so a wrong order shows.
TEST_EACH(the_greatest_and_least_are_found_in_order, LONGEST) {
    static const struct {
        KernelId id;
        ElementType type;
        uint64_t (*pick)(uint64_t a, uint64_t b);
        double loser;
    } kinds[] = {{KERNEL_greatest, TYPE_DOUBLE, op_max_double, -1},
                 {KERNEL_greatest, TYPE_FLOAT, op_max_float, -1},
                 {KERNEL_least, TYPE_DOUBLE, op_min_double, 1},
                 {KERNEL_least, TYPE_FLOAT, op_min_float, 1}};
    Random random = {(uint64_t)_i};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        ElementType type = kinds[kind].type;
        const double values[] = {0.0, -0.0, NAN, NAN, kinds[kind].loser};
        uint64_t elements[LONGEST] = {0};
        uint64_t expected = 0;
        for (size_t i = 0; i < (size_t)_i; i++) {
            double value = one_in(&random, LONGEST) ? -kinds[kind].loser : PICK(&random, values);
            uint64_t bits = type == TYPE_DOUBLE ? double_bits(value) : float_bits((float)value);
            packed_put(elements, i, type_size(type), bits);
            expected = i ? kinds[kind].pick(expected, bits) : bits;
        }
        uint64_t actual = 0;
        best_kernels()(kinds[kind].id, type)(&actual, elements, NULL, (size_t)_i, SHAPE_VECTORS);
        ck_assert_uint_eq(actual, expected);
    }
}
