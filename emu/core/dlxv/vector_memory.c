// Vector loads and stores. Only active elements can fault, and a fault changes nothing.
// Each kind checks its whole range once, and leaves whatever is amiss to the general case.
#include "emu/core/dlxv/execute.h"

ALWAYS_INLINE void move_element(uint64_t *element, uint8_t *bytes, unsigned size,
                                Direction direction) {
    if (direction == STORING) {
        if (size == 8)
            memcpy(bytes, element, 8);
        else
            memcpy(bytes, element, 4);
    } else if (size == 8) {
        memcpy(element, bytes, 8);
    } else {
        uint32_t narrow = 0;
        memcpy(&narrow, bytes, 4);
        *element = widen32(narrow);
    }
}

static void include_in_range(Core *core, uint64_t address, unsigned size) {
    Effect *effect = &core->effect;
    effect->low = address < effect->low ? address : effect->low;
    effect->high = address + size - 1 > effect->high ? address + size - 1 : effect->high;
}

// The general case: element i is at core->dlxv.addresses[i]. The range that timing sees covers
// masked-off elements too, except for an index, which may then be anything.
ALWAYS_INLINE Outcome move_sized(Core *core, const Operation *operation, Direction direction,
                                 unsigned size) {
    const uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = core->dlxv.vectors[REGISTER_VM];
    uint32_t length = dlxv_length(core);
    bool indexed = register_is_v(operation->b);
    core->effect = (Effect){.length = length,
                            .low = UINT64_MAX,
                            .addresses = addresses,
                            .active = core->dlxv.first_inactive < length ? mask : NULL};
    for (uint32_t i = 0; i < length; i++) {
        if (mask_has(mask, i) && !accessible(core, addresses[i], size))
            return core_access_fault(core, direction == LOADING ? "load" : "store", addresses[i],
                                     size, i);
        if (mask_has(mask, i) || (!indexed && memory_contains(&core->memory, addresses[i], size)))
            include_in_range(core, addresses[i], size);
    }
    uint64_t *elements = core->dlxv.vectors[operation->d];
    for (uint32_t i = 0; i < length; i++)
        if (mask_has(mask, i))
            move_element(&elements[i], memory_at(&core->memory, addresses[i]), size, direction);
    return moved(direction);
}

ALWAYS_INLINE void note_access(Core *core, uint64_t low, uint64_t high, const uint64_t *addresses,
                               const uint64_t *active) {
    Effect *effect = &core->effect;
    effect->length = dlxv_length(core);
    effect->low = low;
    effect->high = high;
    effect->addresses = addresses;
    effect->active = active;
}

static bool has_every_page(uint8_t *const *table, uint64_t lowest, uint64_t highest) {
    for (uint64_t at = lowest - lowest % PAGE_BYTES; at <= highest; at += PAGE_BYTES)
        if (!table_page(table, at))
            return false;
    return true;
}

static const uint64_t *mask_if_needed(const Core *core) {
    return dlxv_is_unmasked(core) ? NULL : core->dlxv.vectors[REGISTER_VM];
}

static bool has_pages_of(uint8_t *const *table, const uint64_t *addresses, const uint64_t *mask,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((!mask || mask_has(mask, i)) && !table_page(table, addresses[i]))
            return false;
    return true;
}

// Inactive elements are moved too, where that does no harm, since a branch on the mask is hard
// to predict.
ALWAYS_INLINE void move_active(Core *core, uint64_t *elements, uint8_t *const *table,
                               uint64_t any_address, unsigned size, Direction direction) {
    const uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = core->dlxv.vectors[REGISTER_VM];
    uint64_t *moved = core->dlxv.results;
    size_t length = dlxv_length(core);
    for (size_t i = 0; i < length; i++) {
        uint64_t address =
            any_address ^ ((any_address ^ addresses[i]) & -(uint64_t)mask_has(mask, i));
        uint8_t *places[] = {(uint8_t *)moved, table_page(table, address) + address % PAGE_BYTES};
        if (direction == LOADING)
            move_element(&moved[i], places[1], size, LOADING);
        else
            move_element(&elements[i], places[mask_has(mask, i)], size, STORING);
    }
    if (direction == LOADING)
        core->movers->merge(elements, moved, mask, length);
}

ALWAYS_INLINE bool move_listed(Core *core, const Operation *operation, Direction direction,
                               unsigned size, uint64_t lowest, uint64_t highest) {
    const uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = mask_if_needed(core);
    uint64_t *elements = core->dlxv.vectors[operation->d];
    size_t length = dlxv_length(core);
    if (!memory_contains(&core->memory, highest, size) || (lowest ^ highest) >= TABLE_BYTES ||
        !memory_page(&core->memory, lowest))
        return false;
    uint8_t *const *table = memory_table(&core->memory, lowest);
    if (!has_every_page(table, lowest, highest) && !has_pages_of(table, addresses, mask, length))
        return false;
    if (mask) {
        move_active(core, elements, table, lowest, size, direction);
    } else if ((lowest ^ highest) < PAGE_BYTES) {
        uint8_t *page = table_page(table, lowest);
        UNROLLED
        for (size_t i = 0; i < length; i++)
            move_element(&elements[i], page + addresses[i] % PAGE_BYTES, size, direction);
    } else {
        UNROLLED
        for (size_t i = 0; i < length; i++)
            move_element(&elements[i], table_page(table, addresses[i]) + addresses[i] % PAGE_BYTES,
                         size, direction);
    }
    note_access(core, lowest, highest + size - 1, addresses, mask);
    return true;
}

