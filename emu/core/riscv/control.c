// Jumps, vtype, and the faults of instructions that cannot run.
#include "emu/core/riscv/execute.h"

#include "isa/riscv/code.h"

#include <inttypes.h>

#define VILL ((uint64_t)1 << 63)

Outcome riscv_refuse(Core *core, const char *format, ...) {
    core_fault(core, NULL, "illegal instruction: ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&core->fault.message, format, arguments);
    va_end(arguments);
    return OUTCOME_FAULTED;
}

Outcome riscv_illegal(Core *core, const Operation *operation) {
    uint32_t word = (uint32_t)operation->constant;
    riscv_refuse(core, "0x%0*" PRIx32 " is not in RV64GCV", 2 * (int)riscv_word_size(word), word);
    core->fault.hint = word ? "compile with -march=rv64gcv, and keep data out of the code's way"
                            : "the code before it may lack a `ret` or a jump";
    return OUTCOME_FAULTED;
}

Outcome riscv_ebreak(Core *core, const Operation *operation) {
    (void)operation;
    return core_fault(core, NULL, "the program stopped itself with ebreak");
}

bool riscv_find_target(Core *core, uint64_t address) {
    __typeof__(*core->riscv.targets) *known =
        &core->riscv.targets[address / 2 % REMEMBERED_TARGETS];
    if (address && known->address == address) {
        core->target = known->index;
        return true;
    }
    if (!riscv_code_index(core->image, address, &core->target)) {
        core_fault(core, "a function that calls another must save ra, and restore it before `ret`",
                   "no instruction starts at 0x%" PRIx64 ", where this jumps", address);
        return false;
    }
    known->address = address;
    known->index = core->target;
    return true;
}

Outcome riscv_branch_astray(Core *core, const Operation *operation) {
    uint64_t a = core->riscv.scalars[operation->a];
    uint64_t b = core->riscv.scalars[operation->b];
    // A branch's funct3 chooses its comparison, which the lowest bit inverts.
    unsigned funct3 = operation->constant >> 12 & 7;
    bool holds = funct3 < 4 ? a == b : funct3 < 6 ? rv_slt(a, b) : a < b;
    if (operation->opcode != RV_jal && holds == (funct3 & 1))
        return OUTCOME_NEXT;
    return core_fault(core, NULL, "no instruction starts where this jumps");
}

void riscv_change_vtype(Core *core, uint64_t vtype) {
    RiscvRegisters *own = &core->riscv;
    uint8_t mode = riscv_mode_of(vtype);
    bool is_legal = mode != MODE_ILLEGAL;
    core->effect.mode = mode;
    own->vtype = is_legal ? vtype : VILL;
    own->vlmax = is_legal ? mode_vlmax(mode, own->vlenb) : 0;
}
