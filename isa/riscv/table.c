#include "isa/riscv/table.h"

#define FIVE_OPERANDS(a, b, c, d, e, ...)                                                          \
    { ARG_##a, ARG_##b, ARG_##c, ARG_##d, ARG_##e }
#define OPERANDS(...) FIVE_OPERANDS(__VA_ARGS__, NONE, NONE, NONE, NONE, NONE)

enum {
#define TYPES(name, reads, makes, result)                                                          \
    name##_READS = VALUE_##reads, name##_MAKES = VALUE_##makes, name##_RESULT = RESULT_##result,
#include "isa/riscv/types.def"
#undef TYPES
};

// NOLINTBEGIN(bugprone-macro-parentheses): `operands` is the list of a macro's arguments
#define RV_ROW(name, spelling, match, operands, unit, shape, types, service)                       \
    [RV_##name] = {{spelling, match, OPERANDS operands},                                           \
                   CLASS_##unit,                                                                   \
                   shape,                                                                          \
                   SERVICE_##service,                                                              \
                   {types##_READS, types##_MAKES, types##_RESULT}},

const RvRow riscv_rows[RV_COUNT] = {RV_ROW(illegal, "", 0, (NONE), ALU, RV_SCALAR, NONE, NONE)
#define OP(name, spelling, match, operands, unit, kind, types, ...)                                \
    RV_ROW(name, spelling, match, operands, unit, RV_SCALAR, types, NONE)
#include "isa/riscv/scalar.def"
#undef OP
#define OP(name, spelling, match, operands, unit, kind, types, ...)                                \
    RV_ROW(name, spelling, match, operands, unit, RV_##kind, types, NONE)
#include "isa/riscv/vector.def"
#undef OP
#define OP(name, spelling, match, operands, unit, kind, types, service, meaning)                   \
    RV_ROW(name, spelling, match, operands, unit, RV_##kind, types, service)
#include "isa/riscv/custom.def"
#undef OP
};

const RvAlias riscv_aliases[] = {
#define ALIAS(spelling, row, bits, operands) {{spelling, bits, OPERANDS operands}, RV_##row, true},
#define SYNONYM(spelling, row, bits, operands)                                                     \
    {{spelling, bits, OPERANDS operands}, RV_##row, false},
#include "isa/riscv/aliases.def"
#undef SYNONYM
#undef ALIAS
};
// NOLINTEND(bugprone-macro-parentheses)
const size_t riscv_alias_count = COUNT_OF(riscv_aliases);

const RvOperandInfo riscv_operands[] = {
#define OPERAND(name, syntax, file, fields, low, high) {syntax, FILE_##file, fields, low, high},
#include "isa/riscv/operands.def"
#undef OPERAND
};

uint32_t riscv_operand_fields(const RvSyntax *syntax) {
    uint32_t fields = 0;
    for (const uint8_t *operand = syntax->operands; *operand; operand++)
        fields |= riscv_operands[*operand].fields;
    return fields;
}

bool riscv_takes(const RvSyntax *syntax, RvOperand operand) {
    return memchr(syntax->operands, (int)operand, RV_MOST_OPERANDS);
}

// Bits `high` down to `low`, moved so that the lowest is bit `to`.
static uint32_t move(uint32_t bits, unsigned high, unsigned low, unsigned to) {
    return (bits >> low & ((2U << (high - low)) - 1)) << to;
}

uint32_t riscv_place_operand(RvOperand operand, int32_t value) {
    const RvOperandInfo *info = &riscv_operands[operand];
    uint32_t bits = (uint32_t)value;
    if (info->file != FILE_NUMBER)
        return (bits << 7 | bits << 15 | bits << 20 | bits << 27) & info->fields;
    switch (operand) {
    case ARG_NONE:
    case ARG_V0:
    case ARG_BASE: return 0;
    case ARG_SIMM5_PLUS_1: return move(bits - 1, 4, 0, 15);
    case ARG_LOAD_ADDRESS: return bits << 20;
    case ARG_STORE_ADDRESS: return move(bits, 11, 5, 25) | move(bits, 4, 0, 7);
    case ARG_BRANCH:
        return move(bits, 12, 12, 31) | move(bits, 11, 11, 7) | move(bits, 10, 5, 25) |
               move(bits, 4, 1, 8);
    case ARG_JUMP:
        return move(bits, 20, 20, 31) | move(bits, 19, 12, 12) | move(bits, 11, 11, 20) |
               move(bits, 10, 1, 21);
    default: return bits << __builtin_ctz(info->fields) & info->fields;
    }
}

int32_t riscv_operand_value(RvOperand operand, uint32_t word) {
    const RvOperandInfo *info = &riscv_operands[operand];
    switch (operand) {
    case ARG_NONE:
    case ARG_V0:
    case ARG_BASE: return 0;
    case ARG_SIMM5: return sign_extend(word >> 15, 5);
    case ARG_SIMM5_PLUS_1: return sign_extend(word >> 15, 5) + 1;
    case ARG_IMM12:
    case ARG_LOAD_ADDRESS: return sign_extend(word >> 20, 12);
    case ARG_STORE_ADDRESS: return sign_extend(move(word, 31, 25, 5) | move(word, 11, 7, 0), 12);
    case ARG_BRANCH:
        return sign_extend(move(word, 31, 31, 12) | move(word, 7, 7, 11) | move(word, 30, 25, 5) |
                               move(word, 11, 8, 1),
                           13);
    case ARG_JUMP:
        return sign_extend(move(word, 31, 31, 20) | move(word, 19, 12, 12) |
                               move(word, 20, 20, 11) | move(word, 30, 21, 1),
                           21);
    default: return (int32_t)(word >> __builtin_ctz(info->fields)) & info->high;
    }
}

int32_t riscv_usual_value(RvOperand operand) {
    switch (operand) {
    case ARG_MASK:
    case ARG_ROUNDING: return riscv_operands[operand].high;
    case ARG_IDLE_ROUNDING:
    case ARG_ORDERING: return 0;
    default: return -1;
    }
}

void riscv_print_operands(const RvSyntax *syntax, Buffer *out) {
    for (const uint8_t *operand = syntax->operands; *operand && *operand != ARG_ORDERING; operand++)
        buffer_printf(out, "%s%s", operand == syntax->operands ? "" : ", ",
                      riscv_operands[*operand].syntax);
}
