// The loop over a vector instruction's elements. Most instructions give only what one element is.
//
// An instruction's function runs once its groups are known to be legal. Agnostic elements are not
// its concern, but to follow them vector_agnostic.c may run it a second time, on other `vectors`,
// and then put back `fflags`, `vxsat` and Core.flops. It must keep no other state.
#pragma once

#include "emu/core/riscv/execute.h"

// One element's operands, in the low bits with zeros above.
typedef struct {
    uint64_t a; // of vs2
    uint64_t b; // of vs1, or the scalar or immediate at SEW. In a reduction, the result so far.
    uint64_t d; // of vd, as it was
    unsigned a_bits, b_bits, d_bits;
    uint32_t index;
    bool carry;          // its bit of v0, where that is an operand and not the mask
    RiscvRegisters *own; // for frm and vxrm, and to set fflags and vxsat
} RvElement;

// Only the low `d_bits` of the result are kept.
typedef uint64_t RvElementRule(const RvElement *element);

// vd[i] = rule(element i), for each active element, at the widths that shapes.def gives the
// instruction. That covers widening, narrowing, accumulating and compares.
Outcome riscv_each_element(Core *core, const Operation *operation, RvElementRule *rule);
// b = rule(a, b) for each active element in order, from b = vs1[0] and into vd[0].
Outcome riscv_reduce(Core *core, const Operation *operation, RvElementRule *rule);

// An instruction's operands, for a function with a loop of its own.
typedef struct {
    uint8_t *vd;
    const uint8_t *vs2, *vs1; // vs1 is NULL where there is a scalar instead
    uint64_t scalar;          // a real is unboxed; an integer has all its 64 bits
    const uint64_t *mask;     // v0, or NULL if the instruction does not read it
    uint32_t start, length;   // vstart and vl
    unsigned sew;
} RvOperands;

ALWAYS_INLINE uint8_t *riscv_vector_at(const Core *core, unsigned number) {
    // So that a test of a pointer made from this is known to say only whether there is one.
    if (!core->riscv.vectors)
        __builtin_unreachable();
    return core->riscv.vectors + (size_t)(number % REGISTERS_PER_FILE) * core->riscv.vlenb;
}

// A register as a mask.
ALWAYS_INLINE uint64_t *riscv_bits_of(const uint8_t *vector) {
    return (uint64_t *)(void *)vector;
}

ALWAYS_INLINE uint64_t riscv_scalar_operand(const Core *core, const Operation *operation) {
    enum { FORM_IMMEDIATE = 3, QUIET_NAN = 0x7fc00000 };
    uint32_t word = (uint32_t)operation->constant;
    if ((word >> 12 & 7) == FORM_IMMEDIATE)
        return riscv_rows[operation->opcode].syntax.operands[2] == ARG_UIMM5
                   ? word >> 15 & 31
                   : (uint64_t)sign_extend(word >> 15, 5);
    uint64_t value = core->riscv.scalars[operation->b];
    if (mode_sew(core->effect.mode) == 64 || !register_is_f(operation->b))
        return value;
    return value >= NAN_BOX ? (uint32_t)value : QUIET_NAN;
}

// This changes nothing, so a function may look at the operands and then use riscv_each_element.
ALWAYS_INLINE RvOperands riscv_begin(const Core *core, const Operation *operation) {
    uint32_t word = (uint32_t)operation->constant;
    bool has_vs1 = register_is_v(operation->b);
    return (RvOperands){.vd = riscv_vector_at(core, word >> 7),
                        .vs2 = riscv_vector_at(core, word >> 20),
                        .vs1 = has_vs1 ? riscv_vector_at(core, word >> 15) : NULL,
                        .scalar = has_vs1 ? 0 : riscv_scalar_operand(core, operation),
                        .mask = word & FIELD_UNMASKED ? NULL : riscv_bits_of(core->riscv.vectors),
                        .start = core->riscv.vstart,
                        .length = (uint32_t)core->riscv.scalars[REGISTER_VLR],
                        .sew = mode_sew(core->effect.mode)};
}

// Whether every element from 0 to vl is active.
ALWAYS_INLINE bool riscv_is_dense(const RvOperands *operands) {
    return !operands->mask && !operands->start;
}

ALWAYS_INLINE bool riscv_is_active(const RvOperands *operands, uint32_t element) {
    return !operands->mask || mask_has(operands->mask, element);
}

// After the work, which was on `active` elements. One that also reads vd is two flops.
ALWAYS_INLINE Outcome riscv_end(Core *core, const Operation *operation, uint32_t active) {
    if (operation->counts_flops)
        core->flops += (uint64_t)active << register_is_v(operation->c);
    core->riscv.vstart = 0;
    core->effect.length = (uint32_t)core->riscv.scalars[REGISTER_VLR];
    return OUTCOME_VECTOR;
}

// The fault for an instruction that cannot resume part way.
Outcome riscv_refuse_vstart(Core *core);

// Elements have 1, 8, 16, 32 or 64 bits.
ALWAYS_INLINE uint64_t riscv_get(const uint8_t *vector, unsigned bits, size_t index) {
#define GET(type)                                                                                  \
    {                                                                                              \
        type value = 0;                                                                            \
        memcpy(&value, vector + index * sizeof value, sizeof value);                               \
        return value;                                                                              \
    }
    switch (bits) {
    case 64: GET(uint64_t)
    case 32: GET(uint32_t)
    case 16: GET(uint16_t)
    case 8: return vector[index];
    default: return vector[index / 8] >> index % 8 & 1;
    }
#undef GET
}

ALWAYS_INLINE void riscv_put(uint8_t *vector, unsigned bits, size_t index, uint64_t value) {
    switch (bits) {
    case 64: memcpy(vector + index * 8, &value, 8); break;
    case 32: memcpy(vector + index * 4, &(uint32_t){(uint32_t)value}, 4); break;
    case 16: memcpy(vector + index * 2, &(uint16_t){(uint16_t)value}, 2); break;
    case 8: vector[index] = (uint8_t)value; break;
    default: mask_put(riscv_bits_of(vector), index, value & 1);
    }
}

ALWAYS_INLINE int64_t riscv_signed(uint64_t value, unsigned bits) {
    switch (bits) {
    case 64: return (int64_t)value;
    case 32: return (int32_t)value;
    case 16: return (int16_t)value;
    default: return (int8_t)value;
    }
}

// A result is an expression of the RvElement `e`.
#define RV_RULE(name, result)                                                                      \
    ALWAYS_INLINE uint64_t name##_rule(const RvElement *e) {                                       \
        return (uint64_t)(result);                                                                 \
    }
#define RV_EACH(name, result)                                                                      \
    RV_RULE(name, result) RV_FUNCTION(name, riscv_each_element(core, operation, name##_rule))
