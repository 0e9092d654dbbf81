// Vector instructions that stay in the registers. Length and mask are handled here, once; the
// kernel supplies only the operation.
#include "emu/core/dlxv/execute.h"

#include <inttypes.h>

Outcome dlxv_set_length(Core *core, const Operation *operation) {
    int64_t length = (int64_t)second_value(core, operation);
    if (length < 0)
        return core_fault(core, "check the loop's end test",
                          "the vector length %" PRId64 " is negative", length);
    if (length > core->mvl)
        return core_fault(core, "strip-mine the loop, or use SETVL, which stops at MVL",
                          "the vector length %" PRId64 " is above MVL, which is %u", length,
                          core->mvl);
    core->dlxv.scalars[REGISTER_VLR] = (uint64_t)length;
    return OUTCOME_NEXT;
}

Outcome dlxv_clear_mask(Core *core, const Operation *operation) {
    (void)operation;
    for (size_t i = core->dlxv.first_inactive / MASK_WORD_BITS; i < mask_words(core->mvl); i++)
        core->dlxv.vectors[REGISTER_VM][i] = UINT64_MAX;
    core->hidden_work += core->mvl - core->dlxv.first_inactive;
    core->dlxv.first_inactive = core->mvl;
    return OUTCOME_NEXT;
}

Outcome dlxv_set_mask(Core *core, const Operation *operation) {
    core->dlxv.vectors[REGISTER_VM][0] = core->dlxv.scalars[operation->a];
    core->hidden_work += MASK_WORD_BITS;
    dlxv_mask_changed(core);
    return OUTCOME_NEXT;
}

Outcome dlxv_get_mask(Core *core, const Operation *operation) {
    core->hidden_work += MASK_WORD_BITS;
    core->dlxv.scalars[operation->d] = dlxv_mask(core)[0] & mask_first(core->mvl);
    return OUTCOME_NEXT;
}

Outcome dlxv_load_mask(Core *core, const Operation *operation) {
    core->movers->pack(core->dlxv.vectors[REGISTER_VM], dlxv_wide(core, operation->a),
                       dlxv_length(core));
    core->hidden_work += dlxv_length(core);
    dlxv_mask_changed(core);
    return OUTCOME_NEXT;
}

Outcome dlxv_spread_mask(Core *core, const Operation *operation) {
    uint64_t *elements = dlxv_wide(core, operation->d);
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        elements[i] = mask_has(dlxv_mask(core), i);
    core->hidden_work += dlxv_length(core);
    return OUTCOME_NEXT;
}

Outcome dlxv_count_leading(Core *core, const Operation *operation) {
    uint32_t count = mask_find(dlxv_mask(core), dlxv_length(core), true);
    core->hidden_work += count;
    core->dlxv.scalars[operation->d] = count;
    return OUTCOME_NEXT;
}

ALWAYS_INLINE uint64_t active_elements(const Core *core) {
    uint32_t length = dlxv_length(core);
    return core->dlxv.first_inactive >= length ? length : mask_count(dlxv_mask(core), length);
}

ALWAYS_INLINE Outcome finished(Core *core, const Operation *operation) {
    if (operation->counts_flops)
        core->flops += active_elements(core);
    core->effect.length = dlxv_length(core);
    return OUTCOME_VECTOR;
}

typedef struct {
    const void *a, *b;
} Sources;

ALWAYS_INLINE uint64_t scalar_operand(const Core *core, const Operation *operation) {
    uint64_t value = second_value(core, operation);
    return UNLIKELY(operation->converts_b) ? element_from_integer(operation->type, (int64_t)value)
                                           : value;
}

// The kernel's two sources, in the order it applies them. `scalar` is room for a single value.
ALWAYS_INLINE Sources sources_of(Core *core, const Operation *operation, unsigned size,
                                 uint64_t *scalar) {
    const void *a = dlxv_source(core, operation->a, size, false);
    if (operation->shape == SHAPE_VECTORS)
        return (Sources){a, dlxv_source(core, operation->b, size, true)};
    *scalar = scalar_operand(core, operation);
    return operation->shape == SHAPE_SCALAR_B ? (Sources){a, scalar} : (Sources){scalar, a};
}

static Outcome check_divisors(Core *core, const Operation *operation, const void *divisors) {
    FOR_EACH_ACTIVE(i, dlxv_mask(core), dlxv_length(core), {
        if (!packed_get(divisors, operation->shape == SHAPE_SCALAR_B ? 0 : i,
                        type_size(operation->type)))
            return core_fault(core, "mask off the zero divisors with a compare first",
                              "integer divide by zero in element %zu", i);
    })
    return OUTCOME_NEXT;
}

ALWAYS_INLINE Outcome map_sized(Core *core, const Operation *operation, unsigned size) {
    uint64_t scalar = 0;
    Sources sources = sources_of(core, operation, size, &scalar);
    if (UNLIKELY(operation->opcode == OP_DIVV) && !type_is_real(operation->type) &&
        check_divisors(core, operation, sources.b) == OUTCOME_FAULTED)
        return OUTCOME_FAULTED;
    bool is_masked = dlxv_mask_if_needed(core);
    operation->kernel(is_masked ? core->dlxv.results : dlxv_destination(core, operation->d, size),
                      sources.a, sources.b, dlxv_length(core), operation->shape);
    if (is_masked)
        dlxv_merge(core, operation->d, core->dlxv.results, size);
    return finished(core, operation);
}

