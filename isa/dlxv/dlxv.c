// DLXV as an Isa: what the rest of the program learns from its table.
#include "isa/dlxv/disassemble.h"
#include "isa/dlxv/encoding.h"
#include "isa/dlxv/image_file.h"

#include <inttypes.h>

static ControlFlow flow_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case OP_JAL:
    case OP_JALR: return FLOW_CALL;
    case OP_JR: return FLOW_INDIRECT;
    case OP_HALT:
    case OP_TRAP:
    case OP_PRINT:
    case OP_PRINTVL:
    case OP_PRINTVM: return FLOW_HOST;
    default:
        return instruction_info(instruction)->unit_class == CLASS_BRANCH ? FLOW_BRANCH : FLOW_NEXT;
    }
}

static Reach reach_of(const Instruction *instruction, bool is_masked) {
    if (instruction->opcode == OP_MVTMV || instruction->opcode == OP_MVFMV)
        return REACH_LENGTH;
    if (!instruction_is_vector(instruction))
        return instruction->opcode == OP_CVM ? REACH_ALL : REACH_WORD;
    if (is_masked)
        return instruction->opcode == OP_CVI ? REACH_PACKED : REACH_ACTIVE;
    return instruction_info(instruction)->unit_class == CLASS_SHIFT ? REACH_PAIRS : REACH_LENGTH;
}

static Access access_of(const InstructionInfo *info) {
    return info->traits & TRAIT_STREAM       ? ACCESS_STREAM
           : info->unit_class == CLASS_LOAD  ? ACCESS_LOAD
           : info->unit_class == CLASS_STORE ? ACCESS_STORE
                                             : ACCESS_NONE;
}

Description dlxv_describe(const Instruction *instruction) {
    const InstructionInfo *info = instruction_info(instruction);
    RegisterUse use = instruction_registers(instruction);
    bool has_length = instruction_is_vector(instruction) && !instruction_is_stream(instruction);
    bool is_masked =
        has_length && !(info->traits & TRAIT_UNMASKED) && info->unit_class != CLASS_NET;
    bool reduces =
        has_length && info->unit_class == CLASS_ADD && !register_has_elements(use.written);
    bool has_target = info_has_operand(info, OPERAND_TARGET);
    return (Description){.unit_class = info->unit_class,
                         .type = instruction->type,
                         .flow = flow_of(instruction),
                         .service = info->service,
                         .reach = reach_of(instruction, is_masked),
                         .access = access_of(info),
                         .item_size =
                             info->access_size ? info->access_size : type_size(instruction->type),
                         .upper_shift = instruction->opcode == OP_LHI ? 16 : 0,
                         .reduction = reduces ? REDUCTION_ANY_ORDER : REDUCTION_NONE,
                         .values = info->values,
                         .a = use.a,
                         .b = use.b,
                         .c = use.c,
                         .stored = use.stored,
                         .written = use.written,
                         .reads = {{use.a, use.a != REGISTER_R0},
                                   {use.b, use.b != REGISTER_R0},
                                   {use.c, use.c != REGISTER_R0},
                                   {use.stored, use.stored != REGISTER_R0},
                                   {REGISTER_VLR, has_length},
                                   {REGISTER_VM, is_masked}},
                         .writes = {{use.written, use.written != REGISTER_SINK},
                                    {REGISTER_VLR, use.also_sets_length}},
                         .is_vector = instruction_is_vector(instruction),
                         .is_masked = is_masked,
                         .is_strided = instruction_accesses_memory(instruction) &&
                                       info_has_operand(info, OPERAND_RB),
                         .counts_elements = instruction_counts_elements(instruction),
                         .is_bitwise = info->traits & TRAIT_BITS,
                         .is_idle = instruction->opcode == OP_NOP,
                         .counts_flops = instruction_counts_flops(instruction),
                         .has_target = has_target,
                         .target = has_target ? (uint32_t)instruction->constant : 0};
}

static bool drop_stride(Instruction *instruction) {
    if (instruction->opcode != OP_LVWS && instruction->opcode != OP_SVWS)
        return false;
    instruction->opcode = instruction->opcode == OP_LVWS ? OP_LV : OP_SV;
    instruction->b = 0;
    return true;
}

