// RISC-V as an Isa.
#include "isa/riscv/riscv.h"

#include "isa/reference.h"
#include "isa/riscv/code.h"
#include "isa/riscv/groups.h"
#include "isa/riscv/names.h"

#include <ctype.h>
#include <inttypes.h>

static Register register_at(size_t place) {
    return place < REGISTER_VM    ? (Register)place
           : place == REGISTER_VM ? REGISTER_VLR
                                  : REGISTER_SINK;
}

static Register register_spelt(const char *word) {
    return riscv_register_named(word, strlen(word));
}

static void explain_vtype(uint64_t vtype, Buffer *out) {
    uint8_t mode = riscv_mode_of(vtype);
    if (mode == MODE_ILLEGAL)
        buffer_add(out, "vill");
    else
        buffer_printf(out, "e%u,%s,t%c,m%c", mode_sew(mode), riscv_lmul_names[mode & 7],
                      vtype & VTYPE_TAIL_AGNOSTIC ? 'a' : 'u',
                      vtype & VTYPE_MASK_AGNOSTIC ? 'a' : 'u');
}

static void explain_frm(uint64_t frm, Buffer *out) {
    buffer_add(out, frm <= 4 ? riscv_rounding_names[frm] : "reserved");
}

static void explain_fflags(uint64_t fflags, Buffer *out) {
    static const char names[][3] = {"NX", "UF", "OF", "DZ", "NV"};
    for (size_t bit = COUNT_OF(names); bit--;)
        if (fflags >> bit & 1)
            buffer_printf(out, "%s%s", out->length ? "," : "", names[bit]);
}

static void explain_fcsr(uint64_t fcsr, Buffer *out) {
    explain_frm(fcsr >> 5, out);
    explain_fflags(fcsr, out);
}

static void explain_vxrm(uint64_t vxrm, Buffer *out) {
    buffer_add(out, (const char[][4]){"rnu", "rne", "rdn", "rod"}[vxrm & 3]);
}

static const ControlRegister controls[] = {
    {"vtype", CSR_vtype, 0, true, explain_vtype},
    {"vlenb", CSR_vlenb, 0, true},
    {"vstart", CSR_vstart},
    {"vxsat", CSR_vxsat, 1},
    {"vxrm", CSR_vxrm, 3, false, explain_vxrm},
    {"vcsr", CSR_vcsr, 7},
    {"fcsr", CSR_fcsr, 255, true, explain_fcsr},
    {"frm", CSR_frm, 7, false, explain_frm},
    {"fflags", CSR_fflags, 31, false, explain_fflags},
};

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
               become(instruction, riscv_word_of(RV_slli, instruction->d, instruction->a, 0));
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

typedef struct {
    bool vector;
    const char *group;
    Buffer *out;
} Patterns;

// One pattern stands for an access at every width, and for segments of every size.
static void add_pattern(const Patterns *patterns, const char *spelling, bool is_access) {
    FREED_BY(buffer_free) Buffer pattern = {0};
    buffer_add_char(&pattern, '|');
    for (const char *at = spelling; *at && *at != ' '; at++) {
        bool is_number = is_access && isdigit((unsigned char)*at);
        if (is_number && at[-1] == 'g')
            buffer_add(&pattern, "[2-8]");
        else if (is_number && (at[-1] == 'e' || at[-1] == 'i'))
            buffer_printf(&pattern, "%s8|16|32|64)", patterns->group);
        else if (*at == '.')
            buffer_add(&pattern, "[.]");
        else if (!is_number || !isdigit((unsigned char)at[-1]))
            buffer_add_char(&pattern, *at);
    }
    if (!is_access || !strstr(buffer_text(patterns->out), pattern.data))
        buffer_add(patterns->out, pattern.data);
}

static void add_patterns(const ReferenceRow *row, void *context) {
    const Patterns *patterns = context;
    for (const char *at = row->spellings; *at && row->is_vector == patterns->vector;
         at += strspn(at, " ")) {
        add_pattern(patterns, at, row->is_vector && row->unit_class <= CLASS_STORE);
        at += strcspn(at, " ");
    }
}

static void print_mnemonics(bool vector, const char *group, Buffer *out) {
    riscv_list_reference(add_patterns, &(Patterns){vector, group, out});
}

const Isa riscv_isa = {
    .name = "riscv",
    .format = &riscv_format,
    .register_name = riscv_register_name,
    .register_at = register_at,
    .register_spelt = register_spelt,
    .controls = controls,
    .control_count = COUNT_OF(controls),
    .link = X_RA,
    .stack = X_SP,
    .frame = X_FP,
    .handler_value = X_A0,
    .handler_sender = X_A1,
    .puns_types = true,
    .argument_registers = 0x0003fc000003fc00, // a0 to a7, and fa0 to fa7
    .saved_registers = 0x0ffc03000ffc0304,    // sp, s0 to s11, and fs0 to fs11
    .boxes_floats = true,
    .names_mvl = true,
    .word_bytes = 8,
    .usual_type = TYPE_DOUBLE,
    .length_factor = 64,
    .describe = riscv_describe,
    .code_address = riscv_code_address,
    .code_index = riscv_code_index,
    .nop = {.opcode = RV_addi, .word = 0x13},
    .halt = "ret",
    .make_slip = make_slip,
    .print_word = print_word,
    .disassemble = riscv_disassemble,
    .disassemble_image = riscv_disassemble_image,
    .print_mnemonics = print_mnemonics,
};
