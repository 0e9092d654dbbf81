#include "emu/core/kernels.h"

#include "emu/core/movers.h"
#include "emu/core/operations.h"
#include "isa/effect.h"

// Each kernel keeps lengths other than one block in a second function, so that the usual call pays
// for no set-up.
enum { BLOCK = KERNEL_BLOCK, HALF_BLOCK = BLOCK / 2 };

typedef uint64_t (*ElementOperation)(uint64_t a, uint64_t b);

// A scalar source has a step of 0.
ALWAYS_INLINE void map_stepping(uint64_t *out, const uint64_t *a, size_t a_step, const uint64_t *b,
                                size_t b_step, size_t count, ElementOperation operation) {
    uint64_t first_a = a_step ? 0 : *a;
    uint64_t first_b = b_step ? 0 : *b;
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        INDEPENDENT
        for (size_t i = 0; i < BLOCK; i++)
            out[done + i] =
                operation(a_step ? a[done + i] : first_a, b_step ? b[done + i] : first_b);
    }
    INDEPENDENT
    for (size_t i = done; i < count; i++)
        out[i] = operation(a_step ? a[i] : first_a, b_step ? b[i] : first_b);
}

ALWAYS_INLINE void map(uint64_t *out, const uint64_t *a, const uint64_t *b, size_t count,
                       Shape shape, ElementOperation operation) {
    if (shape == SHAPE_VECTORS)
        map_stepping(out, a, 1, b, 1, count, operation);
    else if (shape == SHAPE_SCALAR_B)
        map_stepping(out, a, 1, b, 0, count, operation);
    else
        map_stepping(out, a, 0, b, 1, count, operation);
}

// Loads and stores use this too.
static void copy(uint64_t *out, const uint64_t *a, const uint64_t *b, size_t count, Shape shape) {
    (void)shape;
    if (count == BLOCK)
        map(out, a, b, BLOCK, SHAPE_VECTORS, op_first);
    else if (count == HALF_BLOCK)
        map(out, a, b, HALF_BLOCK, SHAPE_VECTORS, op_first);
    else
        memmove(out, a, count * sizeof *out);
}

// With no active element the result is zero.
ALWAYS_INLINE void fold(uint64_t *out, const uint64_t *a, const uint64_t *mask, size_t count,
                        Shape shape, ElementOperation operation) {
    (void)shape;
    size_t i = 0;
    while (i < count && !mask_has(mask, i))
        i++;
    uint64_t result = i < count ? a[i] : 0;
    for (i++; i < count; i++)
        if (mask_has(mask, i))
            result = operation(result, a[i]);
    *out = result;
}

// As `fold`, for adding. Each real sum waits for the one before, so a NaN is mended only once.
ALWAYS_INLINE void total(uint64_t *out, const uint64_t *a, const uint64_t *mask, size_t count,
                         Shape shape, ElementOperation add) {
    if (add != op_add_double && add != op_add_float) {
        fold(out, a, mask, count, shape, add);
        return;
    }
    size_t i = 0;
    while (i < count && !mask_has(mask, i))
        i++;
    uint64_t first = i < count ? a[i] : 0;
    double wide = as_double(first);
    float single = as_float(first);
    bool has_added = false;
    UNROLLED
    for (size_t next = i + 1; next < count; next++)
        if (mask_has(mask, next)) {
            if (add == op_add_double)
                wide += as_double(a[next]);
            else
                single += as_float(a[next]);
            has_added = true;
        }
    *out = !has_added ? first : add == op_add_double ? double_bits(wide) : float_bits(single);
}

// A kernel's element types, as calls of EACH.
#define REALS(loop, name, function)                                                                \
    EACH(loop, name, function, double, TYPE_DOUBLE) EACH(loop, name, function, float, TYPE_FLOAT)
#define INTEGERS(loop, name, function)                                                             \
    EACH(loop, name, function, int32, TYPE_INT32) EACH(loop, name, function, int64, TYPE_INT64)
#define ALL_TYPES(loop, name, function) REALS(loop, name, function) INTEGERS(loop, name, function)
#define KERNEL(name, loop, function, types) types(loop, KERNEL_##name, function)

#define EACH(loop, name, function, type, type_number)                                              \
    __attribute__((noinline)) static void name##_##type##_any(                                     \
        uint64_t *out, const uint64_t *a, const uint64_t *b, size_t count, Shape shape) {          \
        loop(out, a, b, count, shape, op_##function##_##type);                                     \
    }                                                                                              \
    static void name##_##type(uint64_t *out, const uint64_t *a, const uint64_t *b, size_t count,   \
                              Shape shape) {                                                       \
        if (UNLIKELY(count != BLOCK))                                                              \
            name##_##type##_any(out, a, b, count, shape);                                          \
        else                                                                                       \
            loop(out, a, b, BLOCK, shape, op_##function##_##type);                                 \
    }
#include "emu/core/kernels.def"
#undef EACH

#define EACH(loop, name, function, type, type_number) [name][type_number] = name##_##type,

Kernel KERNEL_SET(KernelId id, ElementType type) {
    static const Kernel kernels[KERNEL_COUNT][TYPE_COUNT] = {
        [KERNEL_COPY][TYPE_INT64] = copy,
#include "emu/core/kernels.def"
    };
    return kernels[id][type];
}
