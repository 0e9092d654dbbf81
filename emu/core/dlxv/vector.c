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
    core->mask_work += core->mvl - core->dlxv.first_inactive;
    core->dlxv.first_inactive = core->mvl;
    return OUTCOME_NEXT;
}

Outcome dlxv_set_mask(Core *core, const Operation *operation) {
    core->dlxv.vectors[REGISTER_VM][0] = core->dlxv.scalars[operation->a];
    core->mask_work += MASK_WORD_BITS;
    dlxv_mask_changed(core);
    return OUTCOME_NEXT;
}

Outcome dlxv_get_mask(Core *core, const Operation *operation) {
    core->mask_work += MASK_WORD_BITS;
    core->dlxv.scalars[operation->d] = dlxv_mask(core)[0] & mask_first(core->mvl);
    return OUTCOME_NEXT;
}

Outcome dlxv_load_mask(Core *core, const Operation *operation) {
    core->movers->pack(core->dlxv.vectors[REGISTER_VM], core->dlxv.vectors[operation->a],
                       dlxv_length(core));
    core->mask_work += dlxv_length(core);
    dlxv_mask_changed(core);
    return OUTCOME_NEXT;
}

Outcome dlxv_spread_mask(Core *core, const Operation *operation) {
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        core->dlxv.vectors[operation->d][i] = mask_has(dlxv_mask(core), i);
    core->mask_work += dlxv_length(core);
    return OUTCOME_NEXT;
}

Outcome dlxv_count_leading(Core *core, const Operation *operation) {
    uint32_t count = mask_find(dlxv_mask(core), dlxv_length(core), true);
    core->mask_work += count;
    core->dlxv.scalars[operation->d] = count;
    return OUTCOME_NEXT;
}

static uint64_t active_elements(const Core *core) {
    uint32_t length = dlxv_length(core);
    return core->dlxv.first_inactive >= length ? length : mask_count(dlxv_mask(core), length);
}

static Outcome finished(Core *core, const Operation *operation) {
    if (operation->counts_flops)
        core->flops += active_elements(core);
    core->effect.length = dlxv_length(core);
    return OUTCOME_VECTOR;
}

typedef struct {
    const uint64_t *a, *b;
} Sources;

// The kernel's two sources, in the order it applies them. `scalar` is room for a single value.
ALWAYS_INLINE Sources sources_of(const Core *core, const Operation *operation, uint64_t *scalar) {
    const uint64_t *a = core->dlxv.vectors[operation->a];
    if (operation->shape == SHAPE_VECTORS)
        return (Sources){a, core->dlxv.vectors[operation->b]};
    *scalar = second_value(core, operation);
    if (operation->converts_b)
        *scalar = element_from_integer(operation->type, (int64_t)*scalar);
    return operation->shape == SHAPE_SCALAR_B ? (Sources){a, scalar} : (Sources){scalar, a};
}

static void merge_active(Core *core, uint64_t *destination, const uint64_t *results) {
    core->movers->merge(destination, results, core->dlxv.vectors[REGISTER_VM], dlxv_length(core));
}

// The first active element whose divisor is zero, or -1.
static int64_t zero_divisor(const Core *core, const Operation *operation,
                            const uint64_t *divisors) {
    uint64_t bits = operation->type == TYPE_INT32 ? UINT32_MAX : UINT64_MAX;
    for (uint32_t i = 0; i < dlxv_length(core); i++)
        if (mask_has(dlxv_mask(core), i) &&
            !(divisors[operation->shape == SHAPE_SCALAR_B ? 0 : i] & bits))
            return i;
    return -1;
}

