// The loops (../loop.h) around RISC-V's instructions.
#include "emu/machine/loop.h"

#include "emu/core/riscv/execute.h"
#include "emu/machine/riscv/legs.h"

ALWAYS_INLINE uint64_t read_scalar(const Core *core, Register id) {
    return core->riscv.scalars[id];
}

Outcome riscv_run(Node *node, uint64_t budget) {
    return run_steps(node, budget, riscv_execute, read_scalar);
}

Outcome riscv_recall(Node *node, uint64_t budget) {
    return recall_steps(node, budget, riscv_execute, read_scalar, &riscv_trails);
}
