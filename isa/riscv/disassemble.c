// Instructions as GNU as reads them.
#include "isa/riscv/riscv.h"

#include "isa/riscv/code.h"
#include "isa/riscv/compressed.h"
#include "isa/riscv/groups.h"
#include "isa/riscv/names.h"

#include <inttypes.h>

static bool alias_fits(const RvAlias *alias, uint32_t word) {
    uint32_t rebuilt = alias->syntax.match | riscv_rows[alias->opcode].syntax.match;
    for (const uint8_t *operand = alias->syntax.operands; *operand; operand++) {
        rebuilt |= riscv_place_operand(*operand, riscv_operand_value(*operand, word));
        if (*operand == ARG_LOAD_ADDRESS || *operand == ARG_BASE)
            rebuilt |= word & FIELD_1;
    }
    return rebuilt == word;
}

static const RvSyntax *syntax_of(const Instruction *instruction, uint32_t word) {
    for (const RvAlias *alias = riscv_aliases; alias < riscv_aliases + riscv_alias_count; alias++)
        if (alias->opcode == instruction->opcode && alias->is_shown && alias_fits(alias, word))
            return &alias->syntax;
    return &riscv_row(instruction)->syntax;
}

static void print_vtype(uint32_t vtype, Buffer *out) {
    if (vtype > UINT8_MAX || vtype & 0x20 || !riscv_lmul_names[vtype & 7][0]) {
        buffer_printf(out, "%u", vtype);
        return;
    }
    riscv_print_mode(vtype & MODE_BITS, out);
    buffer_printf(out, ", t%c, m%c", vtype & VTYPE_TAIL_AGNOSTIC ? 'a' : 'u',
                  vtype & VTYPE_MASK_AGNOSTIC ? 'a' : 'u');
}

static void print_target(const Image *image, uint64_t address, Buffer *out) {
    const ImageSymbol *label = image_symbol_at(image, SYMBOL_CODE, address);
    if (label && label->address == address)
        buffer_add(out, label->name);
    else
        buffer_printf(out, "0x%" PRIx64, address);
}

static void print_fence_set(int32_t set, Buffer *out) {
    for (int bit = 0; bit < 4; bit++)
        if (set & 8 >> bit)
            buffer_add_char(out, "iorw"[bit]);
    buffer_add(out, set ? "" : "0");
}

static void print_word_or_number(const char *word, int32_t value, Buffer *out) {
    if (word && *word)
        buffer_add(out, word);
    else
        buffer_printf(out, "%" PRId32, value);
}

static void print_operand(const Image *image, size_t index, RvOperand operand, int32_t value,
                          Buffer *out) {
    const char *base = riscv_register_name(image->code.items[index].a);
    RvFile file = riscv_operands[operand].file;
    switch (operand) {
    case ARG_LOAD_ADDRESS:
    case ARG_STORE_ADDRESS: buffer_printf(out, "%" PRId32 "(%s)", value, base); break;
    case ARG_BASE: buffer_printf(out, "(%s)", base); break;
    case ARG_UPPER: buffer_printf(out, "0x%" PRIx32, (uint32_t)value); break;
    case ARG_BRANCH:
    case ARG_JUMP:
        print_target(image, riscv_code_address(image, index) + (uint64_t)value, out);
        break;
    case ARG_VTYPE10:
    case ARG_VTYPE11: print_vtype((uint32_t)value, out); break;
    case ARG_BEFORE:
    case ARG_AFTER: print_fence_set(value, out); break;
    case ARG_V0: buffer_add(out, "v0"); break;
    case ARG_MASK: buffer_add(out, "v0.t"); break;
    case ARG_CSR: print_word_or_number(riscv_csr_name((unsigned)value), value, out); break;
    case ARG_ROUNDING:
    case ARG_IDLE_ROUNDING: print_word_or_number(riscv_rounding_names[value], value, out); break;
    default:
        print_word_or_number(
            file == FILE_NUMBER ? NULL : riscv_register_name((Register)(file + value)), value, out);
    }
}

void riscv_disassemble(const Image *image, size_t index, Buffer *out) {
    const Instruction *instruction = &image->code.items[index];
    if (instruction->opcode == RV_illegal) {
        int size = (int)riscv_word_size(instruction->word);
        buffer_printf(out, ".%dbyte 0x%0*" PRIx32, size, 2 * size, instruction->word);
        return;
    }
    static const char orderings[][6] = {"", ".rl", ".aq", ".aqrl"};
    uint32_t word = riscv_expand(instruction->word);
    const RvSyntax *syntax = syntax_of(instruction, word);
    buffer_add(out, syntax->spelling);
    if (riscv_takes(syntax, ARG_ORDERING))
        buffer_add(out, orderings[riscv_operand_value(ARG_ORDERING, word)]);
    for (const uint8_t *operand = syntax->operands; *operand; operand++) {
        int32_t value = riscv_operand_value(*operand, word);
        int32_t usual = riscv_usual_value(*operand);
        if (*operand == ARG_ORDERING || (usual >= 0 && value == usual))
            continue;
        buffer_add(out, operand == syntax->operands ? " " : ", ");
        print_operand(image, index, *operand, value, out);
    }
}

void riscv_disassemble_image(const Image *image, Buffer *out) {
    for (size_t i = 0; i < image->code.count; i++) {
        riscv_disassemble(image, i, out);
        buffer_add_char(out, '\n');
    }
}
