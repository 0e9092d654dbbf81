#include "isa/dlxv/table.h"

// Each behaviour's traits, access size and service.
#define BEHAVIOUR_COMPUTE(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_FLOP(function) TRAIT_FLOP, 0, SERVICE_NONE
#define BEHAVIOUR_LOGICAL(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_DIVIDE32(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_DIVIDE64(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_LOAD1(function) 0, 1, SERVICE_NONE
#define BEHAVIOUR_LOAD2(function) 0, 2, SERVICE_NONE
#define BEHAVIOUR_LOAD4(function) 0, 4, SERVICE_NONE
#define BEHAVIOUR_LOAD8(function) 0, 8, SERVICE_NONE
#define BEHAVIOUR_STORE1(function) 0, 1, SERVICE_NONE
#define BEHAVIOUR_STORE2(function) 0, 2, SERVICE_NONE
#define BEHAVIOUR_STORE4(function) 0, 4, SERVICE_NONE
#define BEHAVIOUR_STORE8(function) 0, 8, SERVICE_NONE
#define BEHAVIOUR_ELEMENT(function) TRAIT_ELEMENTS, ELEMENT_BYTES, SERVICE_NONE
#define BEHAVIOUR_ELEMENTS(function) TRAIT_VECTOR | TRAIT_ELEMENTS, 0, SERVICE_NONE
#define BEHAVIOUR_MASKING(function) TRAIT_VECTOR | TRAIT_BITS | TRAIT_UNMASKED, 0, SERVICE_NONE
#define BEHAVIOUR_BRANCH(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_CUSTOM(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_LIMITING(function) 0, 0, SERVICE_NONE
#define BEHAVIOUR_LOADING(function) TRAIT_VECTOR, 0, SERVICE_NONE
#define BEHAVIOUR_STORING(function) TRAIT_VECTOR, 0, SERVICE_NONE
#define BEHAVIOUR_VECTOR(function) TRAIT_VECTOR, 0, SERVICE_NONE
#define BEHAVIOUR_SHUFFLING(function) TRAIT_VECTOR | TRAIT_UNMASKED, 0, SERVICE_NONE
#define BEHAVIOUR_STREAM(function) TRAIT_VECTOR | TRAIT_FLOP | TRAIT_STREAM, 0, SERVICE_NONE
#define BEHAVIOUR_SIGNAL(function) 0, 0, SERVICE_##function
#define BEHAVIOUR_TRANSFER(function) TRAIT_VECTOR, 0, SERVICE_##function
#define BEHAVIOUR_COMMUTING(function) TRAIT_VECTOR | TRAIT_FLOP, 0, SERVICE_NONE
#define BEHAVIOUR_ORDERED(function) TRAIT_VECTOR | TRAIT_FLOP | TRAIT_ORDERED, 0, SERVICE_NONE
#define BEHAVIOUR_INVERTING(function) TRAIT_VECTOR | TRAIT_FLOP | TRAIT_REAL, 0, SERVICE_NONE
#define BEHAVIOUR_SELECTING(function) TRAIT_VECTOR, 0, SERVICE_NONE
#define BEHAVIOUR_BITWISE(function) TRAIT_VECTOR | TRAIT_BITS, 0, SERVICE_NONE
#define BEHAVIOUR_SHIFTING(function) TRAIT_VECTOR | TRAIT_BITS | TRAIT_ORDERED, 0, SERVICE_NONE
#define BEHAVIOUR_EQUALITY(function) TRAIT_VECTOR | TRAIT_UNMASKED, 0, SERVICE_NONE
#define BEHAVIOUR_RANKING(function) TRAIT_VECTOR | TRAIT_UNMASKED | TRAIT_ORDERED, 0, SERVICE_NONE
#define BEHAVIOUR_SUMMING(function) TRAIT_VECTOR | TRAIT_FLOP, 0, SERVICE_NONE
#define BEHAVIOUR_REDUCING(function) TRAIT_VECTOR, 0, SERVICE_NONE

