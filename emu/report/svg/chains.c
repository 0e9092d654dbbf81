#include "emu/report/svg/chains.h"

// The trace has no scalars, so a CVM or MVTM between two of its events is looked for in the code,
// along the path that takes only the branches needed to get from one to the other.
static bool mask_replaced_between(const Image *image, size_t from, size_t to) {
    for (size_t at = from + 1; at != to && at < image->code.count;) {
        const Instruction *instruction = &image->code.items[at];
        if (!instruction_is_vector(instruction) &&
            instruction_registers(instruction).written == REGISTER_VM)
            return true;
        bool loops_back = at > to && (size_t)instruction->constant <= to &&
                          info_has_operand(instruction_info(instruction), OPERAND_TARGET);
        at = loops_back ? (size_t)instruction->constant : at + 1;
    }
    return false;
}

static bool reads(RegisterUse use, Register id) {
    if (id == REGISTER_VM)
        return use.written != REGISTER_VM;
    return use.a == id || use.b == id || use.stored == id;
}

Chains find_chains(const Image *image, const Trace *trace, size_t count) {
    Chains chains = {0};
    const Event *events = trace->events.items;
    const Event *writers[REGISTER_COUNT] = {NULL};
    for (size_t i = 0; i < count; i++) {
        if (i && mask_replaced_between(image, events[i - 1].instruction, events[i].instruction))
            writers[REGISTER_VM] = NULL;
        RegisterUse use = instruction_registers(&image->code.items[events[i].instruction]);
        for (unsigned id = REGISTER_V0; id <= REGISTER_VM; id++)
            if (writers[id] && reads(use, (Register)id) &&
                events[i].schedule.start < writers[id]->schedule.done)
                array_push(&chains, (Chain){(size_t)(writers[id] - events), i, (Register)id});
        writers[use.written] = &events[i];
    }
    return chains;
}
