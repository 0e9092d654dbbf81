// Vector loads and stores. Only active elements can fault, and a fault changes nothing.
// Each kind checks its whole range once, and leaves whatever is amiss to the general case.
#include "emu/core/dlxv/execute.h"

// Calls a function whose last two arguments are the size and direction, with both as constants.
#define FOR_ITS_KIND(function, ...)                                                                \
    (type_size(operation->type) == 8 ? direction == LOADING ? function(__VA_ARGS__, 8, LOADING)    \
                                                            : function(__VA_ARGS__, 8, STORING)    \
     : direction == LOADING ? function(__VA_ARGS__, 4, LOADING)                                    \
                                     : function(__VA_ARGS__, 4, STORING))

ALWAYS_INLINE void move_element(void *elements, size_t i, uint8_t *bytes, unsigned size,
                                Direction direction) {
    if (direction == LOADING)
        packed_put(elements, i, size, packed_get(bytes, 0, size));
    else
        packed_put(bytes, 0, size, packed_get(elements, i, size));
}

// The packed elements that an access moves. A masked load ends with finish_load.
ALWAYS_INLINE void *elements_of(Core *core, const Operation *operation, const uint64_t *mask,
                                unsigned size, Direction direction) {
    if (direction == STORING)
        return (void *)dlxv_source(core, operation->d, size, false);
    return mask ? core->dlxv.results : dlxv_destination(core, operation->d, size);
}

ALWAYS_INLINE void finish_load(Core *core, const Operation *operation, const uint64_t *mask,
                               unsigned size, Direction direction) {
    if (mask && direction == LOADING)
        dlxv_merge(core, operation->d, core->dlxv.results, size);
}

static void include_in_range(Core *core, uint64_t address, unsigned size) {
    Effect *effect = &core->effect;
    effect->low = address < effect->low ? address : effect->low;
    effect->high = address + size - 1 > effect->high ? address + size - 1 : effect->high;
}

// The general case. The range that timing sees covers masked-off elements too, except for an index,
// which may then be anything.
Outcome dlxv_move_elements(Core *core, const Operation *operation, Direction direction) {
    const uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = dlxv_mask(core);
    uint32_t length = dlxv_length(core);
    unsigned size = type_size(operation->type);
    bool indexed = register_is_v(operation->b);
    dlxv_note_access(core, UINT64_MAX, 0, addresses, dlxv_mask_if_needed(core));
    for (uint32_t i = 0; i < length; i++) {
        if (mask_has(mask, i) && !accessible(core, addresses[i], size))
            return core_access_fault(core, direction == LOADING ? "load" : "store", addresses[i],
                                     size, i);
        if (mask_has(mask, i) || (!indexed && memory_contains(&core->memory, addresses[i], size)))
            include_in_range(core, addresses[i], size);
    }
    unsigned held = size == 4 && dlxv_holds(core, operation->d, 4) ? 4 : 8;
    void *elements = (void *)dlxv_source(core, operation->d, held, false);
    FOR_EACH_ACTIVE(i, mask, length, {
        uint8_t *bytes = memory_at(&core->memory, addresses[i]);
        if (direction == LOADING)
            packed_put(elements, i, held, packed_get(bytes, 0, size));
        else
            packed_put(bytes, 0, size, packed_get(elements, i, held));
    })
    return moved(direction);
}

static bool has_every_page(uint8_t *const *table, uint64_t lowest, uint64_t highest) {
    for (uint64_t at = lowest - lowest % PAGE_BYTES; at <= highest; at += PAGE_BYTES)
        if (!table_page(table, at))
            return false;
    return true;
}

static bool has_pages_of(uint8_t *const *table, const uint64_t *addresses, const uint64_t *mask,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((!mask || mask_has(mask, i)) && !table_page(table, addresses[i]))
            return false;
    return true;
}

ALWAYS_INLINE uint8_t *byte_in(uint8_t *const *table, uint64_t address) {
    return table_page(table, address) + address % PAGE_BYTES;
}

