#include "emu/core/kernels.h"

#include "emu/core/operations.h"
#include "emu/core/packed.h"

enum { BLOCK = KERNEL_BLOCK };

typedef uint64_t (*ElementOperation)(uint64_t a, uint64_t b);

// One call of a kernel. The last three are constants wherever it is compiled.
typedef struct {
    void *out;
    const void *a, *b;
    size_t count;
    Shape shape;
    unsigned size;
    ElementOperation operation;
    bool is_usual; // it has one block, or two
} Call;

// `scalar` is the single value, if the shape has one.
ALWAYS_INLINE uint64_t result_at(Call call, uint64_t scalar, size_t i) {
    return call.operation(call.shape == SHAPE_SCALAR_A ? scalar : packed_get(call.a, i, call.size),
                          call.shape == SHAPE_SCALAR_B ? scalar : packed_get(call.b, i, call.size));
}

ALWAYS_INLINE uint64_t scalar_of(Call call) {
    if (call.shape == SHAPE_VECTORS)
        return 0;
    return packed_get(call.shape == SHAPE_SCALAR_A ? call.a : call.b, 0, call.size);
}

ALWAYS_INLINE void map_some(Call call, uint64_t scalar, size_t first, size_t count) {
    INDEPENDENT
    for (size_t i = 0; i < count; i++)
        packed_put(call.out, first + i, call.size, result_at(call, scalar, first + i));
}

// The bits are gathered in lanes as wide as the elements, so that nothing needs repacking.
ALWAYS_INLINE uint64_t test_block(Call call, uint64_t scalar, size_t first, size_t count) {
    uint64_t wide = 0;
    uint32_t narrow = 0;
    for (size_t i = 0; i < count; i++)
        if (call.size == 8)
            wide |= -result_at(call, scalar, first + i) & block_bits8[i];
        else
            narrow |= -(uint32_t)result_at(call, scalar, first + i) & block_bits4[i];
    return wide | narrow;
}

ALWAYS_INLINE void test_some(Call call, uint64_t scalar, size_t first, size_t count) {
    unsigned place = first % MASK_WORD_BITS;
    mask_merge((uint64_t *)call.out + first / MASK_WORD_BITS,
               test_block(call, scalar, first, count) << place, mask_first(count) << place);
}

// `some` does at most a block. The usual lengths get straight-line code.
#define BY_BLOCKS(loop, some)                                                                      \
    ALWAYS_INLINE void loop##_shaped(Call call, Shape shape) {                                     \
        call.shape = shape;                                                                        \
        uint64_t scalar = scalar_of(call);                                                         \
        if (call.is_usual) {                                                                       \
            some(call, scalar, 0, BLOCK);                                                          \
            if (call.count > BLOCK)                                                                \
                some(call, scalar, BLOCK, BLOCK);                                                  \
            return;                                                                                \
        }                                                                                          \
        size_t first = 0;                                                                          \
        for (; first + BLOCK <= call.count; first += BLOCK)                                        \
            some(call, scalar, first, BLOCK);                                                      \
        if (first < call.count)                                                                    \
            some(call, scalar, first, call.count - first);                                         \
    }                                                                                              \
    ALWAYS_INLINE void loop(Call call) {                                                           \
        if (call.shape == SHAPE_VECTORS)                                                           \
            loop##_shaped(call, SHAPE_VECTORS);                                                    \
        else if (call.shape == SHAPE_SCALAR_B)                                                     \
            loop##_shaped(call, SHAPE_SCALAR_B);                                                   \
        else                                                                                       \
            loop##_shaped(call, SHAPE_SCALAR_A);                                                   \
    }
BY_BLOCKS(map, map_some)
BY_BLOCKS(test, test_some)

// With no active element the result is zero.
ALWAYS_INLINE void fold_in_turn(Call call) {
    const uint64_t *mask = call.b;
    size_t first = mask ? mask_find(mask, call.count, true) : 0;
    uint64_t result = first < call.count ? packed_get(call.a, first, call.size) : 0;
    if (mask) {
        FOR_EACH_ACTIVE(i, mask, call.count, {
            if (i != first)
                result = call.operation(result, packed_get(call.a, i, call.size));
        })
    } else {
        UNROLL(8)
        for (size_t i = 1; i < call.count; i++)
            result = call.operation(result, packed_get(call.a, i, call.size));
    }
    *(uint64_t *)call.out = result;
}