Outcome dlxv_map(Core *core, const Operation *operation) {
    return type_size(operation->type) == 8 ? map_sized(core, operation, 8)
                                           : map_sized(core, operation, 4);
}

Outcome dlxv_compare(Core *core, const Operation *operation) {
    uint64_t scalar = 0;
    Sources sources = sources_of(core, operation, type_size(operation->type), &scalar);
    operation->kernel(core->dlxv.vectors[REGISTER_VM], sources.a, sources.b, dlxv_length(core),
                      operation->shape);
    dlxv_mask_changed(core);
    return finished(core, operation);
}

// A lone element is the result as it stands, with all its 64 bits.
Outcome dlxv_reduce(Core *core, const Operation *operation) {
    uint64_t *result = &core->dlxv.scalars[operation->d];
    if (UNLIKELY(active_elements(core) == 1))
        *result = dlxv_read(core, operation->a, operation->type,
                            mask_find(dlxv_mask(core), dlxv_length(core), true));
    else
        operation->kernel(result,
                          dlxv_source(core, operation->a, type_size(operation->type), false),
                          dlxv_mask_if_needed(core), dlxv_length(core), SHAPE_VECTORS);
    return finished(core, operation);
}

// Whatever its suffix, an instruction that only moves elements moves all their bits.
static unsigned size_held(const Core *core, Register a, Register b) {
    return dlxv_holds(core, a, 4) && dlxv_holds(core, b, 4) ? 4 : 8;
}

Outcome dlxv_copy_vector(Core *core, const Operation *operation) {
    if (operation->shape == SHAPE_VECTORS) {
        unsigned size = size_held(core, operation->b, operation->b);
        dlxv_merge(core, operation->d, dlxv_source(core, operation->b, size, false), size);
    } else {
        core->movers->ramp(core->dlxv.results, scalar_operand(core, operation), 0,
                           dlxv_length(core));
        dlxv_merge(core, operation->d, core->dlxv.results, 8);
    }
    return finished(core, operation);
}

Outcome dlxv_complement(Core *core, const Operation *operation) {
    const uint64_t *a = dlxv_wide(core, operation->a);
    uint64_t *results = dlxv_wide(core, operation->d);
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        results[i] = ~a[i];
    return finished(core, operation);
}

Outcome dlxv_compare_to_zero(Core *core, const Operation *operation) {
    uint64_t bits = operation->type == TYPE_INT32 ? UINT32_MAX : UINT64_MAX;
    const uint64_t *a = dlxv_wide(core, operation->a);
    uint64_t *results = dlxv_wide(core, operation->d);
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        results[i] = a[i] & bits ? 0 : UINT64_MAX;
    return finished(core, operation);
}

Outcome dlxv_create_index(Core *core, const Operation *operation) {
    uint64_t step = second_value(core, operation);
    uint64_t *next = dlxv_wide(core, operation->d);
    size_t length = dlxv_length(core);
    if (dlxv_is_unmasked(core))
        core->movers->ramp(next, 0, step, length);
    else
        FOR_EACH_ACTIVE(i, dlxv_mask(core), length, *next++ = i * step;)
    return finished(core, operation);
}

Outcome dlxv_count_mask(Core *core, const Operation *operation) {
    core->dlxv.scalars[operation->d] = active_elements(core);
    return finished(core, operation);
}

ALWAYS_INLINE void shuffle_sized(Core *core, const Operation *operation, unsigned size) {
    const void *a = dlxv_source(core, operation->a, size, false);
    const void *b = dlxv_source(core, operation->b, size, true);
    void *results = core->dlxv.results;
    size_t half = dlxv_length(core) / 2;
    if (operation->opcode == OP_UNPACKLO || operation->opcode == OP_UNPACKHI)
        for (size_t j = 0, from = operation->opcode == OP_UNPACKHI ? half : 0; j < half; j++) {
            packed_put(results, 2 * j, size, packed_get(a, from + j, size));
            packed_put(results, 2 * j + 1, size, packed_get(b, from + j, size));
        }
    else
        for (size_t j = 0, from = operation->opcode == OP_PACKHI; j < half; j++) {
            packed_put(results, j, size, packed_get(a, 2 * j + from, size));
            packed_put(results, half + j, size, packed_get(b, 2 * j + from, size));
        }
    core->movers->copy(dlxv_destination(core, operation->d, size), results, 2 * half * size);
}

// An odd length leaves its last element as it was.
Outcome dlxv_shuffle(Core *core, const Operation *operation) {
    if (size_held(core, operation->a, operation->b) == 4 && dlxv_length(core) % 2 == 0)
        shuffle_sized(core, operation, 4);
    else
        shuffle_sized(core, operation, 8);
    return finished(core, operation);
}
