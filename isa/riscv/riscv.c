// RISC-V as an Isa.
#include "isa/riscv/riscv.h"

#include "isa/riscv/code.h"
#include "isa/riscv/names.h"

#include <inttypes.h>

static Register register_at(size_t place) {
    return place < REGISTER_VM    ? (Register)place
           : place == REGISTER_VM ? REGISTER_VLR
                                  : REGISTER_SINK;
}

// Every word means something, if only a fault.
static const char *flaw(const Image *image, const Instruction *instruction) {
    (void)image;
    (void)instruction;
    return NULL;
}

static bool become(Instruction *instruction, uint32_t word) {
    RvDecoder decoder;
    riscv_start_decoder(&decoder);
    Instruction changed = riscv_decode_word(&decoder, word, 0);
    changed.mode = instruction->mode;
    changed.untimed = instruction->untimed;
    *instruction = changed;
    return true;
}

static bool make_slip(Instruction *instruction, SlipKind slip) {
    enum { STRIDED = 0x08000000 };
    uint32_t word = instruction->word;
    if (slip == SLIP_NO_STRIDE)
        return riscv_row(instruction)->shape == RV_STRIDED &&
               become(instruction, word & ~(STRIDED | FIELD_2));
    if (slip == SLIP_NO_SCALING)
        return instruction->opcode == RV_slli && instruction->constant &&
               instruction->constant <= 3 &&
               become(instruction, riscv_rows[RV_slli].syntax.match |
                                       riscv_place_operand(ARG_RD, instruction->d) |
                                       riscv_place_operand(ARG_RS1, instruction->a));
    bool is_ordered = instruction->opcode == RV_vsub_vv || instruction->opcode == RV_vdiv_vv ||
                      instruction->opcode == RV_vfsub_vv || instruction->opcode == RV_vfdiv_vv;
    return is_ordered && instruction->a != instruction->b &&
           become(instruction, (word & ~(FIELD_1 | FIELD_2)) |
                                   riscv_place_operand(ARG_VS1, instruction->b) |
                                   riscv_place_operand(ARG_VS2, instruction->a));
}

static void print_word(const Instruction *instruction, ConstantPool *pool, Buffer *out) {
    (void)pool;
    buffer_printf(out, "%0*" PRIx32, 2 * (int)riscv_word_size(instruction->word),
                  instruction->word);
}

static void add_pattern(const char *spelling, Buffer *out) {
    buffer_add_char(out, '|');
    for (; *spelling; spelling++)
        if (*spelling == '.')
            buffer_add(out, "[.]");
        else
            buffer_add_char(out, *spelling);
}

static void print_mnemonics(bool vector, const char *group, Buffer *out) {
    (void)group;
    for (const RvRow *row = riscv_rows + 1; row < riscv_rows + RV_COUNT; row++)
        if (vector == (row->shape != RV_SCALAR))
            add_pattern(row->syntax.spelling, out);
    for (const RvAlias *alias = riscv_aliases; alias < riscv_aliases + riscv_alias_count; alias++)
        if (vector == (riscv_rows[alias->opcode].shape != RV_SCALAR))
            add_pattern(alias->syntax.spelling, out);
}

const Isa riscv_isa = {
    .name = "riscv",
    .format = &riscv_format,
    .register_name = riscv_register_name,
    .register_at = register_at,
    .link = X_RA,
    .stack = X_SP,
    .frame = X_FP,
    .handler_value = X_A0,
    .handler_sender = X_A1,
    .puns_types = true,
    .argument_registers = 0x0003fc000003fc00, // a0 to a7, and fa0 to fa7
    .saved_registers = 0x0ffc03000ffc0304,    // sp, s0 to s11, and fs0 to fs11
    .names_mvl = true,
    .word_bytes = 8,
    .usual_type = TYPE_DOUBLE,
    .length_factor = 64,
    .describe = riscv_describe,
    .code_address = riscv_code_address,
    .code_index = riscv_code_index,
    .flaw = flaw,
    .nop = {.opcode = RV_addi, .word = 0x13},
    .halt = "ret",
    .make_slip = make_slip,
    .print_word = print_word,
    .disassemble = riscv_disassemble,
    .disassemble_image = riscv_disassemble_image,
    .print_mnemonics = print_mnemonics,
};
