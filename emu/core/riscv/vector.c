#include "emu/core/riscv/vector.h"

static RvElement first_element(Core *core, const Operation *operation, const RvOperands *operands) {
    RvWidths widths = riscv_shapes[riscv_rows[operation->opcode].shape];
    return (RvElement){.b = operands->scalar & mask_first(operands->sew),
                       .a_bits = width_bits(widths.vs2, operands->sew),
                       .b_bits = width_bits(widths.vs1, operands->sew),
                       .d_bits = width_bits(widths.vd, operands->sew),
                       .own = &core->riscv};
}

// Rising order is safe for every overlap that is legal.
Outcome riscv_each_element(Core *core, const Operation *operation, RvElementRule *rule) {
    RvOperands operands = riscv_begin(core, operation);
    RvElement element = first_element(core, operation, &operands);
    bool takes_carry = riscv_rows[operation->opcode].syntax.operands[3] == ARG_V0;
    uint32_t active = 0;
    for (uint32_t i = operands.start; i < operands.length; i++) {
        element.carry = operands.mask && mask_has(operands.mask, i);
        if (operands.mask && !element.carry && !takes_carry)
            continue;
        element.index = i;
        element.a = riscv_get(operands.vs2, element.a_bits, i);
        if (operands.vs1)
            element.b = riscv_get(operands.vs1, element.b_bits, i);
        element.d = riscv_get(operands.vd, element.d_bits, i);
        riscv_put(operands.vd, element.d_bits, i, rule(&element));
        active++;
    }
    core->hidden_work += operands.length;
    return riscv_end(core, operation, active);
}

Outcome riscv_reduce(Core *core, const Operation *operation, RvElementRule *rule) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start)
        return riscv_refuse_vstart(core);
    RvElement element = first_element(core, operation, &operands);
    element.b = riscv_get(riscv_vector_at(core, operation->b), element.b_bits, 0);
    uint32_t active = 0;
    for (uint32_t i = 0; i < operands.length; i++) {
        if (!riscv_is_active(&operands, i))
            continue;
        element.a = riscv_get(operands.vs2, element.a_bits, i);
        element.b = rule(&element) & mask_first(element.b_bits);
        active++;
    }
    core->hidden_work += operands.length;
    if (operands.length)
        riscv_put(operands.vd, element.d_bits, 0, element.b);
    return riscv_end(core, operation, active);
}

Outcome riscv_refuse_vstart(Core *core) {
    return riscv_refuse(core, "vstart is %u, and this instruction can only start at element 0",
                        (unsigned)core->riscv.vstart);
}