static bool drop_scaling(Instruction *instruction) {
    bool scales = (instruction->opcode == OP_SLL || instruction->opcode == OP_DSLL ||
                   instruction->opcode == OP_SLLV) &&
                  instruction->source == SOURCE_CONSTANT && instruction->constant == 3;
    if (scales)
        instruction->constant = 0;
    return scales;
}

static bool swap_operands(Instruction *instruction) {
    if (instruction->opcode != OP_SUBV && instruction->opcode != OP_DIVV)
        return false;
    if (instruction->source != SOURCE_V) {
        instruction->reversed = !instruction->reversed;
        return true;
    }
    uint8_t a = instruction->a;
    instruction->a = instruction->b;
    instruction->b = a;
    return instruction->a != instruction->b;
}

bool dlxv_make_slip(Instruction *instruction, SlipKind slip) {
    return slip == SLIP_NO_STRIDE    ? drop_stride(instruction)
           : slip == SLIP_NO_SCALING ? drop_scaling(instruction)
                                     : swap_operands(instruction);
}

uint64_t dlxv_code_address(const Image *image, size_t index) {
    return image->code_address + (uint64_t)index * CODE_STEP;
}

bool dlxv_code_index(const Image *image, uint64_t address, uint32_t *index) {
    uint64_t offset = address - image->code_address;
    *index = (uint32_t)(offset / CODE_STEP);
    return offset % CODE_STEP == 0 && offset / CODE_STEP <= image->code.count;
}

static Register register_at(size_t place) {
    return (Register)place;
}

static const char *flaw(const Image *image, const Instruction *instruction) {
    return !instruction && image->variant ? "its dialect is unknown" : NULL;
}

void dlxv_print_word(const Instruction *instruction, ConstantPool *pool, Buffer *out) {
    buffer_printf(out, "%016" PRIx64, encode_instruction(instruction, pool));
}

static void disassemble(const Image *image, size_t index, Buffer *out) {
    disassemble_instruction(image, &image->code.items[index], out);
}

// A row that works on bits reads a real type's suffix as a width.
static void add_suffixes(Buffer *out, const InstructionInfo *info, const char *group) {
    char letters[TYPE_COUNT + 1] = "";
    for (ElementType type = 0; type < TYPE_COUNT; type++)
        if (info_takes_type(info, info->traits & TRAIT_BITS ? TYPE_INT64 : type))
            letters[strlen(letters)] = type_suffix(type);
    if (letters[0])
        buffer_printf(out, "%s[.][%s])?", group, letters);
}

static void add_spellings(Buffer *out, const char *spellings, const char *group) {
    for (const char *at = spellings; *at; at++)
        if (*at == '*')
            buffer_printf(out, "%sV[VS]?|SV)", group);
        else if (*at == '.')
            buffer_add(out, "[.]");
        else
            buffer_add_char(out, (char)(*at == ' ' ? '|' : *at));
}

static void print_mnemonics(bool vector, const char *group, Buffer *out) {
    for (const InstructionInfo *info = instruction_table; info < instruction_table + OPCODE_LIMIT;
         info++) {
        if (!info->spellings || vector != (bool)(info->traits & TRAIT_VECTOR))
            continue;
        buffer_printf(out, "|%s", group);
        add_spellings(out, info->spellings, group);
        buffer_add_char(out, ')');
        add_suffixes(out, info, group);
    }
}

const Isa dlxv_isa = {
    .name = "chime",
    .format = &dlxv_format,
    .register_name = register_name,
    .register_at = register_at,
    .link = REGISTER_LINK,
    .stack = REGISTER_STACK,
    .frame = REGISTER_FRAME,
    .printf_arguments = REGISTER_PRINTF,
    .handler_value = REGISTER_HANDLER_VALUE,
    .handler_sender = REGISTER_HANDLER_SENDER,
    .pairs_registers = true,
    .names_mvl = true,
    .word_bytes = 8,
    .usual_type = TYPE_DOUBLE,
    .describe = dlxv_describe,
    .code_address = dlxv_code_address,
    .code_index = dlxv_code_index,
    .flaw = flaw,
    .nop = {.opcode = OP_NOP},
    .halt = "HALT",
    .make_slip = dlxv_make_slip,
    .print_word = dlxv_print_word,
    .disassemble = disassemble,
    .disassemble_image = disassemble_image,
    .print_mnemonics = print_mnemonics,
};