ALWAYS_INLINE bool move_listed(Core *core, const Operation *operation, uint64_t lowest,
                               uint64_t highest, unsigned size, Direction direction) {
    const uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = dlxv_mask_if_needed(core);
    size_t length = dlxv_length(core);
    if (!memory_contains(&core->memory, highest, size) || (lowest ^ highest) >= TABLE_BYTES ||
        !memory_page(&core->memory, lowest))
        return false;
    uint8_t *const *table = memory_table(&core->memory, lowest);
    bool is_dense = highest - lowest < length * PAGE_BYTES;
    if (!(is_dense && has_every_page(table, lowest, highest)) &&
        !has_pages_of(table, addresses, mask, length))
        return false;
    void *elements = elements_of(core, operation, mask, size, direction);
    if (mask) {
        FOR_EACH_ACTIVE(i, mask, length,
                        move_element(elements, i, byte_in(table, addresses[i]), size, direction);)
    } else if ((lowest ^ highest) < PAGE_BYTES) {
        uint8_t *page = table_page(table, lowest);
        UNROLL(8)
        for (size_t i = 0; i < length; i++)
            move_element(elements, i, page + addresses[i] % PAGE_BYTES, size, direction);
    } else {
        UNROLL(8)
        for (size_t i = 0; i < length; i++)
            move_element(elements, i, byte_in(table, addresses[i]), size, direction);
    }
    finish_load(core, operation, mask, size, direction);
    dlxv_note_access(core, lowest, highest + size - 1, addresses, mask);
    return true;
}

bool dlxv_move_within(Core *core, const Operation *operation, Direction direction, uint64_t lowest,
                      uint64_t highest) {
    return FOR_ITS_KIND(move_listed, core, operation, lowest, highest);
}

static Outcome move_indexed(Core *core, const Operation *operation, Direction direction) {
    uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = dlxv_mask_if_needed(core);
    uint32_t length = dlxv_length(core);
    AddressSpan span = core->movers->offset(addresses, base_address(core, operation),
                                            dlxv_wide(core, operation->b), length);
    if (mask) {
        span = (AddressSpan){.lowest = UINT32_MAX};
        FOR_EACH_ACTIVE(i, mask, length, span_include(&span, addresses[i]);)
    }
    if (span.bits <= UINT32_MAX && !(span.bits & (type_size(operation->type) - 1)) &&
        span.lowest <= span.highest &&
        dlxv_move_within(core, operation, direction, span.lowest, span.highest))
        return moved(direction);
    return dlxv_move_elements(core, operation, direction);
}

// Evenly spaced elements: all are aligned and inside memory if `is_sound`.
typedef struct {
    uint64_t base, lowest, highest;
    int64_t stride;
    bool is_sound;
} Spacing;

ALWAYS_INLINE Spacing spacing_of(const Core *core, const Operation *operation, uint64_t stride,
                                 unsigned size) {
    uint64_t base = base_address(core, operation);
    uint64_t last = base + (dlxv_length(core) - 1ULL) * stride;
    bool falls = (int64_t)stride < 0;
    return (Spacing){base, falls ? last : base, falls ? base : last, (int64_t)stride,
                     dlxv_length(core) && stride == widen32(stride) &&
                         !((base | stride) & (size - 1)) &&
                         memory_contains(&core->memory, base, size) &&
                         memory_contains(&core->memory, last, size)};
}

// All the elements lie in the page of `first`, so the inactive ones can be read too.
ALWAYS_INLINE void move_in_page(Core *core, const Operation *operation, uint8_t *first,
                                int64_t stride, unsigned size, Direction direction) {
    const uint64_t *mask = dlxv_mask_if_needed(core);
    size_t length = dlxv_length(core);
    if (stride == size && mask && direction == LOADING) {
        dlxv_merge(core, operation->d, first, size);
        return;
    }
    void *elements = elements_of(core, operation, mask, size, direction);
    if (stride == size && mask) {
        sized_movers(core->movers, size)->merge(first, elements, mask, length);
    } else if (stride == size) {
        dlxv_copy_block(core, elements, first, length * size, direction);
    } else if (mask && direction == STORING) {
        FOR_EACH_ACTIVE(i, mask, length,
                        move_element(elements, i, first + (int64_t)i * stride, size, STORING);)
    } else {
        (direction == LOADING
             ? sized_movers(core->movers, size)->load_spaced
             : sized_movers(core->movers, size)->store_spaced)(elements, first, stride, length);
        finish_load(core, operation, mask, size, direction);
    }
}

// Unmasked elements side by side are a block copy for each page.
static bool copy_pages(Core *core, const Operation *operation, uint64_t base, unsigned size,
                       Direction direction) {
    size_t bytes = (size_t)dlxv_length(core) * size;
    for (size_t done = 0; done < bytes; done += memory_run(base + done, bytes - done))
        if (!memory_at(&core->memory, base + done))
            return false;
    void *elements = elements_of(core, operation, NULL, size, direction);
    return direction == LOADING ? memory_read(&core->memory, base, elements, bytes)
                                : memory_write(&core->memory, base, elements, bytes);
}