bool dlxv_move_within(Core *core, const Operation *operation, Direction direction, uint64_t lowest,
                      uint64_t highest) {
    if (type_size(operation->type) == 8)
        return direction == LOADING ? move_listed(core, operation, LOADING, 8, lowest, highest)
                                    : move_listed(core, operation, STORING, 8, lowest, highest);
    return direction == LOADING ? move_listed(core, operation, LOADING, 4, lowest, highest)
                                : move_listed(core, operation, STORING, 4, lowest, highest);
}

Outcome dlxv_move_elements(Core *core, const Operation *operation, Direction direction) {
    return type_size(operation->type) == 8 ? move_sized(core, operation, direction, 8)
                                           : move_sized(core, operation, direction, 4);
}

static Outcome move_indexed(Core *core, const Operation *operation, Direction direction) {
    uint64_t *addresses = core->dlxv.addresses;
    const uint64_t *mask = mask_if_needed(core);
    uint32_t length = dlxv_length(core);
    AddressSpan span = core->movers->offset(addresses, base_address(core, operation),
                                            core->dlxv.vectors[operation->b], length);
    if (mask)
        span = core->movers->span(addresses, mask, length);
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

ALWAYS_INLINE void move_spaced(uint64_t *elements, uint8_t *first, int64_t stride, size_t count,
                               unsigned size, Direction direction) {
    _Pragma("GCC unroll 8") for (size_t i = 0; i < count; i++)
        move_element(&elements[i], first + (int64_t)i * stride, size, direction);
}

// Elements side by side. A masked store writes the inactive ones back as they were.
ALWAYS_INLINE void move_block(Core *core, const Operation *operation, uint8_t *bytes, unsigned size,
                              Direction direction) {
    const Movers *movers = core->movers;
    const uint64_t *mask = mask_if_needed(core);
    uint64_t *elements = core->dlxv.vectors[operation->d];
    size_t length = dlxv_length(core);
    uint64_t *wide = size == 8 ? (uint64_t *)(void *)bytes : mask ? core->dlxv.results : elements;
    if (size == 4 && (mask || direction == LOADING))
        movers->widen(wide, bytes, length);
    uint64_t *to = direction == LOADING ? elements : wide;
    const uint64_t *from = direction == LOADING ? wide : elements;
    if (mask)
        movers->merge(to, from, mask, length);
    else if (size == 8)
        memcpy(to, from, length * size);
    if (size == 4 && direction == STORING)
        movers->narrow(bytes, wide, length);
}

// False, having done nothing, unless they lie in one page that has been touched.
ALWAYS_INLINE bool move_in_page(Core *core, const Operation *operation, const Spacing *spacing,
                                unsigned size, Direction direction) {
    uint8_t *page = memory_page(&core->memory, spacing->base);
    if (!page || (spacing->lowest ^ spacing->highest) >= PAGE_BYTES)
        return false;
    uint8_t *first = page + spacing->base % PAGE_BYTES;
    if (spacing->stride == size)
        move_block(core, operation, first, size, direction);
    else if (dlxv_is_unmasked(core))
        move_spaced(core->dlxv.vectors[operation->d], first, spacing->stride, dlxv_length(core),
                    size, direction);
    else
        return false;
    return true;
}

ALWAYS_INLINE Outcome move_evenly(Core *core, const Operation *operation, uint64_t stride,
                                  unsigned size, Direction direction) {
    Spacing spacing = spacing_of(core, operation, stride, size);
    const uint64_t *mask = mask_if_needed(core);
    bool is_done = spacing.is_sound && move_in_page(core, operation, &spacing, size, direction);
    bool omits_addresses = is_done && !mask && core->may_omit_addresses;
    uint64_t *addresses = omits_addresses ? NULL : core->dlxv.addresses;
    if (!omits_addresses)
        core->movers->ramp(addresses, spacing.base, stride, dlxv_length(core));
    if (is_done)
        note_access(core, spacing.lowest, spacing.highest + size - 1, addresses, mask);
    else if (!spacing.is_sound ||
             !dlxv_move_within(core, operation, direction, spacing.lowest, spacing.highest))
        return dlxv_move_elements(core, operation, direction);
    return moved(direction);
}

static Outcome move_strided(Core *core, const Operation *operation, uint64_t stride,
                            Direction direction) {
    if (type_size(operation->type) == 8)
        return direction == LOADING ? move_evenly(core, operation, stride, 8, LOADING)
                                    : move_evenly(core, operation, stride, 8, STORING);
    return direction == LOADING ? move_evenly(core, operation, stride, 4, LOADING)
                                : move_evenly(core, operation, stride, 4, STORING);
}

// Unmasked 64-bit elements side by side are a block copy for each page.
static bool copy_pages(Core *core, const Operation *operation, Direction direction) {
    uint64_t base = base_address(core, operation);
    size_t size = (size_t)dlxv_length(core) * 8;
    uint64_t *elements = core->dlxv.vectors[operation->d];
    if (base % 8 || !(direction == LOADING ? memory_read(&core->memory, base, elements, size)
                                           : memory_write(&core->memory, base, elements, size)))
        return false;
    note_access(core, base, base + size - 1, NULL, NULL);
    return true;
}

ALWAYS_INLINE Outcome move_consecutive(Core *core, const Operation *operation,
                                       Direction direction) {
    unsigned size = type_size(operation->type);
    if (size == 8 && dlxv_is_unmasked(core) && copy_pages(core, operation, direction))
        return moved(direction);
    return move_strided(core, operation, size, direction);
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
    return stride == 1 ? move_consecutive(core, &access, direction)
                       : move_strided(core, &access, in_bytes(stride), direction);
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