// Each ValueRule.
#define VALUES_NONE VALUE_BITS, VALUE_BITS, RESULT_NEW
#define VALUES_BITS VALUE_BITS, VALUE_INT64, RESULT_NEW
#define VALUES_BIT_SUM VALUE_BITS, VALUE_INT64, RESULT_SUM
#define VALUES_WORD VALUE_INT32, VALUE_INT32, RESULT_NEW
#define VALUES_WORD_SUM VALUE_INT32, VALUE_INT32, RESULT_SUM
#define VALUES_WORD_DIFFERENCE VALUE_INT32, VALUE_INT32, RESULT_DIFFERENCE
#define VALUES_LONG VALUE_INT64, VALUE_INT64, RESULT_NEW
#define VALUES_LONG_SUM VALUE_INT64, VALUE_INT64, RESULT_SUM
#define VALUES_LONG_DIFFERENCE VALUE_INT64, VALUE_INT64, RESULT_DIFFERENCE
#define VALUES_DOUBLE VALUE_DOUBLE, VALUE_DOUBLE, RESULT_NEW
#define VALUES_FLOAT VALUE_FLOAT, VALUE_FLOAT, RESULT_NEW
#define VALUES_W_TO_D VALUE_INT32, VALUE_DOUBLE, RESULT_NEW
#define VALUES_W_TO_S VALUE_INT32, VALUE_FLOAT, RESULT_NEW
#define VALUES_L_TO_D VALUE_INT64, VALUE_DOUBLE, RESULT_NEW
#define VALUES_S_TO_D VALUE_FLOAT, VALUE_DOUBLE, RESULT_NEW
#define VALUES_S_TO_W VALUE_FLOAT, VALUE_INT32, RESULT_NEW
#define VALUES_D_TO_S VALUE_DOUBLE, VALUE_FLOAT, RESULT_NEW
#define VALUES_D_TO_W VALUE_DOUBLE, VALUE_INT32, RESULT_NEW
#define VALUES_D_TO_L VALUE_DOUBLE, VALUE_INT64, RESULT_NEW
#define VALUES_SUFFIX VALUE_SUFFIX, VALUE_SUFFIX, RESULT_NEW
#define VALUES_LOGIC VALUE_BITS, VALUE_SUFFIX, RESULT_BITWISE
#define VALUES_COPY VALUE_BITS, VALUE_SUFFIX, RESULT_COPY
#define VALUES_CARRY VALUE_BITS, VALUE_BITS, RESULT_CARRIED
#define VALUES_PRINTF VALUE_FORMATTED, VALUE_BITS, RESULT_NEW

