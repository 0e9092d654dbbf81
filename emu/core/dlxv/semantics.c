// DLXV's decoding, and its registers as others see them.
#include "emu/core/dlxv/execute.h"

enum { ELEMENTS_PER_CACHE_LINE = 8 };

static const uint8_t kernel_ids[OPCODE_LIMIT] = {
#define OP(...)
#define KERNEL_OP(name, opcode, spellings, operands, unit, behaviour, function, values, meaning)   \
    [opcode] = KERNEL_##function,
#include "isa/dlxv/instructions.def"
#undef KERNEL_OP
#undef OP
};

void dlxv_decode(const Image *image, size_t index, KernelSet kernels, Operation *operation) {
    const Instruction *instruction = &image->code.items[index];
    const InstructionInfo *info = instruction_info(instruction);
    bool has_choice = info_has_operand(info, OPERAND_ANY_B);
    bool has_vector_b = register_is_v(operation->b) || !has_choice;
    operation->handler = HANDLER_OF(instruction->opcode);
    operation->opcode = instruction->opcode;
    operation->shape = has_vector_b            ? SHAPE_VECTORS
                       : instruction->reversed ? SHAPE_SCALAR_A
                                               : SHAPE_SCALAR_B;
    operation->converts_b = instruction->source == SOURCE_R && type_is_real(instruction->type);
    operation->constant = info_has_operand(info, OPERAND_RB_INT)
                              ? widen32((uint64_t)instruction->constant)
                              : (uint64_t)instruction->constant;
    operation->kernel = kernels(kernel_ids[instruction->opcode], instruction->type);
    // The element loop always has two sources; a lone one stands for both.
    if (operation->kernel && !has_choice && !instruction_is_stream(instruction))
        operation->b = operation->a;
    bool divides_integers = instruction->opcode == OP_DIVV && !type_is_real(instruction->type);
    operation->is_plain =
        !divides_integers && !instruction->reversed &&
        (has_vector_b || (instruction->source != SOURCE_CONSTANT && !operation->converts_b));
    if (info->unit_class == CLASS_BRANCH)
        operation->return_address = dlxv_code_address(image, index + 1 + instruction->delayed);
}

static size_t spacing_of(const Core *core) {
    return ((size_t)core->mvl + ELEMENTS_PER_CACHE_LINE - 1) / ELEMENTS_PER_CACHE_LINE *
           ELEMENTS_PER_CACHE_LINE;
}

static size_t block_words(const Core *core) {
    return (FIRST_OWN_VECTOR + core->dlxv.vector_count) * spacing_of(core);
}

static void point_into_block(Core *core) {
    DlxvRegisters *own = &core->dlxv;
    size_t spacing = spacing_of(core);
    own->addresses = own->results + spacing;
    own->spare = own->addresses + spacing;
    for (size_t id = 0; id < REGISTER_COUNT; id++)
        own->vectors[id] = &own->scalars[id];
    for (Register id = REGISTER_V0; register_is_v(id); id++)
        own->vectors[id] = id < REGISTER_V0 + own->vector_count
                               ? dlxv_home(core, id)
                               : own->results + ZERO_VECTOR * spacing;
    own->vectors[REGISTER_VM] = own->results + MASK_VECTOR * spacing;
}

static void make_room(Core *core, uint32_t vector_count) {
    uint64_t *old = core->dlxv.results;
    size_t old_words = block_words(core);
    core->dlxv.vector_count = vector_count;
    core->dlxv.results = allocate_aligned(block_words(core), sizeof *old);
    if (old)
        memcpy(core->dlxv.results, old, old_words * sizeof *old);
    free(old);
    point_into_block(core);
}

void dlxv_start(Core *core) {
    core->dlxv.narrows_logic = dlxv_narrows_logic(core->image);
    core->dlxv.scalars[REGISTER_VLR] = core->dlxv.first_inactive = core->mvl;
    make_room(core, core->vectors_named);
    memset(core->dlxv.vectors[REGISTER_VM], 0xff, mask_words(core->mvl) * sizeof(uint64_t));
}

void dlxv_hold(Core *core, Holder *holder) {
    hold_aligned(holder, core->dlxv.results, block_words(core));
    point_into_block(core);
}

void dlxv_mask_changed(Core *core) {
    core->dlxv.first_inactive = mask_find(dlxv_mask(core), core->mvl, false);
    core->hidden_work += core->dlxv.first_inactive;
}

const uint64_t *dlxv_mask(const Core *core) {
    return core->dlxv.vectors[REGISTER_VM];
}

// Every element has 64 bits of its own, so the type makes no difference.
const uint64_t *dlxv_elements(const Core *core, Register id, ElementType type) {
    if (!core->dlxv.packed_count[id])
        return core->dlxv.vectors[id];
    for (uint32_t i = 0; i < dlxv_length(core); i++)
        core->dlxv.results[i] = dlxv_read(core, id, type, i);
    return core->dlxv.results;
}

uint64_t dlxv_read(const Core *core, Register id, ElementType type, uint32_t element) {
    (void)type;
    if (id == REGISTER_VM)
        return mask_has(dlxv_mask(core), element);
    return packed_get(core->dlxv.vectors[id], element,
                      element < core->dlxv.packed_count[id] ? 4 : 8) +
           (id == REGISTER_VLR ? core->dlxv.excess_length : 0);
}

void dlxv_write(Core *core, Register id, ElementType type, uint32_t first, const uint64_t *bits,
                uint32_t count) {
    (void)type;
    if (id == REGISTER_VM) {
        for (uint32_t i = 0; i < count; i++)
            mask_put(core->dlxv.vectors[id], first + i, bits[i]);
        dlxv_mask_changed(core);
        return;
    }
    if (register_is_v(id) && id >= REGISTER_V0 + core->dlxv.vector_count)
        make_room(core, id - REGISTER_V0 + 1U);
    memcpy(dlxv_wide(core, id) + first, bits, count * sizeof *bits);
    if (id == REGISTER_VLR)
        core->dlxv.excess_length = 0;
}

const Semantics dlxv_semantics = {dlxv_decode, dlxv_start, dlxv_hold,
                                  dlxv_length, dlxv_read,  dlxv_elements,
                                  dlxv_mask,   dlxv_write, dlxv_printf_arguments};
