// Scalar accesses that execute.h does not make in place, and atomics.
#include "emu/core/riscv/system.h"

#include <inttypes.h>

// As under Linux, an address need not be aligned.
Outcome riscv_access(Core *core, uint64_t address, unsigned size, uint64_t *value, bool loads) {
    const char *verb = loads ? "load" : "store";
    if (!memory_contains(&core->memory, address, size))
        return core_access_fault(core, verb, address, size, -1);
    if (!loads && !riscv_may_store(core, address, size))
        return OUTCOME_FAULTED;
    bool is_made = loads ? memory_read(&core->memory, address, value, size)
                         : memory_write(&core->memory, address, value, size);
    if (!is_made)
        return core_access_fault(core, verb, address, 1, -1);
    uint64_t tohost = core->riscv.system->tohost;
    Outcome outcome = !loads && tohost && address - tohost < sizeof tohost ? riscv_serve_host(core)
                                                                           : OUTCOME_NEXT;
    return outcome == OUTCOME_NEXT ? riscv_accessed(core, address, size) : outcome;
}

// What an atomic finds in memory, sign-extended. False if it faults.
static bool fetch(Core *core, const Operation *operation, uint64_t *value) {
    uint64_t address = core->riscv.scalars[operation->a];
    if (address % operation->item_size) {
        core_fault(core, NULL,
                   "the atomic access at address 0x%" PRIx64
                   " is misaligned: it must be a multiple of %u",
                   address, operation->item_size);
        return false;
    }
    if (riscv_access(core, address, operation->item_size, value, true) != OUTCOME_ACCESSED)
        return false;
    *value = operation->item_size == 4 ? widen32(*value) : *value;
    return true;
}

Outcome riscv_lr(Core *core, const Operation *operation) {
    uint64_t value = 0;
    if (!fetch(core, operation, &value))
        return OUTCOME_FAULTED;
    core->riscv.reservation = core->effect.low;
    core->riscv.reserved_value = value;
    core->riscv.scalars[operation->d] = value;
    return OUTCOME_ACCESSED;
}

// Of sc or an update. As a store's, its operation's `d` is what it stores.
static void set_rd(Core *core, const Operation *operation, uint64_t value) {
    Register rd = operation->constant >> 7 & 31;
    core->riscv.scalars[rd ? rd : REGISTER_SINK] = value;
}

Outcome riscv_sc(Core *core, const Operation *operation) {
    RiscvRegisters *own = &core->riscv;
    uint64_t address = own->scalars[operation->a];
    uint64_t value = 0;
    if (!fetch(core, operation, &value))
        return OUTCOME_FAULTED;
    bool is_reserved = own->reservation == address && own->reserved_value == value;
    Outcome outcome = is_reserved ? riscv_access(core, address, operation->item_size,
                                                 &own->scalars[operation->d], false)
                                  : OUTCOME_ACCESSED;
    if (outcome == OUTCOME_FAULTED)
        return outcome;
    own->reservation = 0;
    set_rd(core, operation, !is_reserved);
    return OUTCOME_ACCESSED;
}

static Outcome update(Core *core, const Operation *operation, RvOperation *combine) {
    uint64_t old = 0;
    if (!fetch(core, operation, &old))
        return OUTCOME_FAULTED;
    uint64_t given = core->riscv.scalars[operation->d];
    uint64_t value = combine(operation->item_size == 4 ? widen32(given) : given, old);
    Outcome outcome = riscv_access(core, core->effect.low, operation->item_size, &value, false);
    if (outcome != OUTCOME_FAULTED)
        set_rd(core, operation, old);
    return outcome;
}

RV_FUNCTION(amoswap, update(core, operation, rv_unchanged))
RV_FUNCTION(amoadd, update(core, operation, rv_add))
RV_FUNCTION(amoxor, update(core, operation, rv_xor))
RV_FUNCTION(amoor, update(core, operation, rv_or))
RV_FUNCTION(amoand, update(core, operation, rv_and))
RV_FUNCTION(amomin, update(core, operation, rv_min))
RV_FUNCTION(amomax, update(core, operation, rv_max))
RV_FUNCTION(amominu, update(core, operation, rv_minu))
RV_FUNCTION(amomaxu, update(core, operation, rv_maxu))