// False, having moved nothing, if the addresses must be listed first.
ALWAYS_INLINE bool move_unlisted(Core *core, const Operation *operation, const Spacing *spacing,
                                 unsigned size, Direction direction) {
    uint8_t *page = memory_page(&core->memory, spacing->base);
    if (!page || (spacing->lowest ^ spacing->highest) >= PAGE_BYTES)
        return spacing->stride == size && dlxv_is_unmasked(core) &&
               copy_pages(core, operation, spacing->base, size, direction);
    move_in_page(core, operation, page + spacing->base % PAGE_BYTES, spacing->stride, size,
                 direction);
    return true;
}

// `is_consecutive` is said by the instruction, and not just by its stride.
ALWAYS_INLINE Outcome move_evenly(Core *core, const Operation *operation, uint64_t stride,
                                  bool is_consecutive, unsigned size, Direction direction) {
    Spacing spacing = spacing_of(core, operation, stride, size);
    const uint64_t *mask = dlxv_mask_if_needed(core);
    bool is_done = spacing.is_sound && move_unlisted(core, operation, &spacing, size, direction);
    bool omits_addresses =
        is_done &&
        (core->may_omit_addresses ? !mask || stride == size : !mask && is_consecutive && size == 8);
    uint64_t *addresses = omits_addresses ? NULL : core->dlxv.addresses;
    if (!omits_addresses)
        core->movers->ramp(addresses, spacing.base, stride, dlxv_length(core));
    if (is_done)
        dlxv_note_access(core, spacing.lowest, spacing.highest + size - 1, addresses, mask);
    else if (!spacing.is_sound ||
             !dlxv_move_within(core, operation, direction, spacing.lowest, spacing.highest))
        return dlxv_move_elements(core, operation, direction);
    return moved(direction);
}

ALWAYS_INLINE Outcome move_strided(Core *core, const Operation *operation, uint64_t stride,
                                   Direction direction) {
    return FOR_ITS_KIND(move_evenly, core, operation, stride, false);
}

ALWAYS_INLINE Outcome move_consecutive(Core *core, const Operation *operation,
                                       Direction direction) {
    return FOR_ITS_KIND(move_evenly, core, operation, type_size(operation->type), true);
}

Outcome dlxv_load_consecutive(Core *core, const Operation *operation) {
    return move_consecutive(core, operation, LOADING);
}

Outcome dlxv_store_consecutive(Core *core, const Operation *operation) {
    return move_consecutive(core, operation, STORING);
}

Outcome dlxv_load_strided(Core *core, const Operation *operation) {
    return move_strided(core, operation, core->dlxv.scalars[operation->b], LOADING);
}

Outcome dlxv_store_strided(Core *core, const Operation *operation) {
    return move_strided(core, operation, core->dlxv.scalars[operation->b], STORING);
}

Outcome dlxv_gather(Core *core, const Operation *operation) {
    return move_indexed(core, operation, LOADING);
}

Outcome dlxv_scatter(Core *core, const Operation *operation) {
    return move_indexed(core, operation, STORING);
}

// An address or stride in elements, as bytes. One too large for that stays out of range.
static uint64_t in_bytes(uint64_t elements) {
    const int64_t limit = (int64_t)1 << 40;
    int64_t count = (int64_t)elements;
    return (uint64_t)(count > limit ? limit : count < -limit ? -limit : count) * ELEMENT_BYTES;
}

// The same access, from its address in bytes.
static Operation at_bytes(const Core *core, const Operation *operation) {
    Operation access = *operation;
    access.constant = in_bytes(base_address(core, operation));
    access.a = REGISTER_R0;
    return access;
}

static Outcome move_counted(Core *core, const Operation *operation, Direction direction) {
    Operation access = at_bytes(core, operation);
    bool has_stride = operation->opcode == OP_LVES || operation->opcode == OP_SVES;
    uint64_t stride = has_stride ? core->dlxv.scalars[operation->b] : 1;
    if (stride != 1)
        return move_strided(core, &access, in_bytes(stride), direction);
    return (direction == LOADING ? dlxv_load_consecutive : dlxv_store_consecutive)(core, &access);
}

Outcome dlxv_load_elements(Core *core, const Operation *operation) {
    return move_counted(core, operation, LOADING);
}

Outcome dlxv_store_elements(Core *core, const Operation *operation) {
    return move_counted(core, operation, STORING);
}

Outcome dlxv_load_element(Core *core, const Operation *operation) {
    Operation access = at_bytes(core, operation);
    return run_access(core, &access, ELEMENT_BYTES, op_first);
}

Outcome dlxv_store_element(Core *core, const Operation *operation) {
    Operation access = at_bytes(core, operation);
    return run_access(core, &access, ELEMENT_BYTES, NULL);
}