Outcome dlxv_map(Core *core, const Operation *operation) {
    uint64_t scalar = 0;
    Sources sources = sources_of(core, operation, &scalar);
    if (operation->opcode == OP_DIVV && !type_is_real(operation->type)) {
        int64_t element = zero_divisor(core, operation, sources.b);
        if (element >= 0)
            return core_fault(core, "mask off the zero divisors with a compare first",
                              "integer divide by zero in element %" PRId64, element);
    }
    uint64_t *destination = core->dlxv.vectors[operation->d];
    uint64_t *results = dlxv_is_unmasked(core) ? destination : core->dlxv.results;
    operation->kernel(results, sources.a, sources.b, dlxv_length(core), operation->shape);
    if (results != destination)
        merge_active(core, destination, results);
    return finished(core, operation);
}

Outcome dlxv_compare(Core *core, const Operation *operation) {
    uint64_t scalar = 0;
    Sources sources = sources_of(core, operation, &scalar);
    operation->kernel(core->dlxv.results, sources.a, sources.b, dlxv_length(core),
                      operation->shape);
    core->movers->pack(core->dlxv.vectors[REGISTER_VM], core->dlxv.results, dlxv_length(core));
    dlxv_mask_changed(core);
    return finished(core, operation);
}

Outcome dlxv_reduce(Core *core, const Operation *operation) {
    operation->kernel(&core->dlxv.scalars[operation->d], core->dlxv.vectors[operation->a],
                      core->dlxv.vectors[REGISTER_VM], dlxv_length(core), SHAPE_VECTORS);
    return finished(core, operation);
}

Outcome dlxv_copy_vector(Core *core, const Operation *operation) {
    uint64_t scalar = 0;
    const uint64_t *source = sources_of(core, operation, &scalar).b;
    if (operation->shape != SHAPE_VECTORS) {
        core->movers->ramp(core->dlxv.results, scalar, 0, dlxv_length(core));
        source = core->dlxv.results;
    }
    merge_active(core, core->dlxv.vectors[operation->d], source);
    return finished(core, operation);
}

Outcome dlxv_complement(Core *core, const Operation *operation) {
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        core->dlxv.vectors[operation->d][i] = ~core->dlxv.vectors[operation->a][i];
    return finished(core, operation);
}

Outcome dlxv_compare_to_zero(Core *core, const Operation *operation) {
    uint64_t bits = operation->type == TYPE_INT32 ? UINT32_MAX : UINT64_MAX;
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        core->dlxv.vectors[operation->d][i] =
            core->dlxv.vectors[operation->a][i] & bits ? 0 : UINT64_MAX;
    return finished(core, operation);
}

Outcome dlxv_create_index(Core *core, const Operation *operation) {
    uint64_t step = second_value(core, operation);
    const uint64_t *mask = core->dlxv.vectors[REGISTER_VM];
    uint64_t *next = core->dlxv.vectors[operation->d];
    for (size_t i = 0, length = dlxv_length(core); i < length; i++)
        if (mask_has(mask, i))
            *next++ = i * step;
    return finished(core, operation);
}

Outcome dlxv_count_mask(Core *core, const Operation *operation) {
    core->dlxv.scalars[operation->d] = active_elements(core);
    return finished(core, operation);
}

Outcome dlxv_shuffle(Core *core, const Operation *operation) {
    const uint64_t *a = core->dlxv.vectors[operation->a];
    const uint64_t *b = core->dlxv.vectors[operation->b];
    uint64_t *results = core->dlxv.results;
    size_t half = dlxv_length(core) / 2;
    if (operation->opcode == OP_UNPACKLO || operation->opcode == OP_UNPACKHI)
        for (size_t j = 0, from = operation->opcode == OP_UNPACKHI ? half : 0; j < half; j++) {
            results[2 * j] = a[from + j];
            results[2 * j + 1] = b[from + j];
        }
    else
        for (size_t j = 0, from = operation->opcode == OP_PACKHI; j < half; j++) {
            results[j] = a[2 * j + from];
            results[half + j] = b[2 * j + from];
        }
    memcpy(core->dlxv.vectors[operation->d], results, 2 * half * sizeof *results);
    return finished(core, operation);
}
