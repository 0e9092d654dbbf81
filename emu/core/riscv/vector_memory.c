// Vector loads and stores. As under Linux, an element need not be aligned. Every address is checked
// before any element moves, so that a fault changes nothing.
#include "emu/core/riscv/vector_unit.h"

typedef enum { LOADING, STORING, LOADING_UNTIL_FAULT } Direction;

typedef struct {
    Direction direction;
    RvOperands operands; // its sew is that of the data
    unsigned fields;
    size_t field_distance; // bytes from one field's registers to the next's
    uint64_t *addresses;   // of each element's first field
    bool is_monotonic;     // they only rise or only fall
} Transfer;

ALWAYS_INLINE uint64_t base_of(const Core *core, const Operation *operation) {
    return core->riscv.scalars[operation->a];
}

static unsigned segment_size(const Transfer *transfer) {
    return transfer->fields * transfer->operands.sew / 8;
}

ALWAYS_INLINE bool is_guarded(const Core *core, uint64_t address, uint64_t size) {
    const RiscvRegisters *own = &core->riscv;
    return address < own->guarded.first + own->guarded.size && own->guarded.first < address + size;
}

// Whether a range is in memory, and its pages are there or can now be made.
static bool commit(Memory *memory, uint64_t address, uint64_t size) {
    if (!memory_contains(memory, address, size))
        return false;
    for (uint64_t at = address; at < address + size; at += memory_run(at, PAGE_BYTES))
        if (!memory_at(memory, at))
            return false;
    return true;
}

ALWAYS_INLINE Outcome moved(Core *core, Direction direction, uint32_t length, uint64_t low,
                            uint64_t high) {
    Effect *effect = &core->effect;
    effect->length = length;
    effect->low = low;
    effect->high = high;
    effect->addresses = effect->active = NULL;
    core->riscv.vstart = 0;
    return direction == STORING ? OUTCOME_VECTOR_STORED : OUTCOME_VECTOR_LOADED;
}

// False, with the fault set, if an active element cannot be moved. A load until a fault ends there
// instead, unless that is element 0.
static bool check_elements(Core *core, Transfer *transfer) {
    RvOperands *operands = &transfer->operands;
    unsigned size = segment_size(transfer);
    bool stores = transfer->direction == STORING;
    for (uint32_t i = operands->start; i < operands->length; i++) {
        uint64_t address = transfer->addresses[i];
        if (!riscv_is_active(operands, i))
            continue;
        if (commit(&core->memory, address, size)) {
            if (stores && is_guarded(core, address, size) &&
                !riscv_may_store(core, address, size)) {
                buffer_printf(&core->fault.message, " (element %u)", (unsigned)i);
                return false;
            }
        } else if (transfer->direction == LOADING_UNTIL_FAULT && i) {
            core->riscv.scalars[REGISTER_VLR] = operands->length = i;
        } else {
            bool is_inside = memory_contains(&core->memory, address, size);
            core_access_fault(core, stores ? "store" : "load", address, is_inside ? 1 : size, i);
            return false;
        }
    }
    return true;
}

// `page` is the one that holds every element, or NULL.
ALWAYS_INLINE void move_element(Memory *memory, uint8_t *page, uint64_t address, uint8_t *element,
                                size_t size, bool stores) {
    if (!page && UNLIKELY(address % PAGE_BYTES > PAGE_BYTES - size)) {
        (void)(stores ? memory_write(memory, address, element, size)
                      : memory_read(memory, address, element, size));
        return;
    }
    uint8_t *bytes =
        (page ? page : table_page(memory_table(memory, address), address)) + address % PAGE_BYTES;
    memcpy(stores ? bytes : element, stores ? element : bytes, size);
}

ALWAYS_INLINE void move_of_size(Memory *memory, uint8_t *page, Transfer transfer, size_t size,
                                size_t fields) {
    for (uint32_t first = 0; first < transfer.operands.length; first += MASK_WORD_BITS)
        for (uint64_t left = riscv_active_bits(&transfer.operands, first); left; left &= left - 1) {
            size_t i = first + (size_t)__builtin_ctzll(left);
            for (size_t field = 0; field < fields; field++)
                move_element(memory, page, transfer.addresses[i] + field * size,
                             transfer.operands.vd + field * transfer.field_distance + i * size,
                             size, transfer.direction == STORING);
        }
}

ALWAYS_INLINE void move_fields(Memory *memory, uint8_t *page, const Transfer *transfer,
                               size_t fields) {
    switch (transfer->operands.sew) {
    case 8: move_of_size(memory, page, *transfer, 1, fields); break;
    case 16: move_of_size(memory, page, *transfer, 2, fields); break;
    case 32: move_of_size(memory, page, *transfer, 4, fields); break;
    default: move_of_size(memory, page, *transfer, 8, fields);
    }
}

