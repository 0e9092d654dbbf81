// Executes one operation. It is inline so that the machine's loop and this switch compile as one.
// Each behaviour in instructions.def has a RUN_ macro here.
#pragma once

#include "emu/core/dlxv/elements.h"
#include "emu/core/operations.h"
#include "isa/dlxv/table.h"

// A set that borrows these rows executes those that it gives HANDLER_BORROWED.
struct Borrower {
    Executor *rows[OPCODE_LIMIT];
};

#define HANDLER_OF(opcode) (FIRST_HANDLER + (opcode))
enum { HANDLER_BORROWED = HANDLER_OF(OPCODE_LIMIT), HANDLER_COUNT };

// semantics.c: these are as in Semantics.
void dlxv_decode(const Image *image, size_t index, KernelSet kernels, Operation *operation);
void dlxv_start(Core *core);
void dlxv_hold(Core *core, Holder *holder);
uint64_t dlxv_read(const Core *core, Register id, ElementType type, uint32_t element);
const uint64_t *dlxv_elements(const Core *core, Register id, ElementType type);
const uint64_t *dlxv_mask(const Core *core);
void dlxv_write(Core *core, Register id, ElementType type, uint32_t first, const uint64_t *bits,
                uint32_t count);
// Recomputes first_inactive.
void dlxv_mask_changed(Core *core);
// width.c
bool dlxv_narrows_logic(const Image *image);
// control.c
Executor dlxv_call, dlxv_call_register, dlxv_halt, dlxv_trap, dlxv_node_id, dlxv_node_count,
    dlxv_move_if_zero, dlxv_move_unless_zero;
// printing.c
Executor dlxv_print, dlxv_print_length, dlxv_print_mask, dlxv_printf;
size_t dlxv_printf_arguments(Core *core, PrintfArgument *arguments, size_t most);
// A scalar access of `size` bytes that cannot be made in the usual way. Nearly all fault.
Outcome dlxv_unusual_access(Core *core, const Operation *operation, unsigned size, bool loads);
// vector.c
Executor dlxv_set_length, dlxv_clear_mask, dlxv_set_mask, dlxv_get_mask, dlxv_copy_vector,
    dlxv_create_index, dlxv_count_mask, dlxv_map, dlxv_compare, dlxv_reduce, dlxv_shuffle,
    dlxv_load_mask, dlxv_spread_mask, dlxv_count_leading, dlxv_complement, dlxv_compare_to_zero;
// streams.c
Executor dlxv_stream;
// vector_memory.c
Executor dlxv_load_consecutive, dlxv_store_consecutive, dlxv_load_strided, dlxv_store_strided,
    dlxv_gather, dlxv_scatter, dlxv_load_element, dlxv_store_element, dlxv_load_elements,
    dlxv_store_elements;

typedef uint64_t (*ScalarOperation)(uint64_t a, uint64_t b);

ALWAYS_INLINE uint64_t second_value(const Core *core, const Operation *operation) {
    return core->dlxv.scalars[operation->b] + operation->constant;
}

ALWAYS_INLINE uint64_t base_address(const Core *core, const Operation *operation) {
    return core->dlxv.scalars[operation->a] + operation->constant;
}

ALWAYS_INLINE Outcome run_compute(Core *core, const Operation *operation, ScalarOperation compute) {
    core->dlxv.scalars[operation->d] =
        compute(core->dlxv.scalars[operation->a], second_value(core, operation));
    return OUTCOME_NEXT;
}

ALWAYS_INLINE Outcome run_logical(Core *core, const Operation *operation, ScalarOperation compute) {
    if (!UNLIKELY(core->dlxv.narrows_logic))
        return run_compute(core, operation, compute);
    core->dlxv.scalars[operation->d] =
        compute(widen32(core->dlxv.scalars[operation->a]), widen32(second_value(core, operation)));
    return OUTCOME_NEXT;
}

ALWAYS_INLINE Outcome run_divide(Core *core, const Operation *operation, ScalarOperation compute,
                                 uint64_t divisor_bits) {
    if (UNLIKELY(!(second_value(core, operation) & divisor_bits)))
        return core_fault(core, NULL, "integer divide by zero");
    return run_compute(core, operation, compute);
}

