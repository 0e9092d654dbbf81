#include "isa/nyu/nyu.h"

#include "isa/dlxv/image_file.h"

#include <ctype.h>
#include <inttypes.h>

// clang-format off
const NyuMnemonic nyu_mnemonics[] = {
    {"ADDVV", "DAB", OP_ADDV}, {"ADDVS", "DAb", OP_ADDV},
    {"SUBVV", "DAB", OP_SUBV}, {"SUBVS", "DAb", OP_SUBV},
    {"MULVV", "DAB", OP_MULV}, {"MULVS", "DAb", OP_MULV},
    {"DIVVV", "DAB", OP_DIVV}, {"DIVVS", "DAb", OP_DIVV},
    {"SEQVV", "AB", OP_SEQV}, {"SEQVS", "Ab", OP_SEQV},
    {"SNEVV", "AB", OP_SNEV}, {"SNEVS", "Ab", OP_SNEV},
    {"SGTVV", "AB", OP_SGTV}, {"SGTVS", "Ab", OP_SGTV},
    {"SLTVV", "AB", OP_SLTV}, {"SLTVS", "Ab", OP_SLTV},
    {"SGEVV", "AB", OP_SGEV}, {"SGEVS", "Ab", OP_SGEV},
    {"SLEVV", "AB", OP_SLEV}, {"SLEVS", "Ab", OP_SLEV},
    {"CVM", "", OP_CVM}, {"POP", "d", OP_POP},
    {"MTCL", "b", OP_MTVL}, {"MFCL", "d", OP_MFVL},
    {"LV", "Da", OP_LV}, {"SV", "Da", OP_SV},
    {"LVWS", "Dab", OP_LVWS}, {"SVWS", "Dab", OP_SVWS},
    {"LVI", "DaB", OP_LVI}, {"SVI", "DaB", OP_SVI},
    {"LS", "dai", OP_LW}, {"SS", "dai", OP_SW},
    {"ADD", "dab", OP_ADD}, {"SUB", "dab", OP_SUB},
    {"AND", "dab", OP_AND}, {"OR", "dab", OP_OR}, {"XOR", "dab", OP_XOR},
    {"SLL", "dab", OP_SLL}, {"SRL", "dab", OP_SRL}, {"SRA", "dab", OP_SRA},
    {"BEQ", "abt", OP_BEQ}, {"BNE", "abt", OP_BNE},
    {"BGT", "abt", OP_BGT}, {"BLT", "abt", OP_BLT},
    {"BGE", "abt", OP_BGE}, {"BLE", "abt", OP_BLE},
    {"UNPACKLO", "DAB", OP_UNPACKLO}, {"UNPACKHI", "DAB", OP_UNPACKHI},
    {"PACKLO", "DAB", OP_PACKLO}, {"PACKHI", "DAB", OP_PACKHI},
    {"HALT", "", OP_HALT},
};
// clang-format on
const size_t nyu_mnemonic_count = COUNT_OF(nyu_mnemonics);

Instruction nyu_blank_instruction(const NyuMnemonic *mnemonic) {
    const InstructionInfo *info = &instruction_table[mnemonic->opcode];
    bool chooses_vector = info_has_operand(info, OPERAND_ANY_B) && strchr(mnemonic->operands, 'B');
    return (Instruction){.opcode = mnemonic->opcode,
                         .type = info_takes_type(info, TYPE_INT32) ? TYPE_INT32
                                                                   : info_default_type(info),
                         .source = chooses_vector ? SOURCE_V : SOURCE_R};
}

uint8_t *nyu_operand_field(Instruction *instruction, char letter) {
    switch (tolower((unsigned char)letter)) {
    case 'd': return &instruction->d;
    case 'a': return &instruction->a;
    case 'b': return &instruction->b;
    default: return NULL;
    }
}

void nyu_describe_operands(const NyuMnemonic *mnemonic, Buffer *out) {
    for (const char *letter = mnemonic->operands; *letter; letter++) {
        buffer_add(out, letter == mnemonic->operands ? "" : " ");
        if (*letter == 'i' || *letter == 't')
            buffer_add(out, "offset");
        else
            buffer_printf(out, "%s%c", isupper((unsigned char)*letter) ? "VR" : "SR",
                          tolower((unsigned char)*letter));
    }
}

static bool operands_are_in_range(const NyuMnemonic *mnemonic, Instruction instruction) {
    for (const char *letter = mnemonic->operands; *letter; letter++) {
        const uint8_t *field = nyu_operand_field(&instruction, *letter);
        if (field && (isupper((unsigned char)*letter) ? *field >= NYU_REGISTERS
                                                      : !*field || *field > NYU_SR0))
            return false;
    }
    return !instruction.constant || strpbrk(mnemonic->operands, "it");
}

