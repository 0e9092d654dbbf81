#include "emu/core/core.h"

#include <inttypes.h>

static const Semantics *const semantics[ISA_COUNT] = {
#define SET(NAME, name, loop) &name##_semantics,
#include "isa/sets.def"
#undef SET
};

Operation core_decode(const Image *image, size_t index, const Description *instruction,
                      KernelSet kernels) {
    Operation operation = {.type = instruction->type,
                           .item_size = instruction->item_size,
                           .is_vector = instruction->is_vector,
                           .counts_flops = instruction->counts_flops,
                           .d = instruction->access >= ACCESS_STORE ? instruction->stored
                                                                    : instruction->written,
                           .a = instruction->a,
                           .b = instruction->b,
                           .c = instruction->c};
    semantics[image->set]->decode(image, index, kernels, &operation);
    return operation;
}

// Where elements are packed, a register holds more of the narrow ones.
static void apply_packed_input(Core *core, const Input *input) {
    unsigned size = pattern_size(&input->pattern);
    for (uint32_t word = 0; word < core->mvl; word++) {
        uint64_t bits = 0;
        for (unsigned at = 0; at < sizeof bits; at += size)
            memcpy((char *)&bits + at,
                   &(uint64_t){pattern_element(&input->pattern, (word * sizeof bits + at) / size)},
                   size);
        core->set->write(core, input->target, TYPE_INT64, word, &bits, 1);
    }
}

static void apply_input(Core *core, const Input *input) {
    if (register_is_v(input->target) && isa_packs_elements(image_isa(core->image))) {
        apply_packed_input(core, input);
        return;
    }
    for (uint32_t i = 0; i < (register_is_v(input->target) ? core->mvl : 1); i++) {
        uint64_t bits = pattern_element(&input->pattern, i);
        core->set->write(core, input->target, input->pattern.type, i, &bits, 1);
    }
}

void core_start(Core *core, const Image *image, uint32_t mvl, uint32_t vectors_named,
                uint64_t memory_bytes) {
    core->image = core->memory.image = image;
    core->memory.low = image->lowest_address;
    core->memory.size = memory_origin(image) + memory_bytes;
    core->memory.commit_limit = memory_bytes;
    core->output_limit = LIMIT_OUTPUT_BYTES;
    core->mvl = mvl;
    core->vectors_named = vectors_named;
    core->movers = best_movers();
    core->set = semantics[image->set];
    core->set->start(core);
    array_each (input, &image->inputs)
        if (input->target != REGISTER_SINK)
            apply_input(core, input);
}

void core_hold(Core *core, Holder *holder) {
    core->set->hold(core, holder);
    core->effect = (Effect){.mode = core->effect.mode}; // the rest may point into the registers
    hold_buffer(holder, &core->output);
    hold_buffer(holder, &core->error_output);
    hold_buffer(holder, &core->fault.message);
    hold_items(holder, core->warned, mask_words(core->image->code.count));
    memory_hold(&core->memory, holder);
}

Outcome core_fault(Core *core, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_truncate(&core->fault.message, 0);
    buffer_vprintf(&core->fault.message, format, arguments);
    va_end(arguments);
    core->fault.hint = hint;
    return OUTCOME_FAULTED;
}

void core_warn(Core *core, uint32_t index, const char *hint, const char *format, ...) {
    if (!core->diagnostics || core_has_warned(core, index))
        return;
    if (!core->warned)
        core->warned = allocate(mask_words(core->image->code.count), sizeof *core->warned);
    mask_put(core->warned, index, true);
    va_list arguments;
    va_start(arguments, format);
    diagnose(core->diagnostics, SEVERITY_WARNING, image_place(core->image, index), format,
             arguments);
    va_end(arguments);
    if (hint)
        diagnose_hint(core->diagnostics, "%s", hint);
}

Outcome core_access_fault(Core *core, const char *verb, uint64_t address, unsigned size,
                          int64_t element) {
    FREED_BY(buffer_free) Buffer access = {0};
    buffer_add(&access, verb);
    if (element >= 0)
        buffer_printf(&access, " of element %" PRId64, element);
    if ((int64_t)address < 0)
        buffer_printf(&access, " at address %" PRId64, (int64_t)address);
    else
        buffer_printf(&access, " at address 0x%" PRIx64, address);
    const ImageSymbol *symbol = image_symbol_at(core->image, SYMBOL_DATA, address);
    if (symbol && address - symbol->address < symbol->size)
        buffer_printf(&access, " (%s+%" PRIu64 ")", symbol->name, address - symbol->address);

    if (address < core->memory.low)
        return core_fault(core, "the base register may never have been given an address",
                          "the %s is out of range: memory begins at 0x%" PRIx64, access.data,
                          core->memory.low);
    if (!memory_contains(&core->memory, address, size))
        return core_fault(core, "check the base register, the stride and the loop's end test",
                          "the %s is out of range: memory has %" PRIu64 " bytes", access.data,
                          core->memory.size - memory_origin(core->image));
    if (address % size)
        return core_fault(
            core,
            "addresses, strides and indices count bytes, not elements; `.space` after "
            "smaller data needs `.align 3`",
            "the %s is misaligned: it must be a multiple of %u", access.data, size);
    core->fault.is_limit = true;
    return core_fault(core, NULL, "no more memory for the %s: %" PRIu64 " bytes are in use",
                      access.data, core->memory.committed);
}

Outcome core_block_fault(Core *core, const char *verb, uint64_t address, unsigned size,
                         uint64_t count) {
    bool starts_well = address % size == 0 && memory_contains(&core->memory, address, size);
    return core_access_fault(core, verb, starts_well ? address + (count - 1) * size : address, size,
                             -1);
}