// They lie from `low` to `high`, in pages that are there.
static void move_elements(Memory *memory, const Transfer *transfer, uint64_t low, uint64_t high) {
    uint8_t *page = (low ^ high) < PAGE_BYTES ? memory_page(memory, low) : NULL;
    if (page && transfer->fields == 1)
        move_fields(memory, page, transfer, 1);
    else
        move_fields(memory, page, transfer, transfer->fields);
}

// Of the active elements' addresses. `lowest` is above `highest` if there are none.
typedef struct {
    uint64_t lowest, highest;
} Span;

ALWAYS_INLINE void include(Span *span, uint64_t address) {
    span->lowest = address < span->lowest ? address : span->lowest;
    span->highest = address > span->highest ? address : span->highest;
}

static Span span_of(const Transfer *transfer) {
    Span span = {UINT64_MAX, 0};
    for (uint32_t first = 0; first < transfer->operands.length; first += MASK_WORD_BITS) {
        const uint64_t *addresses = transfer->addresses + first;
        uint64_t left = riscv_active_bits(&transfer->operands, first);
        if (left && transfer->is_monotonic) {
            include(&span, addresses[MASK_WORD_BITS - 1 - __builtin_clzll(left)]);
            left &= -left;
        }
        for (; left; left &= left - 1)
            include(&span, addresses[__builtin_ctzll(left)]);
    }
    return span;
}

// Whether no element needs a check of its own. This makes no page, for the elements may miss some.
static bool is_sound(const Core *core, const Transfer *transfer, Span span) {
    const Memory *memory = &core->memory;
    uint64_t size = segment_size(transfer);
    if (span.lowest > span.highest || span.lowest < memory->low ||
        !memory_contains(memory, span.highest, size))
        return false;
    size += span.highest - span.lowest;
    if (size / PAGE_BYTES > transfer->operands.length ||
        (transfer->direction == STORING && is_guarded(core, span.lowest, size)))
        return false;
    for (uint64_t at = span.lowest; at < span.lowest + size; at += memory_run(at, PAGE_BYTES))
        if (!memory_page(memory, at))
            return false;
    return true;
}

static const uint64_t *active_elements(const Core *core, const RvOperands *operands) {
    if (!operands->start)
        return operands->mask;
    uint64_t *active = riscv_scratch(core, SCRATCH_WORK);
    for (uint32_t first = 0; first < operands->length; first += MASK_WORD_BITS)
        active[first / MASK_WORD_BITS] = riscv_active_bits(operands, first);
    return active;
}

static Outcome move_listed(Core *core, Transfer *transfer, bool omits_addresses) {
    core->hidden_work += (uint64_t)transfer->operands.length * transfer->fields;
    Span span = span_of(transfer);
    if (!is_sound(core, transfer, span)) {
        if (!check_elements(core, transfer))
            return OUTCOME_FAULTED;
        span = span_of(transfer);
    }
    bool is_empty = span.lowest > span.highest;
    uint64_t low = is_empty ? 1 : span.lowest;
    uint64_t high = is_empty ? 0 : span.highest + segment_size(transfer) - 1;
    if (!is_empty)
        move_elements(&core->memory, transfer, low, high);
    Outcome outcome = moved(core, transfer->direction, transfer->operands.length, low, high);
    if (!omits_addresses) {
        core->effect.addresses = transfer->addresses;
        core->effect.active = active_elements(core, &transfer->operands);
    }
    return outcome;
}

static Transfer transfer_of(const Core *core, const Operation *operation, Direction direction,
                            unsigned size, unsigned fields) {
    const RiscvRegisters *own = &core->riscv;
    size_t group_size = (size_t)own->vlmax * size;
    Transfer transfer = {.direction = direction,
                         .operands = riscv_begin(core, operation),
                         .fields = fields,
                         .field_distance = group_size > own->vlenb ? group_size : own->vlenb,
                         .addresses = riscv_scratch(core, SCRATCH_ADDRESSES)};
    transfer.operands.sew = size * 8;
    return transfer;
}

// Unmasked elements of one field, from vstart to `length`.
static Outcome move_run(Core *core, const Operation *operation, Direction direction, unsigned size,
                        uint32_t length) {
    uint64_t base = base_of(core, operation);
    size_t total = (size_t)length * size;
    if (total && !core->riscv.vstart && commit(&core->memory, base, total) &&
        (direction != STORING || !is_guarded(core, base, total))) {
        uint8_t *data = riscv_vector_at(core, operation->d);
        (void)(direction == STORING ? memory_write(&core->memory, base, data, total)
                                    : memory_read(&core->memory, base, data, total));
        return moved(core, direction, length, base, base + total - 1);
    }
    Transfer transfer = transfer_of(core, operation, direction, size, 1);
    transfer.operands.length = length;
    core->movers->ramp(transfer.addresses, base, size, length);
    return move_listed(core, &transfer, true);
}