// NULL if the dialect cannot express the instruction.
static const NyuMnemonic *nyu_mnemonic_of(const Instruction *instruction) {
    if (instruction->reversed || instruction->untimed || instruction->labelled ||
        instruction->delayed)
        return NULL;
    for (const NyuMnemonic *row = nyu_mnemonics; row < nyu_mnemonics + nyu_mnemonic_count; row++) {
        if (row->opcode != instruction->opcode)
            continue;
        Instruction blank = nyu_blank_instruction(row);
        if (blank.type == instruction->type && blank.source == instruction->source &&
            operands_are_in_range(row, *instruction))
            return row;
    }
    return NULL;
}

static const char *nyu_register_name(Register id) {
    static const char *const scalars[] = {"SR0", "SR1", "SR2", "SR3", "SR4", "SR5", "SR6", "SR7"};
    static const char *const vectors[] = {"VR0", "VR1", "VR2", "VR3", "VR4", "VR5", "VR6", "VR7"};
    if (id != REGISTER_R0 && id <= NYU_SR0)
        return scalars[id % NYU_REGISTERS];
    return id >= REGISTER_V0 && id < REGISTER_V0 + NYU_REGISTERS ? vectors[id - REGISTER_V0]
                                                                 : register_name(id);
}

static void disassemble(const Image *image, size_t index, Buffer *out) {
    const Instruction *instruction = &image->code.items[index];
    const NyuMnemonic *mnemonic = nyu_mnemonic_of(instruction);
    Instruction fields = *instruction;
    buffer_add(out, mnemonic->name);
    for (const char *letter = mnemonic->operands; *letter; letter++) {
        const uint8_t *field = nyu_operand_field(&fields, *letter);
        Register file = isupper((unsigned char)*letter) ? REGISTER_V0 : REGISTER_R0;
        if (field)
            buffer_printf(out, " %s", nyu_register_name((Register)(file + *field)));
        else
            buffer_printf(out, " %" PRId64,
                          fields.constant - (*letter == 't' ? (int64_t)index : 0));
    }
}

// The dialect has no way to write data, so this is the code alone.
static void disassemble_code(const Image *image, Buffer *out) {
    buffer_printf(out, "# For -m nyu%s. The memories are not shown.\n",
                  image->variant == NYU_FLOORS_DIVISION ? " --set nyu.division=floor" : "");
    for (size_t i = 0; i < image->code.count; i++) {
        disassemble(image, i, out);
        buffer_add_char(out, '\n');
    }
}

static Register register_at(size_t place) {
    static const Register last[] = {REGISTER_VM, REGISTER_VLR, REGISTER_SINK};
    size_t number = place % NYU_REGISTERS;
    switch (place / NYU_REGISTERS) {
    case 0: return nyu_scalar((unsigned)number);
    case 1: return (Register)(REGISTER_V0 + number);
    default: return last[number];
    }
}

static const char *flaw(const Image *image, const Instruction *instruction) {
    if (instruction)
        return nyu_mnemonic_of(instruction) ? NULL : "it is not in the image's dialect";
    if (image->variant > NYU_FLOORS_DIVISION)
        return "its dialect is unknown";
    return image->entry ? "its entry is not its start" : NULL;
}

static void print_mnemonics(bool vector, const char *group, Buffer *out) {
    (void)group;
    for (size_t i = 0; i < nyu_mnemonic_count; i++)
        if (vector == instruction_is_vector(&(Instruction){.opcode = nyu_mnemonics[i].opcode}))
            buffer_printf(out, "|%s", nyu_mnemonics[i].name);
}

// It has no calls, printing or handlers, so no register has a convention.
const Isa nyu_isa = {
    .name = "nyu",
    .format = &dlxv_format,
    .register_name = nyu_register_name,
    .register_at = register_at,
    .word_bytes = NYU_WORD_BYTES,
    .usual_type = TYPE_INT32,
    .memories = nyu_memories,
    .memory_count = NYU_MEMORY_COUNT,
    .describe = dlxv_describe,
    .code_address = dlxv_code_address,
    .code_index = dlxv_code_index,
    .flaw = flaw,
    .nop = {.opcode = OP_NOP},
    .make_slip = dlxv_make_slip,
    .print_word = dlxv_print_word,
    .disassemble = disassemble,
    .disassemble_image = disassemble_code,
    .print_mnemonics = print_mnemonics,
    .halt = "HALT",
    .starter = "# Your code goes here.\nHALT\n",
};
