// Where the NYU dialect's instructions differ from the rows that they share: addresses count words
// of two small memories, a wrong length faults only when it is used, and POP counts the whole mask.
#include "isa/nyu/nyu.h"
#include "emu/core/dlxv/execute.h"

#include <inttypes.h>

static bool holds(const WordMemory *memory, int64_t word) {
    return word >= 0 && word < memory->words;
}

static uint64_t address_of(const WordMemory *memory, int64_t word) {
    return memory->address + (uint64_t)word * NYU_WORD_BYTES;
}

// `element` is -1 for a scalar.
static Outcome range_fault(Core *core, const WordMemory *memory, Direction direction, int64_t word,
                           int64_t element) {
    FREED_BY(buffer_free) Buffer which = {0};
    if (element >= 0)
        buffer_printf(&which, " of element %" PRId64, element);
    return core_fault(core,
                      "check the base register, the offset or stride, and the loop's end test",
                      "the %s%s at address %" PRId64 " is out of range: %s has %u words",
                      direction == LOADING ? "load" : "store", buffer_text(&which), word,
                      memory->name, memory->words);
}

static Outcome move_scalar(Core *core, const Operation *operation, Direction direction) {
    const WordMemory *memory = &nyu_memories[NYU_SDMEM];
    int64_t word = (int64_t)base_address(core, operation);
    if (!holds(memory, word))
        return range_fault(core, memory, direction, word, -1);
    Operation access = {.d = operation->d, .a = REGISTER_R0, .constant = address_of(memory, word)};
    return run_access(core, &access, NYU_WORD_BYTES,
                      direction == LOADING ? op_sign_extend32 : NULL);
}

// Element i is at core->dlxv.addresses[i], which is that of a word from `lowest` to `highest`.
static Outcome move_vector(Core *core, const Operation *operation, Direction direction,
                           int64_t lowest, int64_t highest) {
    const WordMemory *memory = &nyu_memories[NYU_VDMEM];
    if (holds(memory, lowest) && holds(memory, highest)) {
        if (dlxv_is_unmasked(core) &&
            dlxv_move_within(core, operation, direction, address_of(memory, lowest),
                             address_of(memory, highest)))
            return moved(direction);
    } else {
        for (uint32_t i = 0, length = dlxv_length(core); i < length; i++) {
            int64_t word = (int64_t)(core->dlxv.addresses[i] - memory->address) / NYU_WORD_BYTES;
            if (mask_has(dlxv_mask(core), i) && !holds(memory, word))
                return range_fault(core, memory, direction, word, i);
        }
    }
    return dlxv_move_elements(core, operation, direction);
}

static Outcome move_strided(Core *core, const Operation *operation, Direction direction,
                            int64_t stride) {
    int64_t length = dlxv_length(core);
    int64_t first = signed32(core->dlxv.scalars[operation->a]);
    int64_t last = first + (length - 1) * stride;
    core->movers->ramp(core->dlxv.addresses, address_of(&nyu_memories[NYU_VDMEM], first),
                       (uint64_t)stride * NYU_WORD_BYTES, (size_t)length);
    return move_vector(core, operation, direction, stride < 0 ? last : first,
                       stride < 0 ? first : last);
}

static Outcome move_indexed(Core *core, const Operation *operation, Direction direction) {
    const void *indices = dlxv_source(core, operation->b, NYU_WORD_BYTES, false);
    int64_t base = signed32(core->dlxv.scalars[operation->a]);
    uint64_t *addresses = core->dlxv.addresses;
    int32_t least = INT32_MAX;
    int32_t greatest = INT32_MIN;
    for (size_t i = 0, length = dlxv_length(core); i < length; i++) {
        int32_t index = (int32_t)signed32(packed_get(indices, i, NYU_WORD_BYTES));
        least = index < least ? index : least;
        greatest = index > greatest ? index : greatest;
        addresses[i] = address_of(&nyu_memories[NYU_VDMEM], base + index);
    }
    return move_vector(core, operation, direction, base + least, base + greatest);
}

// Most accesses are unmasked, and lie within one page.
ALWAYS_INLINE Outcome move_consecutive(Core *core, const Operation *operation,
                                       Direction direction) {
    const WordMemory *memory = &nyu_memories[NYU_VDMEM];
    uint32_t length = dlxv_length(core);
    int64_t word = (int64_t)core->dlxv.scalars[operation->a];
    uint64_t low = address_of(memory, word);
    uint64_t high = low + (uint64_t)length * NYU_WORD_BYTES - 1;
    bool is_block = dlxv_is_unmasked(core) && holds(memory, word) &&
                    holds(memory, word + length - 1) && (low ^ high) < PAGE_BYTES;
    uint8_t *bytes = is_block ? accessible(core, low, NYU_WORD_BYTES) : NULL;
    if (!bytes)
        return move_strided(core, operation, direction, 1);
    size_t size = (size_t)length * NYU_WORD_BYTES;
    if (direction == LOADING)
        core->movers->copy(dlxv_destination(core, operation->d, NYU_WORD_BYTES), bytes, size);
    else
        core->movers->copy(bytes, dlxv_source(core, operation->d, NYU_WORD_BYTES, false), size);
    dlxv_note_access(core, low, high, NULL, NULL);
    return moved(direction);
}