// The same, but quick for a run within one page.
ALWAYS_INLINE Outcome move_block(Core *core, const Operation *operation, Direction direction,
                                 unsigned size, uint32_t length) {
    const RiscvRegisters *own = &core->riscv;
    uint64_t base = base_of(core, operation);
    size_t total = (size_t)length * size;
    uint64_t last = base + total - 1;
    if (UNLIKELY(!length || own->vstart || (base ^ last) >= PAGE_BYTES || base < core->memory.low ||
                 last >= core->memory.size ||
                 (direction == STORING && is_guarded(core, base, total))))
        return move_run(core, operation, direction, size, length);
    uint8_t *page = memory_page(&core->memory, base);
    if (UNLIKELY(!page))
        return move_run(core, operation, direction, size, length);
    uint8_t *bytes = page + base % PAGE_BYTES;
    uint8_t *data = riscv_vector_at(core, operation->d);
    Outcome outcome = moved(core, direction, length, base, last);
    memcpy(direction == STORING ? bytes : data, direction == STORING ? data : bytes, total);
    return outcome;
}

static Outcome move_spaced(Core *core, const Operation *operation, Direction direction,
                           uint64_t stride) {
    Transfer transfer =
        transfer_of(core, operation, direction, riscv_encoded_size(operation->constant),
                    riscv_encoded_fields(operation->constant));
    // With such a stride, they can wrap round only if one at an end is out of range.
    transfer.is_monotonic = (int64_t)stride == (int32_t)stride;
    core->movers->ramp(transfer.addresses, base_of(core, operation), stride,
                       transfer.operands.length);
    return move_listed(core, &transfer,
                       riscv_is_dense(&transfer.operands) &&
                           (core->may_omit_addresses || stride == segment_size(&transfer)));
}

ALWAYS_INLINE Outcome move_consecutive(Core *core, const Operation *operation,
                                       Direction direction) {
    unsigned size = riscv_encoded_size(operation->constant);
    unsigned fields = riscv_encoded_fields(operation->constant);
    if (UNLIKELY(fields > 1 || !(operation->constant & FIELD_UNMASKED)))
        return move_spaced(core, operation, direction, (uint64_t)size * fields);
    return move_block(core, operation, direction, size,
                      (uint32_t)core->riscv.scalars[REGISTER_VLR]);
}

static Outcome move_indexed(Core *core, const Operation *operation, Direction direction) {
    Transfer transfer = transfer_of(core, operation, direction, mode_sew(core->effect.mode) / 8,
                                    riscv_encoded_fields(operation->constant));
    uint64_t base = base_of(core, operation);
    unsigned index_bits = riscv_encoded_size(operation->constant) * 8;
    for (uint32_t i = 0; i < transfer.operands.length; i++)
        transfer.addresses[i] = base + riscv_get(transfer.operands.vs2, index_bits, i);
    return move_listed(core, &transfer, false);
}

// It moves bytes, and its Effect counts bits.
static Outcome move_mask(Core *core, const Operation *operation, Direction direction) {
    uint32_t bits = (uint32_t)core->riscv.scalars[REGISTER_VLR];
    Outcome outcome = move_run(core, operation, direction, 1, (bits + 7) / 8);
    core->effect.length = bits;
    return outcome;
}

static Outcome move_whole(Core *core, const Operation *operation, Direction direction) {
    unsigned size = riscv_encoded_size(operation->constant);
    uint32_t count =
        riscv_encoded_fields(operation->constant) * core->riscv.vlenb >> __builtin_ctz(size);
    Outcome outcome = move_block(core, operation, direction, size, count);
    // A store moves bytes, but is timed and shown as the elements that the program works on.
    if (direction == STORING)
        core->effect.length = count >> __builtin_ctz(mode_sew(core->effect.mode) / 8);
    return outcome;
}

RV_FUNCTION(vload, move_consecutive(core, operation, LOADING))
RV_FUNCTION(vstore, move_consecutive(core, operation, STORING))
RV_FUNCTION(vload_until_fault, move_consecutive(core, operation, LOADING_UNTIL_FAULT))
RV_FUNCTION(vload_strided, move_spaced(core, operation, LOADING, core->riscv.scalars[operation->b]))
RV_FUNCTION(vstore_strided,
            move_spaced(core, operation, STORING, core->riscv.scalars[operation->b]))
RV_FUNCTION(vload_indexed, move_indexed(core, operation, LOADING))
RV_FUNCTION(vstore_indexed, move_indexed(core, operation, STORING))
RV_FUNCTION(vload_mask, move_mask(core, operation, LOADING))
RV_FUNCTION(vstore_mask, move_mask(core, operation, STORING))
RV_FUNCTION(vload_whole, move_whole(core, operation, LOADING))
RV_FUNCTION(vstore_whole, move_whole(core, operation, STORING))
