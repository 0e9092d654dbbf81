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

// So many bits of a value, from bit `from` up, lie in the word from bit `at` up.
typedef struct {
    uint8_t count, from, at;
} Slice;

// For the numbers that do not simply fill their fields. An empty slice ends each list.
static const Slice slices[COUNT_OF(riscv_operands)][5] = {
    [ARG_LOAD_ADDRESS] = {{12, 0, 20}},
    [ARG_STORE_ADDRESS] = {{5, 0, 7}, {7, 5, 25}},
    [ARG_BRANCH] = {{4, 1, 8}, {6, 5, 25}, {1, 11, 7}, {1, 12, 31}},
    [ARG_JUMP] = {{10, 1, 21}, {1, 11, 20}, {8, 12, 12}, {1, 20, 31}},
};

uint32_t riscv_place_operand(RvOperand operand, int32_t value) {
    const RvOperandInfo *info = &riscv_operands[operand];
    uint32_t bits = (uint32_t)value - (operand == ARG_SIMM5_PLUS_1);
    if (info->file != FILE_NUMBER)
        return (bits << 7 | bits << 15 | bits << 20 | bits << 27) & info->fields;
    if (!slices[operand]->count)
        return info->high ? bits << __builtin_ctz(info->fields) & info->fields : 0;
    uint32_t word = 0;
    for (const Slice *slice = slices[operand]; slice->count; slice++)
        word |= (bits >> slice->from & ((1U << slice->count) - 1)) << slice->at;
    return word;
}

int32_t riscv_operand_value(RvOperand operand, uint32_t word) {
    const RvOperandInfo *info = &riscv_operands[operand];
    uint32_t bits = info->high && !slices[operand]->count ? word >> __builtin_ctz(info->fields) : 0;
    for (const Slice *slice = slices[operand]; slice->count; slice++)
        bits |= (word >> slice->at & ((1U << slice->count) - 1)) << slice->from;
    // Wrapping into the range extends the sign, if there is one.
    uint32_t above_low = bits + (operand == ARG_SIMM5_PLUS_1) - (uint32_t)info->low;
    return info->low + (int32_t)(above_low & (uint32_t)(info->high - info->low));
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