// As `fold_in_turn`, for the greatest or least. A step on reals is slow, but any grouping that
// keeps their order gives the same bits, so parts go side by side.
ALWAYS_INLINE void fold(Call call) {
    enum { PARTS = 4 };
    bool is_real = call.operation == op_max_double || call.operation == op_min_double ||
                   call.operation == op_max_float || call.operation == op_min_float;
    size_t each = call.count / PARTS;
    if (!is_real || call.b || !each) {
        fold_in_turn(call);
        return;
    }
    uint64_t picks[PARTS];
    for (size_t part = 0; part < PARTS; part++)
        picks[part] = packed_get(call.a, part * each, call.size);
    for (size_t i = 1; i < each; i++) {
        UNROLL(4)
        for (size_t part = 0; part < PARTS; part++)
            picks[part] =
                call.operation(picks[part], packed_get(call.a, part * each + i, call.size));
    }
    uint64_t result = picks[0];
    for (size_t part = 1; part < PARTS; part++)
        result = call.operation(result, picks[part]);
    for (size_t i = PARTS * each; i < call.count; i++)
        result = call.operation(result, packed_get(call.a, i, call.size));
    *(uint64_t *)call.out = result;
}

// As `fold_in_turn`, for adding. Each real sum waits for the one before, so a NaN is mended only
// once, and the sum stays in the host's real registers. -0 is what adds nothing to any number.
ALWAYS_INLINE void total(Call call) {
    const uint64_t *mask = call.b;
    bool is_real = call.operation == op_add_double || call.operation == op_add_float;
    if (!is_real || (mask ? mask_count(mask, call.count) : call.count) < 2) {
        fold_in_turn(call);
        return;
    }
    double wide = -0.0;
    float single = -0.0F;
#define ADD(i)                                                                                     \
    if (call.size == 8)                                                                            \
        wide += as_double(packed_get(call.a, i, 8));                                               \
    else                                                                                           \
        single += as_float(packed_get(call.a, i, 4));
    if (mask) {
        FOR_EACH_ACTIVE(i, mask, call.count, ADD(i))
    } else {
        size_t i = 0;
        for (; i + BLOCK <= call.count; i += BLOCK) {
            UNROLL(32)
            for (size_t j = 0; j < BLOCK; j++) {
                ADD(i + j)
            }
        }
        for (; i < call.count; i++) {
            ADD(i)
        }
    }
#undef ADD
    *(uint64_t *)call.out = call.size == 8 ? double_bits(wide) : float_bits(single);
}

// A kernel's element types, as calls of EACH.
#define REALS(loop, name, function)                                                                \
    EACH(loop, name, function, double, TYPE_DOUBLE) EACH(loop, name, function, float, TYPE_FLOAT)
#define INTEGERS(loop, name, function)                                                             \
    EACH(loop, name, function, int32, TYPE_INT32) EACH(loop, name, function, int64, TYPE_INT64)
#define ALL_TYPES(loop, name, function) REALS(loop, name, function) INTEGERS(loop, name, function)
#define KERNEL(name, loop, function, types) types(loop, KERNEL_##name, function)

// Other lengths than one or two blocks are in a second function, so that the usual call pays for no
// set-up.
#define EACH(loop, name, function, type, type_number)                                              \
    __attribute__((noinline)) static void name##_##type##_any(                                     \
        void *out, const void *a, const void *b, size_t count, Shape shape) {                      \
        loop((Call){out, a, b, count, shape, type_size(type_number), op_##function##_##type});     \
    }                                                                                              \
    static void name##_##type(void *out, const void *a, const void *b, size_t count,               \
                              Shape shape) {                                                       \
        if (UNLIKELY((count - BLOCK) & ~(size_t)BLOCK) || IS_SERIAL_##loop)                        \
            name##_##type##_any(out, a, b, count, shape);                                          \
        else                                                                                       \
            loop((Call){out, a, b, count, shape, type_size(type_number), op_##function##_##type,   \
                        true});                                                                    \
    }
enum {
    IS_SERIAL_map = false,
    IS_SERIAL_test = false,
    IS_SERIAL_fold = true,
    IS_SERIAL_total = true
};
#include "emu/core/kernels.def"
#undef EACH

#define EACH(loop, name, function, type, type_number) [name][type_number] = name##_##type,

Kernel KERNEL_SET(KernelId id, ElementType type) {
    static const Kernel kernels[KERNEL_COUNT][TYPE_COUNT] = {
#include "emu/core/kernels.def"
    };
    return kernels[id][type];
}
