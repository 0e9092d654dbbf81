// What a program finds around it: its stack, and system calls.
#include "emu/core/riscv/execute.h"

#include "isa/riscv/code.h"
#include "isa/riscv/names.h"

#include <inttypes.h>

enum { CALL_WRITE = 64, CALL_EXIT = 93 };

void riscv_start_system(Core *core) {
    RiscvRegisters *own = &core->riscv;
    uint64_t end = riscv_code_address(core->image, core->image->code.count);
    own->guarded.first = core->image->code_address & ~(uint64_t)7;
    own->guarded.size = end - own->guarded.first;
    own->scalars[X_RA] = end;
    own->scalars[X_SP] = core->memory.size & ~(uint64_t)15;
}

void riscv_hold_system(Core *core, Holder *holder) {
    (void)core;
    (void)holder;
}

bool riscv_may_store(Core *core, uint64_t address, uint64_t size) {
    const Image *image = core->image;
    if (address + size <= image->code_address ||
        address >= riscv_code_address(image, image->code.count))
        return true;
    core_fault(core, "data belongs in `.data`",
               "the store at address 0x%" PRIx64 " would change the program's code", address);
    return false;
}

Outcome riscv_mret(Core *core, const Operation *operation) {
    (void)operation;
    return riscv_refuse(core, "mret has nowhere to return to");
}

Outcome riscv_ecall(Core *core, const Operation *operation) {
    (void)operation;
    uint64_t *x = core->riscv.scalars;
    if (x[X_A7] == CALL_EXIT)
        return OUTCOME_HALTED;
    uint64_t size = x[X_A1 + 1];
    if (x[X_A7] != CALL_WRITE || size > core->output_limit - core->output.length)
        return core_fault(core, NULL, "there is no system call %" PRIu64, x[X_A7]);
    if (!memory_read(&core->memory, x[X_A1], buffer_extend(&core->output, size), size))
        return core_access_fault(core, "write", x[X_A1], 1, -1);
    x[X_A0] = size;
    return OUTCOME_NEXT;
}
