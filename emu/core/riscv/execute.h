// Executes one operation. It is inline so that the machine's loop and this switch compile as one.
// Each kind in isa/riscv/scalar.def has a RUN_ macro here.
//
// Integer work, scalar accesses and branches run in place. All else is a call to riscv_FUNCTION,
// whose Operation has the instruction's four-byte word in the low half of its constant.
//
// Those functions are in access.c, control.c and csr.c, in float_*.c over soft_float.h, and in
// vector_*.c over vector.h. system.h stands in for an operating system, and semantics.c decodes.
#pragma once

#include "emu/core/core.h"
#include "emu/core/riscv/operations.h"
#include "isa/riscv/groups.h"

enum {
    RV_HANDLER_CALL = FIRST_HANDLER,
    RV_HANDLER_VECTOR,
#define OP(name, ...) RV_HANDLER_##name,
#include "isa/riscv/scalar.def"
#undef OP
    RV_HANDLER_COUNT
};

// IF_CALLED(kind, text) and IF_INLINE(kind, text) give the text for some kinds of scalar row.
#define CALLED_CALL(called, otherwise) called
#define CALLED_COMPUTE(called, otherwise) otherwise
#define CALLED_LOAD CALLED_COMPUTE
#define CALLED_STORE CALLED_COMPUTE
#define CALLED_BRANCH CALLED_COMPUTE
#define CALLED_JUMP CALLED_COMPUTE
#define CALLED_CONFIGURE CALLED_COMPUTE
#define IF_CALLED(kind, text) CALLED_##kind(text, )
#define IF_INLINE(kind, text) CALLED_##kind(, text)

#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    IF_CALLED(kind, Executor riscv_##function;)
#include "isa/riscv/scalar.def"
#undef OP
#define OP(name, spelling, match, operands, unit, shape, types, function, meaning)                 \
    Executor riscv_##function;
#include "isa/riscv/vector.def"
#undef OP

// Defines one of those.
#define RV_FUNCTION(name, outcome)                                                                 \
    Outcome riscv_##name(Core *core, const Operation *operation) {                                 \
        return outcome;                                                                            \
    }

// control.c
Executor riscv_illegal, riscv_branch_astray;
// The fault for an instruction that the specification forbids.
PRINTF_LIKE(2, 3) Outcome riscv_refuse(Core *core, const char *format, ...);
// Sets Core.target. False, with the fault set, if no instruction starts at the address.
bool riscv_find_target(Core *core, uint64_t address);
void riscv_change_vtype(Core *core, uint64_t vtype);
// custom.c
Executor riscv_nodeid, riscv_nodes;
bool riscv_may_serve(Core *core, uint32_t index);
// csr.c: those that Isa.controls lists.
uint64_t riscv_read_control(const Core *core, unsigned number);
void riscv_write_control(Core *core, unsigned number, uint64_t value);
// access.c: any scalar access. A load leaves its bytes in the low end of `value`.
Outcome riscv_access(Core *core, uint64_t address, unsigned size, uint64_t *value, bool loads);
// system.c
void riscv_start_system(Core *core);
void riscv_hold_system(Core *core, Holder *holder);
void riscv_share_system(Core *program, Core *handler, bool begins);
int64_t riscv_exit_code(const Core *core);
// Before a store that touches RiscvRegisters.guarded. False, with the fault set, if it is refused.
bool riscv_may_store(Core *core, uint64_t address, uint64_t size);
// vector_agnostic.c: runs any vector instruction, or refuses it.
Executor riscv_vector_with_care;
// When vl is VLMAX. The mode must be legal.
bool riscv_leaves_nothing_agnostic(const Instruction *instruction, uint8_t mode);
// vector_unit.c
void riscv_start_vectors(Core *core);
void riscv_hold_vectors(Core *core, Holder *holder);
// As in Semantics, for a V register.
uint64_t riscv_read_element(const Core *core, Register id, ElementType type, uint32_t element);
const uint64_t *riscv_read_elements(const Core *core, Register id, ElementType type);
void riscv_write_elements(Core *core, Register id, ElementType type, uint32_t first,
                          const uint64_t *bits, uint32_t count);

typedef uint64_t RvOperation(uint64_t a, uint64_t b);

ALWAYS_INLINE Outcome riscv_compute(Core *core, const Operation *operation, RvOperation *compute) {
    uint64_t *scalars = core->riscv.scalars;
    scalars[operation->d] =
        compute(scalars[operation->a], scalars[operation->b] + operation->constant);
    return OUTCOME_NEXT;
}

// NULL unless the access is the usual kind: aligned, and to a page that is already there.
ALWAYS_INLINE uint8_t *riscv_usual_bytes(const Core *core, uint64_t address, unsigned size) {
    if (UNLIKELY(address % size || address - core->riscv.usable.first >= core->riscv.usable.size))
        return NULL;
    uint8_t *page = memory_page(&core->memory, address);
    return UNLIKELY(!page) ? NULL : page + address % PAGE_BYTES;
}

ALWAYS_INLINE Outcome riscv_accessed(Core *core, uint64_t address, unsigned size) {
    core->effect.low = address;
    core->effect.high = address + size - 1;
    return OUTCOME_ACCESSED;
}

ALWAYS_INLINE Outcome riscv_load(Core *core, const Operation *operation, unsigned size,
                                 RvOperation *extend) {
    uint64_t address = core->riscv.scalars[operation->a] + operation->constant;
    const uint8_t *bytes = riscv_usual_bytes(core, address, size);
    uint64_t value = 0;
    if (UNLIKELY(!bytes)) {
        uint64_t loaded = 0;
        if (riscv_access(core, address, size, &loaded, true) != OUTCOME_ACCESSED)
            return OUTCOME_FAULTED;
        value = loaded;
    } else {
        memcpy(&value, bytes, size);
    }
    core->riscv.scalars[operation->d] = extend(value, 0);
    return riscv_accessed(core, address, size);
}

