// Calls, returns, traps, and the node's own number.
#include "emu/core/execute.h"

#include <inttypes.h>

static Outcome call(Core *core, const Operation *operation, uint64_t index) {
    core->scalars[operation->d] = operation->return_address;
    core->target = (uint32_t)index;
    return OUTCOME_CALLED;
}

Outcome core_call(Core *core, const Operation *operation) {
    return call(core, operation, operation->constant);
}

Outcome core_call_register(Core *core, const Operation *operation) {
    uint64_t address = core->scalars[operation->a];
    uint64_t offset = address - core->image->code_address;
    if (offset % CODE_STEP == 0 && offset / CODE_STEP <= core->image->code.count)
        return call(core, operation, offset / CODE_STEP);
    const ImageSymbol *data = image_symbol_at(core->image, SYMBOL_DATA, address);
    if (data && (data->address == address || address - data->address < data->size))
        return core_fault(core, NULL, "jump %s '%s', which labels data, not code",
                          data->address == address ? "to" : "into", data->name);
    return core_fault(core, "only JAL and JALR set the return address in R31",
                      "jump to address 0x%" PRIx64 ", where there is no instruction", address);
}

Outcome core_halt(Core *core, const Operation *operation) {
    (void)core, (void)operation;
    return OUTCOME_HALTED;
}

Outcome core_trap(Core *core, const Operation *operation) {
    return operation->constant == TRAP_PRINTF ? core_printf(core, operation) : OUTCOME_HALTED;
}

Outcome core_node_id(Core *core, const Operation *operation) {
    core->scalars[operation->d] = core->node_id;
    return OUTCOME_NEXT;
}

Outcome core_node_count(Core *core, const Operation *operation) {
    core->scalars[operation->d] = core->node_count;
    return OUTCOME_NEXT;
}