// NULL when the access must fault.
ALWAYS_INLINE uint8_t *accessible(Core *core, uint64_t address, unsigned size) {
    if (UNLIKELY(address % size || !memory_contains(&core->memory, address, size)))
        return NULL;
    return memory_at(&core->memory, address);
}

// `extend` is NULL for a store.
ALWAYS_INLINE Outcome run_access(Core *core, const Operation *operation, unsigned size,
                                 ScalarOperation extend) {
    uint64_t address = base_address(core, operation);
    uint8_t *bytes = accessible(core, address, size);
    if (UNLIKELY(!bytes))
        return dlxv_unusual_access(core, operation, size, extend != NULL);
    if (extend) {
        uint64_t value = 0;
        memcpy(&value, bytes, size);
        core->dlxv.scalars[operation->d] = extend(value, 0);
    } else {
        memcpy(bytes, &core->dlxv.scalars[operation->d], size);
    }
    core->effect.low = address;
    core->effect.high = address + size - 1;
    return OUTCOME_ACCESSED;
}

ALWAYS_INLINE Outcome run_branch(Core *core, const Operation *operation, ScalarOperation holds) {
    if (!holds(core->dlxv.scalars[operation->a], core->dlxv.scalars[operation->b]))
        return OUTCOME_NEXT;
    core->target = (uint32_t)operation->constant;
    return OUTCOME_BRANCHED;
}

typedef enum { LOADING, STORING } Direction;

// Loads or stores each active element i at core->dlxv.addresses[i].
Outcome dlxv_move_elements(Core *core, const Operation *operation, Direction direction);
// The same, more quickly, when there are elements and the active ones' addresses are aligned and
// run from `lowest` to `highest`. Returns false, having done nothing, unless all are in touched
// pages of one table.
bool dlxv_move_within(Core *core, const Operation *operation, Direction direction, uint64_t lowest,
                      uint64_t highest);

ALWAYS_INLINE Outcome moved(Direction direction) {
    return direction == LOADING ? OUTCOME_VECTOR_LOADED : OUTCOME_VECTOR_STORED;
}

ALWAYS_INLINE void dlxv_note_access(Core *core, uint64_t low, uint64_t high,
                                    const uint64_t *addresses, const uint64_t *active) {
    Effect *effect = &core->effect;
    effect->length = dlxv_length(core);
    effect->low = low;
    effect->high = high;
    effect->addresses = addresses;
    effect->active = active;
}

ALWAYS_INLINE void dlxv_copy_block(const Core *core, void *elements, uint8_t *bytes, size_t size,
                                   Direction direction) {
    if (direction == LOADING)
        core->movers->copy(elements, bytes, size);
    else
        core->movers->copy(bytes, elements, size);
}

// Most vector accesses are unmasked, and within one page that is already there.
ALWAYS_INLINE Outcome run_block(Core *core, const Operation *operation, Direction direction,
                                Executor *any_case) {
    uint64_t size = operation->item_size;
    uint64_t base = base_address(core, operation);
    uint64_t last = base + dlxv_length(core) * size - 1;
    if (UNLIKELY(!dlxv_is_unmasked(core) || base & (size - 1) || (base ^ last) >= PAGE_BYTES ||
                 last >= core->memory.size || !dlxv_holds(core, operation->d, (unsigned)size) ||
                 (size == 4 && !core->may_omit_addresses)))
        return any_case(core, operation);
    uint8_t *page = memory_page(&core->memory, base);
    if (UNLIKELY(!page))
        return any_case(core, operation);
    dlxv_note_access(core, base, last, NULL, NULL);
    dlxv_copy_block(core, core->dlxv.vectors[operation->d], page + base % PAGE_BYTES,
                    (size_t)(last - base + 1), direction);
    return moved(direction);
}

ALWAYS_INLINE Outcome dlxv_limit_length(Core *core, const Operation *operation) {
    int64_t wanted = (int64_t)second_value(core, operation);
    if (UNLIKELY(wanted < 0)) {
        dlxv_set_length(core, operation);
        return OUTCOME_FAULTED;
    }
    core->dlxv.scalars[operation->d] = core->dlxv.scalars[REGISTER_VLR] =
        wanted < core->mvl ? (uint64_t)wanted : core->mvl;
    return OUTCOME_NEXT;
}