ALWAYS_INLINE Outcome riscv_store(Core *core, const Operation *operation, unsigned size) {
    RiscvRegisters *own = &core->riscv;
    uint64_t address = own->scalars[operation->a] + operation->constant;
    uint8_t *bytes = riscv_usual_bytes(core, address, size);
    if (UNLIKELY(!bytes || address - own->guarded.first < own->guarded.size))
        return riscv_access(core, address, size, &own->scalars[operation->d], false);
    memcpy(bytes, &own->scalars[operation->d], size);
    return riscv_accessed(core, address, size);
}

ALWAYS_INLINE Outcome riscv_branch(Core *core, const Operation *operation, RvOperation *holds) {
    if (!holds(core->riscv.scalars[operation->a], core->riscv.scalars[operation->b]))
        return OUTCOME_NEXT;
    core->target = (uint32_t)operation->constant;
    return OUTCOME_BRANCHED;
}

ALWAYS_INLINE Outcome riscv_jal(Core *core, const Operation *operation) {
    core->riscv.scalars[operation->d] = operation->return_address;
    core->target = (uint32_t)operation->constant;
    return operation->d == REGISTER_SINK ? OUTCOME_BRANCHED : OUTCOME_CALLED;
}

ALWAYS_INLINE Outcome riscv_jalr(Core *core, const Operation *operation) {
    uint64_t address = (core->riscv.scalars[operation->a] + operation->constant) & ~(uint64_t)1;
    if (!riscv_find_target(core, address))
        return OUTCOME_FAULTED;
    core->riscv.scalars[operation->d] = operation->return_address;
    return OUTCOME_CALLED;
}

// Effect.mode follows vtype, and so is already right for every vector instruction.
ALWAYS_INLINE Outcome riscv_configure(Core *core, const Operation *operation, uint64_t wanted,
                                      uint64_t vtype) {
    RiscvRegisters *own = &core->riscv;
    if (UNLIKELY(vtype != own->vtype))
        riscv_change_vtype(core, vtype);
    own->vstart = 0;
    own->scalars[operation->d] = own->scalars[REGISTER_VLR] =
        wanted < own->vlmax ? wanted : own->vlmax;
    return OUTCOME_NEXT;
}

// With rs1 = x0 it asks for VLMAX, or if rd is x0 too for the vl that it has.
ALWAYS_INLINE uint64_t riscv_wanted_length(const Core *core, const Operation *operation) {
    return operation->a                    ? core->riscv.scalars[operation->a]
           : operation->d == REGISTER_SINK ? core->riscv.scalars[REGISTER_VLR]
                                           : UINT64_MAX;
}

ALWAYS_INLINE Outcome riscv_vsetvli(Core *core, const Operation *operation) {
    return riscv_configure(core, operation, riscv_wanted_length(core, operation),
                           operation->constant >> 20 & 0x7ff);
}

ALWAYS_INLINE Outcome riscv_vsetivli(Core *core, const Operation *operation) {
    return riscv_configure(core, operation, operation->constant >> 15 & 31,
                           operation->constant >> 20 & 0x3ff);
}

ALWAYS_INLINE Outcome riscv_vsetvl(Core *core, const Operation *operation) {
    return riscv_configure(core, operation, riscv_wanted_length(core, operation),
                           core->riscv.scalars[operation->b]);
}

// Of a vector instruction.
ALWAYS_INLINE uint32_t riscv_index_of(const Operation *operation) {
    return (uint32_t)(operation->constant >> 32);
}

// Operation.mode is one in which the instruction is legal and leaves nothing agnostic.
ALWAYS_INLINE bool riscv_needs_care(const Core *core, const Operation *operation) {
    const RiscvRegisters *own = &core->riscv;
    return UNLIKELY(core->effect.mode != operation->mode || own->agnostic ||
                    own->scalars[REGISTER_VLR] != own->vlmax);
}

ALWAYS_INLINE Outcome riscv_vector(Core *core, const Operation *operation) {
    Outcome outcome = riscv_needs_care(core, operation) ? riscv_vector_with_care(core, operation)
                                                        : operation->run(core, operation);
    if (outcome <= OUTCOME_VECTOR_LOADED)
        note_vector_write(&core->vector_writes, operation->d, riscv_index_of(operation),
                          core->effect.length, core->effect.mode);
    return outcome;
}

#define RV_RUN_COMPUTE(function, match) riscv_compute(core, operation, rv_##function)
#define RV_RUN_LOAD(function, match)                                                               \
    riscv_load(core, operation, riscv_encoded_size(match), rv_##function)
#define RV_RUN_STORE(function, match) riscv_store(core, operation, riscv_encoded_size(match))
#define RV_RUN_BRANCH(function, match) riscv_branch(core, operation, rv_##function)
#define RV_RUN_JUMP(function, match) riscv_##function(core, operation)
#define RV_RUN_CONFIGURE(function, match) riscv_##function(core, operation)

ALWAYS_INLINE Outcome riscv_execute(Core *core, const Operation *operation) {
    switch (operation->handler) {
#define OP(name, spelling, match, operands, unit, kind, types, function, meaning)                  \
    IF_INLINE(kind, case RV_HANDLER_##name : return RV_RUN_##kind(function, match);)
#include "isa/riscv/scalar.def"
#undef OP
    case RV_HANDLER_CALL: return operation->run(core, operation);
    case RV_HANDLER_VECTOR: return riscv_vector(core, operation);
    case HANDLER_YIELD: return OUTCOME_TRANSFER;
    case HANDLER_END: return OUTCOME_ENDED;
    default: __builtin_unreachable();
    }
}
