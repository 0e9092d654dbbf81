#include "isa/riscv/groups.h"

#include "isa/riscv/names.h"

const RvWidths riscv_shapes[] = {
#define SHAPE(name, vd, vs2, vs1, traits)                                                          \
    [RV_##name] = {WIDTH_##vd, WIDTH_##vs2, WIDTH_##vs1, traits},
#include "isa/riscv/shapes.def"
#undef SHAPE
};

static bool accesses_memory(const Instruction *instruction) {
    return riscv_row(instruction)->unit_class <= CLASS_STORE;
}

static RvGroup group_of(const Instruction *instruction, uint8_t mode, RvWidth width,
                        uint8_t first) {
    // Of the moves of whole registers, only a load names a width.
    bool is_encoded = width == WIDTH_ENCODED ||
                      (width == WIDTH_WHOLE && riscv_row(instruction)->unit_class == CLASS_LOAD);
    unsigned bits =
        is_encoded ? 8 * riscv_encoded_size(instruction->word) : width_bits(width, mode_sew(mode));
    int multiplier = 0;
    if (width == WIDTH_WHOLE)
        multiplier =
            __builtin_ctz(accesses_memory(instruction) ? riscv_encoded_fields(instruction->word)
                                                       : instruction->a + 1U);
    else if (width < WIDTH_BIT)
        multiplier = mode_multiplier(mode) + __builtin_ctz(bits) - __builtin_ctz(mode_sew(mode));
    return (RvGroup){first, (uint8_t)(multiplier > 0 ? 1 << multiplier : 1), width,
                     (int8_t)multiplier, (uint16_t)bits};
}

RvGroups riscv_groups(const Instruction *instruction, uint8_t mode) {
    const RvRow *row = riscv_row(instruction);
    RvWidths widths = riscv_shapes[row->shape];
    RvGroups groups = {.fields = 1, .traits = widths.traits};
    for (const uint8_t *operand = row->syntax.operands; *operand; operand++)
        if (*operand == ARG_VD || *operand == ARG_VS3)
            groups.vd = group_of(instruction, mode, widths.vd, instruction->d);
        else if (*operand == ARG_VS2)
            groups.vs2 = group_of(instruction, mode, widths.vs2, instruction->b);
        else if (*operand == ARG_VS1)
            groups.vs1 = group_of(instruction, mode, widths.vs1, instruction->a);
        else if (*operand == ARG_MASK || *operand == ARG_V0)
            groups.reads_v0 = !(instruction->word & FIELD_UNMASKED);
    groups.is_masked = groups.reads_v0 && riscv_takes(&row->syntax, ARG_MASK);
    if (accesses_memory(instruction) && groups.vd.width != WIDTH_WHOLE) {
        groups.fields = (uint8_t)riscv_encoded_fields(instruction->word);
        groups.vd.count =
            groups.vd.multiplier > 3 ? groups.vd.count : groups.vd.count * groups.fields;
    }
    return groups;
}

PRINTF_LIKE(2, 3) static bool refuse(Buffer *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(why, format, arguments);
    va_end(arguments);
    return false;
}

static bool check_group(RvGroup group, unsigned fields, bool is_real, Buffer *why) {
    if (!group.count || group.width == WIDTH_BIT)
        return true;
    if (group.bits < 8 || group.bits > 64)
        return refuse(why, "v%u's elements would have %u bits, and elements have 8 to 64",
                      group.first, group.bits);
    if (is_real && group.bits < 32)
        return refuse(why, "v%u would hold %u-bit reals, and V has only those of 32 and 64 bits",
                      group.first, group.bits);
    if (group.count > 8)
        return refuse(why, "v%u would begin a group of %u registers, and the most is 8",
                      group.first, group.count);
    unsigned each = group.count / fields;
    if (group.first % each)
        return refuse(
            why, "v%u cannot begin a group of %u registers: its number must be a multiple of %u",
            group.first, each, each);
    return group.first + group.count <= REGISTERS_PER_FILE ||
           refuse(why, "the %u fields from v%u would run past v31", fields, group.first);
}

static bool check_overlap(const RvGroups *groups, RvGroup source, Buffer *why) {
    RvGroup vd = groups->vd;
    unsigned end = vd.first + vd.count;
    unsigned source_end = source.first + source.count;
    if (!source.count || source_end <= vd.first || end <= source.first)
        return true;
    if (groups->traits & STANDS_APART || groups->fields > 1)
        return refuse(
            why, "the destination v%u overlaps the source v%u, which this instruction never allows",
            vd.first, source.first);
    if (vd.bits < source.bits && vd.first != source.first)
        return refuse(
            why,
            "the destination v%u overlaps the wider source v%u, which it may do only in that "
            "group's lowest registers",
            vd.first, source.first);
    if (vd.bits > source.bits && (source.multiplier < 0 || source_end != end))
        return refuse(
            why,
            "the destination v%u overlaps the narrower source v%u, which it may do only with "
            "its own highest registers, and only if the source fills a register",
            vd.first, source.first);
    return true;
}

static bool check_groups(const Instruction *instruction, uint8_t mode, Buffer *why) {
    const RvRow *row = riscv_row(instruction);
    RvGroups groups = riscv_groups(instruction, mode);
    bool reads_reals = row->values.reads == VALUE_DOUBLE;
    if (riscv_takes(&row->syntax, ARG_FS1) && mode_sew(mode) < 32)
        return refuse(why, "%s would be a %u-bit real, and V has only those of 32 and 64 bits",
                      riscv_register_name(REGISTER_F0 + instruction->a), mode_sew(mode));
    if (!check_group(groups.vd, groups.fields, row->values.makes == VALUE_DOUBLE, why) ||
        !check_group(groups.vs2, 1, reads_reals, why) ||
        !check_group(groups.vs1, 1, reads_reals, why))
        return false;
    if (!groups.vd.count || row->unit_class == CLASS_STORE || groups.traits & REDUCES)
        return true;
    bool may_replace_mask = groups.vd.width == WIDTH_BIT && !(groups.traits & STANDS_APART);
    if (groups.reads_v0 && !groups.vd.first && !may_replace_mask)
        return refuse(why, "v0 is the mask, so it cannot be the destination too");
    return check_overlap(&groups, groups.vs2, why) && check_overlap(&groups, groups.vs1, why);
}

bool riscv_is_legal(const Instruction *instruction, uint8_t mode, Buffer *why) {
    if (riscv_shapes[riscv_row(instruction)->shape].vd == WIDTH_WHOLE)
        return check_groups(instruction, MODE_E64_M1, why);
    if (mode == MODE_ILLEGAL)
        return refuse(why,
                      "vtype is illegal: no vsetvli has run, or the latest asked for a width and "
                      "grouping that do not exist");
    if (check_groups(instruction, mode, why))
        return true;
    buffer_add(why, " (vtype is ");
    riscv_print_mode(mode, why);
    return refuse(why, ")");
}
