#include "isa/dlxv/encoding.h"

#include "isa/interconnection.h"

uint64_t encode_instruction(const Instruction *instruction, ConstantPool *pool) {
    bool pooled = instruction->constant < INT32_MIN || instruction->constant > INT32_MAX;
    uint32_t immediate = pooled ? (uint32_t)pool->count : (uint32_t)instruction->constant;
    immediate |= instruction->c;
    if (pooled)
        array_push(pool, instruction->constant);
    return instruction->opcode | (uint64_t)instruction->type << SHIFT_TYPE |
           (uint64_t)instruction->d << SHIFT_D | (uint64_t)instruction->a << SHIFT_A |
           (uint64_t)instruction->b << SHIFT_B | (uint64_t)instruction->source << SHIFT_SOURCE |
           (uint64_t)instruction->reversed << SHIFT_REVERSED |
           (uint64_t)instruction->untimed << SHIFT_UNTIMED |
           (uint64_t)instruction->labelled << SHIFT_LABELLED | (uint64_t)pooled << SHIFT_POOLED |
           (uint64_t)instruction->delayed << SHIFT_DELAYED | (uint64_t)immediate << SHIFT_IMMEDIATE;
}

// Whether the bits are a value of the type, in the one form that registers hold it.
static bool is_element(ElementType type, uint64_t bits) {
    switch (type) {
    case TYPE_DOUBLE: return double_bits(as_double(bits)) == bits;
    case TYPE_FLOAT: return float_bits(as_float(bits)) == bits;
    case TYPE_INT32: return widen32(bits) == bits;
    default: return true;
    }
}

static bool takes_constant(const Instruction *instruction, OperandKind kind) {
    uint64_t bits = (uint64_t)instruction->constant;
    int64_t low = 0;
    int64_t high = 0;
    switch (kind) {
    case OPERAND_FLOAT: return is_element(TYPE_FLOAT, bits);
    case OPERAND_DOUBLE: return is_element(TYPE_DOUBLE, bits);
    case OPERAND_FUNCTION: return interconnection_is_valid(bits);
    case OPERAND_TRAP_CODE: return bits == 0 || bits == TRAP_PRINTF || bits == 6;
    case OPERAND_ANY_B:
        if (instruction_info(instruction)->unit_class == CLASS_SHIFT && !instruction->reversed)
            return bits < 8 * (uint64_t)type_size(instruction->type);
        return is_element(instruction->type, bits);
    default:
        return operand_range(kind, &low, &high) && instruction->constant >= low &&
               instruction->constant <= high;
    }
}

static bool allows_source(OperandKind kind, Source source) {
    if (kind == OPERAND_ANY_D)
        return source == SOURCE_R || source == SOURCE_F;
    return kind == OPERAND_ANY_B || source == SOURCE_R || source == SOURCE_CONSTANT;
}

// Clears in `rest` what the operand accounts for.
static const char *account_for(const Instruction *instruction, OperandKind kind,
                               Instruction *rest) {
    bool has_choice = kind >= OPERAND_ANY_D && kind <= OPERAND_RB_LONG_SHIFT;
    bool is_constant = has_choice ? instruction->source == SOURCE_CONSTANT
                                  : kind >= OPERAND_HALF && kind <= OPERAND_TARGET;
    if (has_choice && !allows_source(kind, instruction->source))
        return "its operand is of the wrong kind";
    if (kind == OPERAND_ANY_D && instruction->source == SOURCE_R && type_is_real(instruction->type))
        return "its real result needs an F register";
    if (is_constant && !takes_constant(instruction, kind))
        return "its constant is out of range";
    if (has_choice)
        rest->source = 0;
    if (is_constant) {
        rest->constant = 0;
        rest->labelled = false;
    }
    uint8_t *field = operand_field(rest, kind);
    if (field && !(has_choice && is_constant))
        *field = 0;
    if (kind == OPERAND_ANY_B && instruction->source != SOURCE_V &&
        (instruction_info(instruction)->traits & TRAIT_ORDERED))
        rest->reversed = false;
    return NULL;
}

const char *instruction_flaw(const Instruction *instruction) {
    const InstructionInfo *info = instruction_info(instruction);
    if (!info->spellings)
        return "its opcode is unknown";
    if (instruction->type != info_default_type(info) && !info_takes_type(info, instruction->type))
        return "it does not work on that element type";
    if (instruction->untimed &&
        ((info->traits & TRAIT_VECTOR) || instruction_leaves_core(instruction)))
        return "only a scalar instruction can be untimed";
    if (instruction->delayed && info->unit_class != CLASS_BRANCH)
        return "only a branch can have a delay slot";
    Instruction rest = *instruction;
    for (size_t i = 0; i < MOST_OPERANDS && info->operands[i] != OPERAND_NONE; i++) {
        const char *flaw = account_for(instruction, info->operands[i], &rest);
        if (flaw)
            return flaw;
    }
    if (rest.d || rest.a || rest.b || rest.c || rest.source || rest.reversed || rest.labelled ||
        rest.constant)
        return "it sets a field that it does not use";
    return NULL;
}

const char *decode_instruction(uint64_t word, const ConstantPool *pool, Instruction *instruction) {
    uint32_t immediate = (uint32_t)(word >> SHIFT_IMMEDIATE);
    *instruction = (Instruction){.opcode = (uint8_t)word,
                                 .type = word >> SHIFT_TYPE & 3,
                                 .d = word >> SHIFT_D & 31,
                                 .a = word >> SHIFT_A & 31,
                                 .b = word >> SHIFT_B & 31,
                                 .source = word >> SHIFT_SOURCE & 3,
                                 .reversed = word >> SHIFT_REVERSED & 1,
                                 .untimed = word >> SHIFT_UNTIMED & 1,
                                 .labelled = word >> SHIFT_LABELLED & 1,
                                 .delayed = word >> SHIFT_DELAYED & 1,
                                 .constant = (int32_t)immediate};
    if (word >> SHIFT_POOLED & 1) {
        if (immediate >= pool->count)
            return "its constant is outside the pool";
        instruction->constant = pool->items[immediate];
    }
    if (info_has_operand(instruction_info(instruction), OPERAND_RC)) {
        instruction->c = instruction->constant & 31;
        instruction->constant -= instruction->c;
    }
    return instruction_flaw(instruction);
}
