// Instructions as GNU as reads them.
#include "isa/riscv/riscv.h"

#include "isa/riscv/code.h"
#include "isa/riscv/compressed.h"
#include "isa/riscv/groups.h"
#include "isa/riscv/names.h"

#include <inttypes.h>
#include <stdio.h>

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

static void print_operand(uint32_t word, RvOperand operand, const char *target, Buffer *out) {
    int32_t value = riscv_operand_value(operand, word);
    const char *base = riscv_register_name((Register)riscv_operand_value(ARG_RS1, word));
    RvFile file = riscv_operands[operand].file;
    switch (operand) {
    case ARG_LOAD_ADDRESS:
    case ARG_STORE_ADDRESS: buffer_printf(out, "%" PRId32 "(%s)", value, base); break;
    case ARG_BASE: buffer_printf(out, "(%s)", base); break;
    case ARG_UPPER: buffer_printf(out, "0x%" PRIx32, (uint32_t)value); break;
    case ARG_BRANCH:
    case ARG_JUMP: buffer_add(out, target); break;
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

void riscv_print_as(const RvSyntax *syntax, uint32_t word, const char *target, Buffer *out) {
    buffer_add(out, syntax->spelling);
    if (riscv_takes(syntax, ARG_ORDERING))
        buffer_add(out, riscv_ordering_names[riscv_operand_value(ARG_ORDERING, word)]);
    for (const uint8_t *operand = syntax->operands; *operand; operand++) {
        int32_t value = riscv_operand_value(*operand, word);
        int32_t usual = riscv_usual_value(*operand);
        if (*operand == ARG_ORDERING || (usual >= 0 && value == usual))
            continue;
        buffer_add(out, operand == syntax->operands ? " " : ", ");
        print_operand(word, *operand, target, out);
    }
}

static void disassemble(const Image *image, size_t index, bool is_exact, Buffer *out) {
    const Instruction *instruction = &image->code.items[index];
    uint32_t word = riscv_expand(instruction->word);
    char number[sizeof "0x" + 16] = "";
    const char *target = number;
    if (riscv_has_target(instruction)) {
        int32_t offset =
            riscv_operand_value(instruction->opcode == RV_jal ? ARG_JUMP : ARG_BRANCH, word);
        uint64_t address = riscv_code_address(image, index) + (uint64_t)offset;
        const ImageSymbol *label = image_symbol_at(image, SYMBOL_CODE, address);
        if (label && label->address == address)
            target = label->name;
        else if (is_exact)
            snprintf(number, sizeof number, ".%+" PRId32, offset);
        else
            snprintf(number, sizeof number, "0x%" PRIx64, address);
    }
    const RvShort *form = is_exact ? riscv_short_form(instruction->word) : NULL;
    RvSyntax syntax = form ? riscv_short_syntax(form) : *syntax_of(instruction, word);
    riscv_print_as(&syntax, word, target, out);
}

void riscv_disassemble_exactly(const Image *image, size_t index, Buffer *out) {
    disassemble(image, index, true, out);
}

void riscv_disassemble(const Image *image, size_t index, Buffer *out) {
    const Instruction *instruction = &image->code.items[index];
    int size = (int)riscv_word_size(instruction->word);
    if (instruction->opcode == RV_illegal)
        buffer_printf(out, ".%dbyte 0x%0*" PRIx32, size, 2 * size, instruction->word);
    else
        disassemble(image, index, false, out);
}