// Divides towards zero, then steps down each quotient that this rounded up.
static Outcome divide_to_floor(Core *core, const Operation *operation) {
    const uint64_t *dividends = dlxv_wide(core, operation->a);
    const uint64_t *divisors = dlxv_wide(core, operation->b);
    uint64_t *steps = core->dlxv.addresses;
    uint32_t length = dlxv_length(core);
    for (uint32_t i = 0; i < length; i++) {
        uint64_t divisor = divisors[operation->shape == SHAPE_VECTORS ? i : 0];
        steps[i] = mask_has(dlxv_mask(core), i) && op_rem_int32(dividends[i], divisor) &&
                   signed32(dividends[i] ^ divisor) < 0;
    }
    Outcome outcome = dlxv_map(core, operation);
    for (uint32_t i = 0; outcome != OUTCOME_FAULTED && i < length; i++)
        dlxv_wide(core, operation->d)[i] -= steps[i];
    return outcome;
}

static Outcome load_scalar(Core *core, const Operation *operation) {
    return move_scalar(core, operation, LOADING);
}

static Outcome store_scalar(Core *core, const Operation *operation) {
    return move_scalar(core, operation, STORING);
}

static uint64_t asked_length(const Core *core) {
    return dlxv_read(core, REGISTER_VLR, TYPE_INT64, 0);
}

static Outcome length_fault(Core *core) {
    return core_fault(core, "check the value that the latest MTCL gave it",
                      "the vector length %" PRId64 " is outside 0 to %u",
                      (int64_t)asked_length(core), core->mvl);
}

static Outcome get_length(Core *core, const Operation *operation) {
    core->dlxv.scalars[operation->d] = asked_length(core);
    return OUTCOME_NEXT;
}

static Outcome set_length(Core *core, const Operation *operation) {
    int64_t length = (int64_t)core->dlxv.scalars[operation->b];
    int64_t held = length < 0 ? 0 : length > core->mvl ? core->mvl : length;
    core->dlxv.scalars[REGISTER_VLR] = (uint64_t)held;
    core->dlxv.excess_length = (uint64_t)length - (uint64_t)held;
    return OUTCOME_NEXT;
}

static Outcome count_whole_mask(Core *core, const Operation *operation) {
    core->dlxv.scalars[operation->d] = mask_count(dlxv_mask(core), core->mvl);
    core->effect.length = core->mvl;
    return OUTCOME_VECTOR;
}

// One function for each row, so that none pays to set up another's loops.
#define WITHIN_LENGTH(name, result)                                                                \
    static Outcome name(Core *core, const Operation *operation) {                                  \
        return UNLIKELY(core->dlxv.excess_length) ? length_fault(core) : (result);                 \
    }
#define STRIDE signed32(core->dlxv.scalars[operation->b])

WITHIN_LENGTH(load_consecutive, move_consecutive(core, operation, LOADING))
WITHIN_LENGTH(store_consecutive, move_consecutive(core, operation, STORING))
WITHIN_LENGTH(load_strided, move_strided(core, operation, LOADING, STRIDE))
WITHIN_LENGTH(store_strided, move_strided(core, operation, STORING, STRIDE))
WITHIN_LENGTH(gather, move_indexed(core, operation, LOADING))
WITHIN_LENGTH(scatter, move_indexed(core, operation, STORING))
WITHIN_LENGTH(map, run_map(core, operation))
WITHIN_LENGTH(divide, (core->image->variant == NYU_FLOORS_DIVISION ? divide_to_floor
                                                                   : dlxv_map)(core, operation))
WITHIN_LENGTH(shuffle, dlxv_shuffle(core, operation))
WITHIN_LENGTH(compare, dlxv_compare(core, operation))

// clang-format off
static const struct Borrower borrower = {{
    [OP_LW] = load_scalar, [OP_SW] = store_scalar,
    [OP_MTVL] = set_length, [OP_MFVL] = get_length, [OP_POP] = count_whole_mask,
    [OP_LV] = load_consecutive, [OP_SV] = store_consecutive,
    [OP_LVWS] = load_strided, [OP_SVWS] = store_strided, [OP_LVI] = gather, [OP_SVI] = scatter,
    [OP_ADDV] = map, [OP_SUBV] = map, [OP_MULV] = map, [OP_DIVV] = divide,
    [OP_UNPACKLO] = shuffle, [OP_UNPACKHI] = shuffle, [OP_PACKLO] = shuffle, [OP_PACKHI] = shuffle,
    [OP_SEQV] = compare, [OP_SNEV] = compare, [OP_SLTV] = compare,
    [OP_SGTV] = compare, [OP_SLEV] = compare, [OP_SGEV] = compare,
}};
// clang-format on

static void decode(const Image *image, size_t index, KernelSet kernels, Operation *operation) {
    dlxv_decode(image, index, kernels, operation);
    if (borrower.rows[operation->opcode])
        operation->handler = HANDLER_BORROWED;
}

static void start(Core *core) {
    dlxv_start(core);
    core->dlxv.borrower = &borrower;
}

const Semantics nyu_semantics = {decode,    start,         dlxv_hold, dlxv_length,
                                 dlxv_read, dlxv_elements, dlxv_mask, dlxv_write};
