// What the core itself does for the custom instructions (isa/riscv/custom.def).
#include "emu/core/riscv/execute.h"

Outcome riscv_nodeid(Core *core, const Operation *operation) {
    core->riscv.scalars[operation->d] = core->node_id;
    return OUTCOME_NEXT;
}

Outcome riscv_nodes(Core *core, const Operation *operation) {
    core->riscv.scalars[operation->d] = core->node_count;
    return OUTCOME_NEXT;
}

bool riscv_may_serve(Core *core, uint32_t index) {
    const Instruction *instruction = &core->image->code.items[index];
    uint8_t mode = core->effect.mode;
    FREED_BY(buffer_free) Buffer why = {0};
    if (instruction->opcode == RV_sendam && instruction->constant == NO_TARGET)
        buffer_add(&why, "no instruction starts at this message's handler");
    if (riscv_row(instruction)->shape != RV_SCALAR && riscv_is_legal(instruction, mode, &why) &&
        instruction->opcode == RV_vfconv_vv && mode_sew(mode) != 64)
        buffer_printf(&why, "the systolic array works on doubles, and these elements have %u bits",
                      mode_sew(mode));
    if (why.length)
        riscv_refuse(core, "%s", why.data);
    return !why.length;
}