#define FIRST_FOUR(a, b, c, d, ...)                                                                \
    { OPERAND_##a, OPERAND_##b, OPERAND_##c, OPERAND_##d }
#define OPERANDS(...) FIRST_FOUR(__VA_ARGS__, NONE, NONE, NONE, NONE)

const InstructionInfo instruction_table[OPCODE_LIMIT] = {
#define OP(name, opcode, spellings, operands, unit, behaviour, function, values, meaning)          \
    [opcode] = {spellings,                                                                         \
                meaning,                                                                           \
                OPERANDS operands,                                                                 \
                CLASS_##unit,                                                                      \
                BEHAVIOUR_##behaviour(function),                                                   \
                {VALUES_##values}},
#include "isa/dlxv/instructions.def"
#undef OP
};

typedef enum { ROLE_NONE, ROLE_WRITTEN, ROLE_STORED, ROLE_A, ROLE_B, ROLE_C, ROLE_COUNT } Role;

// How an operand's register is found: by its field's number in the file that begins at `first`, in
// the file of the instruction's source, or as `first` itself.
enum { IN_FILE = 1, AS_BASE, IN_SOURCE, IMPLIED };

typedef struct {
    const char *name;
    uint8_t role, found;
    Register first;
    int64_t low, high; // of an integer constant
} OperandInfo;

static const OperandInfo operand_table[OPERAND_KIND_COUNT] = {
    [OPERAND_RD] = {"Rd", ROLE_WRITTEN, IN_FILE, REGISTER_R0},
    [OPERAND_RS] = {"Rs", ROLE_STORED, IN_FILE, REGISTER_R0},
    [OPERAND_RA] = {"Ra", ROLE_A, IN_FILE, REGISTER_R0},
    [OPERAND_RB] = {"Rb", ROLE_B, IN_FILE, REGISTER_R0},
    [OPERAND_RC] = {"Rc", ROLE_C, IN_FILE, REGISTER_R0},
    [OPERAND_FD] = {"Fd", ROLE_WRITTEN, IN_FILE, REGISTER_F0},
    [OPERAND_FS] = {"Fs", ROLE_STORED, IN_FILE, REGISTER_F0},
    [OPERAND_FA] = {"Fa", ROLE_A, IN_FILE, REGISTER_F0},
    [OPERAND_FB] = {"Fb", ROLE_B, IN_FILE, REGISTER_F0},
    [OPERAND_VD] = {"Vd", ROLE_WRITTEN, IN_FILE, REGISTER_V0},
    [OPERAND_VS] = {"Vs", ROLE_STORED, IN_FILE, REGISTER_V0},
    [OPERAND_VA] = {"Va", ROLE_A, IN_FILE, REGISTER_V0},
    [OPERAND_VB] = {"Vb", ROLE_B, IN_FILE, REGISTER_V0},
    [OPERAND_ANY_D] = {"Fd/Rd", ROLE_WRITTEN, IN_SOURCE},
    [OPERAND_ANY_B] = {"Vb/Fb/Rb/constant", ROLE_B, IN_SOURCE},
    [OPERAND_RB_INT] = {"Rb/constant", ROLE_B, IN_SOURCE, .low = INT32_MIN, .high = UINT32_MAX},
    [OPERAND_RB_LONG] = {"Rb/constant", ROLE_B, IN_SOURCE, .low = INT64_MIN, .high = INT64_MAX},
    [OPERAND_RB_SHIFT] = {"Rb/count", ROLE_B, IN_SOURCE, .high = 31},
    [OPERAND_RB_LONG_SHIFT] = {"Rb/count", ROLE_B, IN_SOURCE, .high = 63},
    [OPERAND_HALF] = {"constant", .low = INT16_MIN, .high = UINT16_MAX},
    [OPERAND_FLOAT] = {"#constant"},
    [OPERAND_DOUBLE] = {"#constant"},
    [OPERAND_TRAP_CODE] = {"code", .high = 6},
    [OPERAND_FUNCTION] = {"function"},
    [OPERAND_ADDRESS] = {"address", ROLE_A, AS_BASE, REGISTER_R0, INT32_MIN, INT32_MAX},
    [OPERAND_TARGET] = {"label", .high = INT32_MAX},
    [OPERAND_SETS_VLR] = {"VLR", ROLE_WRITTEN, IMPLIED, REGISTER_VLR},
    [OPERAND_READS_VLR] = {"VLR", ROLE_A, IMPLIED, REGISTER_VLR},
    [OPERAND_SETS_VM] = {"VM", ROLE_WRITTEN, IMPLIED, REGISTER_VM},
    [OPERAND_READS_VM] = {"VM", ROLE_A, IMPLIED, REGISTER_VM},
    [OPERAND_SETS_FLAG] = {NULL, ROLE_WRITTEN, IMPLIED, REGISTER_FLAG},
    [OPERAND_READS_FLAG] = {NULL, ROLE_A, IMPLIED, REGISTER_FLAG},
    [OPERAND_CLEARS_VM] = {NULL, ROLE_WRITTEN, IMPLIED, REGISTER_VM},
    [OPERAND_COMPARES] = {NULL, ROLE_WRITTEN, IMPLIED, REGISTER_VM},
    [OPERAND_LINKS] = {NULL, ROLE_WRITTEN, IMPLIED, REGISTER_LINK},
};

Register operand_file(OperandKind kind) {
    return operand_table[kind].found == IN_FILE ? operand_table[kind].first : REGISTER_SINK;
}

uint8_t *operand_field(Instruction *instruction, OperandKind kind) {
    switch (operand_table[kind].found == IMPLIED ? ROLE_NONE : operand_table[kind].role) {
    case ROLE_WRITTEN:
    case ROLE_STORED: return &instruction->d;
    case ROLE_A: return &instruction->a;
    case ROLE_B: return &instruction->b;
    case ROLE_C: return &instruction->c;
    default: return NULL;
    }
}

bool operand_range(OperandKind kind, int64_t *low, int64_t *high) {
    *low = operand_table[kind].low;
    *high = operand_table[kind].high;
    return *low != *high;
}

void info_print_operands(const InstructionInfo *info, Buffer *out) {
    for (size_t i = 0; i < info_operand_count(info); i++)
        buffer_printf(out, "%s%s", i ? ", " : "", operand_table[info->operands[i]].name);
}

RegisterUse instruction_registers(const Instruction *instruction) {
    static const Register source_file[] = {REGISTER_R0, REGISTER_F0, REGISTER_V0, REGISTER_R0};
    const uint8_t numbers[ROLE_COUNT] = {
        0, instruction->d, instruction->d, instruction->a, instruction->b, instruction->c};
    Register used[ROLE_COUNT] = {0};
    const uint8_t *kinds = instruction_info(instruction)->operands;
    for (size_t i = 0; i < MOST_OPERANDS && kinds[i] != OPERAND_NONE; i++) {
        const OperandInfo *operand = &operand_table[kinds[i]];
        Register first =
            operand->found == IN_SOURCE ? source_file[instruction->source] : operand->first;
        used[operand->role] =
            (Register)(first + (operand->found == IMPLIED ? 0 : numbers[operand->role]));
        if (kinds[i] == OPERAND_REREADS)
            used[ROLE_STORED] = used[ROLE_WRITTEN];
    }
    if (instruction->opcode == OP_TRAP && instruction->constant == TRAP_PRINTF)
        used[ROLE_A] = REGISTER_PRINTF;
    return (RegisterUse){used[ROLE_A],
                         used[ROLE_B],
                         used[ROLE_C],
                         used[ROLE_STORED],
                         used[ROLE_WRITTEN] == REGISTER_R0 ? REGISTER_SINK : used[ROLE_WRITTEN],
                         .also_sets_length = instruction->opcode == OP_SETVL};
}

bool info_takes_type(const InstructionInfo *info, ElementType type) {
    if (info == &instruction_table[OP_CVI] || info == &instruction_table[OP_POP] ||
        (info->traits & TRAIT_STREAM) || info->unit_class == CLASS_CONV)
        return false;
    if ((info->traits & TRAIT_ELEMENTS) && type_size(type) != ELEMENT_BYTES)
        return false;
    if (info->traits & TRAIT_REAL)
        return type_is_real(type);
    if (info->traits & TRAIT_BITS)
        return !type_is_real(type);
    return (info->traits & TRAIT_VECTOR) || info_has_operand(info, OPERAND_ANY_B);
}

ElementType info_default_type(const InstructionInfo *info) {
    return info->traits & TRAIT_BITS ? TYPE_INT64 : TYPE_DOUBLE;
}

bool instruction_counts_flops(const Instruction *instruction) {
    return (instruction_info(instruction)->traits & TRAIT_FLOP) && type_is_real(instruction->type);
}

bool instruction_halts(const Instruction *instruction) {
    return instruction->opcode == OP_HALT ||
           (instruction->opcode == OP_TRAP && instruction->constant != TRAP_PRINTF);
}

bool can_fill_delay_slot(const Instruction *instruction) {
    return instruction_info(instruction)->unit_class < CLASS_BRANCH;
}
