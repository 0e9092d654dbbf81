#include "emu/core/real_loops.h"

#include "emu/core/movers.h"

// NOLINTBEGIN(bugprone-macro-parentheses): Bits is a type
#define DEFINE_LOOP(type, Bits)                                                                    \
    ALWAYS_INLINE bool loop_##type(const RealTask *task, RealOperation operation, bool has_a,      \
                                   bool must_be_exact) {                                           \
        typedef Bits __attribute__((may_alias)) Element;                                           \
        Element *out = task->out, *saved = task->saved;                                            \
        const Element *a = task->a, *b = task->b, *c = task->c;                                    \
        Bits scalar = (Bits)task->scalar, doubt = 0;                                               \
        Bits a_sign = (Bits)task->a_sign, c_sign = (Bits)task->c_sign;                             \
        size_t count = task->count;                                                                \
        INDEPENDENT                                                                                \
        for (size_t i = 0; i < count; i++) {                                                       \
            Bits result = quick_##type(operation, (has_a ? a[i] : scalar) ^ a_sign, b[i],          \
                                       c[i] ^ c_sign, must_be_exact, &doubt);                      \
            saved[i] = out[i];                                                                     \
            out[i] = result;                                                                       \
        }                                                                                          \
        return is_sure_##type(doubt);                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_LOOP(float, uint32_t)
DEFINE_LOOP(double, uint64_t)

#define EACH_OPERATION(apply, type)                                                                \
    apply(type, ADD) apply(type, MULTIPLY) apply(type, DIVIDE) apply(type, DIVIDE_INTO)            \
        apply(type, ROOT) apply(type, FUSE)

#define DEFINE_OPERATION(type, name)                                                               \
    static bool type##_##name(const RealTask *task) {                                              \
        if (task->a && REAL_##name != REAL_ROOT)                                                   \
            return task->must_be_exact ? loop_##type(task, REAL_##name, true, true)                \
                                       : loop_##type(task, REAL_##name, true, false);              \
        return task->must_be_exact ? loop_##type(task, REAL_##name, false, true)                   \
                                   : loop_##type(task, REAL_##name, false, false);                 \
    }
EACH_OPERATION(DEFINE_OPERATION, float)
EACH_OPERATION(DEFINE_OPERATION, double)

static bool fuse_floats(uint64_t a, uint64_t b, uint64_t c, bool must_be_exact, uint64_t *result) {
    return quick_real(REAL_FUSE, 32, a, b, c, must_be_exact, result);
}

static bool fuse_doubles(uint64_t a, uint64_t b, uint64_t c, bool must_be_exact, uint64_t *result) {
    return quick_real(REAL_FUSE, 64, a, b, c, must_be_exact, result);
}

#define LISTED(type, name) [REAL_##name] = type##_##name,
const RealLoops REAL_LOOPS = {{{EACH_OPERATION(LISTED, float)}, {EACH_OPERATION(LISTED, double)}},
                              {fuse_floats, fuse_doubles}};
