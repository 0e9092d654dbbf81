// Instructions on masks, which go a word at a time.
#include "emu/core/riscv/vector_unit.h"

static uint64_t word_of(const uint8_t *vector, uint32_t first) {
    return riscv_bits_of(vector)[first / MASK_WORD_BITS];
}

static void write_word(const RvOperands *operands, uint32_t first, uint64_t word) {
    mask_merge(&riscv_bits_of(operands->vd)[first / MASK_WORD_BITS], word,
               riscv_active_bits(operands, first));
}

static Outcome combine(Core *core, const Operation *operation, RvElementRule *rule) {
    RvOperands operands = riscv_begin(core, operation);
    const uint8_t *vs1 = riscv_vector_at(core, operation->b);
    for (uint32_t first = 0; first < operands.length; first += MASK_WORD_BITS) {
        RvElement words = {.a = word_of(operands.vs2, first), .b = word_of(vs1, first)};
        write_word(&operands, first, rule(&words));
    }
    return riscv_end(core, operation, operands.length);
}

#define LOGIC(name, result)                                                                        \
    RV_RULE(name, result) RV_FUNCTION(name, combine(core, operation, name##_rule))
// clang-format off
LOGIC(vmand,  e->a & e->b)
LOGIC(vmnand, ~(e->a & e->b))
LOGIC(vmandn, e->a & ~e->b)
LOGIC(vmor,   e->a | e->b)
LOGIC(vmnor,  ~(e->a | e->b))
LOGIC(vmorn,  e->a | ~e->b)
LOGIC(vmxor,  e->a ^ e->b)
LOGIC(vmxnor, ~(e->a ^ e->b))
// clang-format on

static uint64_t active_and_set(const RvOperands *operands, uint32_t first) {
    return word_of(operands->vs2, first) & riscv_active_bits(operands, first);
}

Outcome riscv_vcpop(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start)
        return riscv_refuse_vstart(core);
    uint64_t count = 0;
    for (uint32_t first = 0; first < operands.length; first += MASK_WORD_BITS)
        count += (uint64_t)__builtin_popcountll(active_and_set(&operands, first));
    core->riscv.scalars[operation->d] = count;
    return riscv_end(core, operation, operands.length);
}

Outcome riscv_vfirst(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start)
        return riscv_refuse_vstart(core);
    uint32_t first = 0;
    while (first < operands.length && !active_and_set(&operands, first))
        first += MASK_WORD_BITS;
    core->riscv.scalars[operation->d] =
        first < operands.length
            ? first + (uint64_t)__builtin_ctzll(active_and_set(&operands, first))
            : UINT64_MAX;
    return riscv_end(core, operation, operands.length);
}

typedef enum { MARK_BEFORE = 1, MARK_FIRST = 2 } Marks;

static Outcome mark_first(Core *core, const Operation *operation, unsigned marks) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start)
        return riscv_refuse_vstart(core);
    bool is_past = false;
    for (uint32_t first = 0; first < operands.length; first += MASK_WORD_BITS) {
        uint64_t set = active_and_set(&operands, first);
        uint64_t lowest = set & -set;
        uint64_t word = (marks & MARK_BEFORE ? lowest - 1 : 0) | (marks & MARK_FIRST ? lowest : 0);
        write_word(&operands, first, is_past ? 0 : word);
        is_past |= set != 0;
    }
    return riscv_end(core, operation, operands.length);
}

RV_FUNCTION(vmsbf, mark_first(core, operation, MARK_BEFORE))
RV_FUNCTION(vmsof, mark_first(core, operation, MARK_FIRST))
RV_FUNCTION(vmsif, mark_first(core, operation, MARK_BEFORE | MARK_FIRST))

Outcome riscv_viota(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start)
        return riscv_refuse_vstart(core);
    uint64_t count = 0;
    core->hidden_work += operands.length;
    for (uint32_t i = 0; i < operands.length; i++) {
        if (!riscv_is_active(&operands, i))
            continue;
        riscv_put(operands.vd, operands.sew, i, count);
        count += riscv_get(operands.vs2, 1, i);
    }
    return riscv_end(core, operation, operands.length);
}