// With no mask and nothing to convert, repack or check, the kernel writes straight to the
// destination.
ALWAYS_INLINE Outcome run_map(Core *core, const Operation *operation) {
    const uint32_t *packed = core->dlxv.packed_count;
    uint32_t length = dlxv_length(core);
    bool are_held = type_size(operation->type) == 8
                        ? !(packed[operation->d] | packed[operation->a] | packed[operation->b])
                        : packed[operation->d] >= length && packed[operation->a] >= length &&
                              (operation->shape != SHAPE_VECTORS || packed[operation->b] >= length);
    if (UNLIKELY(core->dlxv.first_inactive < length || !operation->is_plain || !are_held))
        return dlxv_map(core, operation);
    core->flops += (uint64_t)operation->counts_flops * length;
    operation->kernel(core->dlxv.vectors[operation->d], core->dlxv.vectors[operation->a],
                      core->dlxv.vectors[operation->b], length, operation->shape);
    core->effect.length = length;
    return OUTCOME_VECTOR;
}

#define RUN_COMPUTE(function) run_compute(core, operation, op_##function)
#define RUN_FLOP(function) (core->flops++, RUN_COMPUTE(function))
#define RUN_LOGICAL(function) run_logical(core, operation, op_##function)
#define RUN_DIVIDE32(function) run_divide(core, operation, op_##function, UINT32_MAX)
#define RUN_DIVIDE64(function) run_divide(core, operation, op_##function, UINT64_MAX)
#define RUN_LOAD1(function) run_access(core, operation, 1, op_##function)
#define RUN_LOAD2(function) run_access(core, operation, 2, op_##function)
#define RUN_LOAD4(function) run_access(core, operation, 4, op_##function)
#define RUN_LOAD8(function) run_access(core, operation, 8, op_##function)
#define RUN_STORE1(function) run_access(core, operation, 1, NULL)
#define RUN_STORE2(function) run_access(core, operation, 2, NULL)
#define RUN_STORE4(function) run_access(core, operation, 4, NULL)
#define RUN_STORE8(function) run_access(core, operation, 8, NULL)
#define RUN_BRANCH(function) run_branch(core, operation, op_##function)
#define RUN_CUSTOM(function) dlxv_##function(core, operation)
#define RUN_LIMITING(function) dlxv_##function(core, operation)
#define RUN_LOADING(function) run_block(core, operation, LOADING, dlxv_##function)
#define RUN_STORING(function) run_block(core, operation, STORING, dlxv_##function)
#define RUN_ELEMENT(function) dlxv_##function(core, operation)
#define RUN_ELEMENTS(function) dlxv_##function(core, operation)
#define RUN_MASKING(function) dlxv_##function(core, operation)
#define RUN_VECTOR(function) dlxv_##function(core, operation)
#define RUN_SHUFFLING(function) dlxv_##function(core, operation)
#define RUN_STREAM(function) dlxv_stream(core, operation)
#define RUN_SIGNAL(function) OUTCOME_TRANSFER
#define RUN_TRANSFER(function) OUTCOME_TRANSFER
#define RUN_COMMUTING(function) run_map(core, operation)
#define RUN_ORDERED(function) run_map(core, operation)
#define RUN_INVERTING(function) run_map(core, operation)
#define RUN_SELECTING(function) run_map(core, operation)
#define RUN_BITWISE(function) run_map(core, operation)
#define RUN_SHIFTING(function) run_map(core, operation)
#define RUN_EQUALITY(function) dlxv_compare(core, operation)
#define RUN_RANKING(function) dlxv_compare(core, operation)
#define RUN_SUMMING(function) dlxv_reduce(core, operation)
#define RUN_REDUCING(function) dlxv_reduce(core, operation)

ALWAYS_INLINE Outcome dlxv_execute(Core *core, const Operation *operation) {
    switch (operation->handler) {
#define OP(name, opcode, spellings, operands, unit, behaviour, function, values, meaning)          \
    case HANDLER_OF(opcode):                                                                       \
        return RUN_##behaviour(function);
#include "isa/dlxv/instructions.def"
#undef OP
    case HANDLER_BORROWED: return core->dlxv.borrower->rows[operation->opcode](core, operation);
    case HANDLER_YIELD: return OUTCOME_TRANSFER;
    case HANDLER_END: return OUTCOME_ENDED;
    default: __builtin_unreachable();
    }
}
