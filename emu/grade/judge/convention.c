// Advice for a function: on what it returns, and on the calling convention.
#include "emu/grade/judge/advice.h"

static uint32_t first_that_ran(const Watch *watch, bool (*fits)(const Description *, Register),
                               Register id) {
    for (uint32_t at = 0; at < watch->image->code.count; at++)
        if (watch->executed[at] && fits(&watch->code[at], id))
            return at;
    return NO_INSTRUCTION;
}

static bool returns_through(const Description *instruction, Register link) {
    return instruction->flow == FLOW_INDIRECT && instruction->a == link;
}

bool breaks_convention(const Watch *watch, bool secret, Report *out) {
    const char *function = watch->test->call.function;
    const Isa *isa = image_isa(watch->image);
    if (!function)
        return false;
    if (first_that_ran(watch, returns_through, isa->link) == NO_INSTRUCTION) {
        tell(out, MESSAGE_NEVER_RETURNS, function);
        return true;
    }
    Register id = first_unrestored(watch->test, watch->machine, watch->first_stack);
    if (id == REGISTER_SINK)
        return false;
    uint32_t writer = first_that_ran(watch, instruction_writes, id);
    tell(out, MESSAGE_NOT_RESTORED,
         writer == NO_INSTRUCTION ? function : cite_instruction(watch->image, writer, secret, out),
         isa->register_name(id));
    return true;
}

const char *unset_read(const Watch *watch, bool secret, Report *out) {
    if (watch->unset.instruction == NO_INSTRUCTION)
        return NULL;
    return phrase(out, MESSAGE_READS_UNSET,
                  cite_instruction(watch->image, watch->unset.instruction, secret, out),
                  image_isa(watch->image)->register_name(watch->unset.id));
}

void advise_on_result(const Watch *watch, const Mismatch *mismatch, bool secret, Report *out) {
    const Call *call = &watch->test->call;
    const DataArray *array = mismatch->first.array;
    const char *name = image_isa(watch->image)->register_name(call->result);
    tell(out, secret ? MESSAGE_RESULT_WRONG : MESSAGE_RESULT_IS, call->function, name,
         quote_element(array, mismatch->values, 0, out),
         quote_element(array, array->expected, mismatch->first.node, out));
    advise_on_origin(watch, watch->result_writer, unset_read(watch, secret, out), secret, out);
}
