// Usage: riscv_generate SEED VLEN
//
// Prints the rest of a program that begins with harness.s. Each step gives one instruction random
// operands and a random legal mode, runs it, and prints a line that hashes the machine's state.
// Rows are taken in turn from seed to seed, so a few seeds cover them all.
#include "isa/riscv/code.h"
#include "isa/riscv/groups.h"
#include "isa/riscv/names.h"
#include "isa/riscv/riscv.h"
#include "tests/riscv/values.h"

#include <inttypes.h>
#include <stdio.h>

enum { STEPS = 100, FIRST_FREE = 5, LAST_FREE = 15, BASE = 18, MIDDLE = 6144, POOL_SLACK = 32 };

typedef struct {
    Random random;
    RvDecoder decoder;
    unsigned vlen;
} Generator;

static int32_t between(Generator *generator, int64_t low, int64_t high) {
    return (int32_t)random_between(&generator->random, low, high);
}

static bool one_in(Generator *generator, int count) {
    return !between(generator, 0, count - 1);
}

// Those whose result depends on where the program lies, or that need a system around them.
static bool is_left_out(RvOpcode opcode) {
    if ((int)opcode >= FIRST_CUSTOM)
        return true;
    const RvRow *row = &riscv_rows[opcode];
    bool is_custom = (row->syntax.match & 0x1f) == 0x0b;
    bool is_privileged = (row->syntax.match & 0x707f) == 0x73;
    return opcode == RV_illegal || opcode == RV_auipc || opcode == RV_jal || opcode == RV_jalr ||
           is_privileged || is_custom || opcode == RV_fence;
}

static int32_t random_vtype(Generator *generator) {
    int32_t vtype = 0;
    do
        vtype = between(generator, 0, UINT8_MAX);
    while (riscv_mode_of((uint64_t)vtype) == MODE_ILLEGAL);
    return vtype;
}

static int32_t random_operand(Generator *generator, RvOperand operand) {
    // QEMU 7.2 keeps the upper bits that are written to vxrm and vxsat.
    static const int32_t csrs[] = {CSR_fflags, CSR_frm, CSR_fcsr, CSR_vcsr};
    static const int32_t roundings[] = {0, 1, 2, 3, 4, 7, 7, 7};
    const RvOperandInfo *info = &riscv_operands[operand];
    if (info->file == FILE_V)
        return between(generator, 0, 31) & -(1 << between(generator, 0, 3));
    if (info->file != FILE_NUMBER)
        return info->file == FILE_X && one_in(generator, 12)
                   ? 0
                   : between(generator, FIRST_FREE, LAST_FREE);
    switch (operand) {
    case ARG_CSR: return csrs[between(generator, 0, COUNT_OF(csrs) - 1)];
    case ARG_ROUNDING: return roundings[between(generator, 0, COUNT_OF(roundings) - 1)];
    case ARG_IDLE_ROUNDING: return 0;
    case ARG_BRANCH: return 8;
    case ARG_VTYPE10:
    case ARG_VTYPE11: return random_vtype(generator);
    default: return between(generator, info->low, info->high);
    }
}

static Instruction random_instruction(Generator *generator, RvOpcode opcode) {
    const RvRow *row = &riscv_rows[opcode];
    uint32_t word = row->syntax.match | (row->unit_class <= CLASS_STORE ? BASE << 15 : 0);
    for (const uint8_t *operand = row->syntax.operands; *operand; operand++)
        word |= riscv_place_operand(*operand, random_operand(generator, *operand));
    return riscv_decode_word(&generator->decoder, word, 0);
}

static bool is_legal(const Instruction *instruction, uint8_t mode) {
    Buffer why = {0};
    bool allowed =
        riscv_row(instruction)->shape == RV_SCALAR || riscv_is_legal(instruction, mode, &why);
    buffer_free(&why);
    return allowed;
}

// Fills the eight registers around a group, so that all of it changes.
static void fill_group(Generator *generator, RvGroup group, Pool pool) {
    if (!group.count)
        return;
    for (unsigned first = group.first & ~7U; first < group.first + group.count; first += 8)
        printf("    la s3, pool%d_%u + %d\n    vl8re8.v v%u, (s3)\n",
               group.bits == 1 ? POOL_BITS : pool, group.bits == 1 ? 8 : group.bits,
               8 * between(generator, 0, POOL_SLACK), first);
}

static void fill_vectors(Generator *generator, const Instruction *instruction, uint8_t mode) {
    const RvRow *row = riscv_row(instruction);
    RvGroups groups = riscv_groups(instruction, mode);
    Pool pool = row->values.reads == VALUE_DOUBLE ? POOL_REALS : POOL_INTEGERS;
    if (groups.reads_v0 && !one_in(generator, 4))
        fill_group(generator, (RvGroup){.count = 1, .bits = 1}, POOL_BITS);
    fill_group(generator, groups.vd, pool);
    if (!one_in(generator, 8))
        fill_group(generator, groups.vs1, pool);
    fill_group(generator, groups.vs2, row->shape == RV_INDEXED ? POOL_OFFSETS : pool);
}

static void fill_scalar(Generator *generator, Register id, unsigned bits) {
    bool is_boxed = register_is_f(id) && bits == 32 && !one_in(generator, 16);
    uint64_t value =
        random_word(&generator->random, register_is_f(id) ? POOL_REALS : POOL_INTEGERS, bits);
    if (register_is_f(id))
        printf("    li s3, 0x%" PRIx64 "\n    fmv.%c.x f%d, s3\n", value, is_boxed ? 'w' : 'd',
               id - REGISTER_F0);
    else if (id >= FIRST_FREE && id <= LAST_FREE)
        printf("    li x%d, 0x%" PRIx64 "\n", id, bits == 32 ? widen32(value) : value);
}

static void fill_scalars(Generator *generator, const Description *use, unsigned sew) {
    unsigned real_bits = use->is_vector ? sew : use->values.reads == VALUE_FLOAT ? 32 : 64;
    for (const RegisterSpan *span = use->reads; span <= &use->reads[READ_STORED]; span++)
        if (span->count && span->first < REGISTER_V0)
            fill_scalar(generator, span->first,
                        register_is_f(span->first) ? real_bits
                        : one_in(generator, 3)     ? 32
                                                   : 64);
}

static void aim_access(Generator *generator, const Description *use, bool must_align,
                       int32_t length) {
    int32_t offset = between(generator, -256, 256);
    bool is_aligned = must_align || !one_in(generator, 4);
    printf("    la x%d, memory + %d\n", BASE, MIDDLE + (is_aligned ? offset & -8 : offset));
    int32_t reach = 4096 / (length + 1);
    if (use->is_strided && use->b)
        printf("    li x%d, %d\n", use->b,
               between(generator, -reach, reach) & (is_aligned ? -use->item_size : -1));
}

static void print_instruction(Instruction instruction, unsigned step) {
    Image image = {.set = ISA_RISCV, .code = {&instruction, 1}};
    Buffer text = {0};
    riscv_disassemble(&image, 0, &text);
    bool branches = riscv_has_target(&instruction);
    if (branches)
        buffer_truncate(&text, (size_t)(strrchr(text.data, ' ') - text.data));
    printf("    %s%s # step %u\n%s", text.data, branches ? " 1f" : "", step,
           branches ? "    not t0, t0\n1:\n" : "");
    buffer_free(&text);
}

static void print_step(Generator *generator, RvOpcode opcode, unsigned step) {
    const RvRow *row = &riscv_rows[opcode];
    Instruction instruction;
    int32_t vtype = 0;
    do {
        instruction = random_instruction(generator, opcode);
        vtype = random_vtype(generator);
        instruction.mode = vtype & MODE_BITS;
    } while (!is_legal(&instruction, instruction.mode));
    uint8_t mode = instruction.mode;
    int32_t most = (int32_t)((generator->vlen << (mode_multiplier(mode) + 3)) / 8 / mode_sew(mode));
    int32_t length = one_in(generator, 3)
                         ? most
                         : between(generator, 0, one_in(generator, 4) && most > 3 ? 3 : most);

    Description use = riscv_describe(&instruction);
    if (use.is_vector)
        fill_vectors(generator, &instruction, mode);
    fill_scalars(generator, &use, mode_sew(mode));
    bool is_atomic = riscv_takes(&row->syntax, ARG_ORDERING);
    if (use.access)
        aim_access(generator, &use, is_atomic, length);
    if (is_atomic && use.access == ACCESS_STORE && one_in(generator, 2))
        printf("    lr.%c zero, (x%d)\n", use.item_size == 4 ? 'w' : 'd', BASE);
    if (opcode == RV_vsetvl && use.b)
        printf("    li x%d, %d\n", use.b, between(generator, 0, 300));
    printf("    csrwi frm, %d\n    csrwi fflags, %d\n    csrwi vcsr, %d\n",
           one_in(generator, 2) ? 0 : between(generator, 0, 4), one_in(generator, 4),
           2 * between(generator, 0, 3));
    // vsetvl hides the mode from the analysis that goes before a run.
    printf(one_in(generator, 4) ? "    li s3, %d\n    li s4, %d\n    vsetvl zero, s3, s4\n"
                                : "    li s3, %d\n    vsetvli zero, s3, %d\n",
           length, vtype);
    if (use.is_vector && use.access && use.reads[READ_LENGTH].count && use.element_bits > 1 &&
        length > 1 && one_in(generator, 10))
        printf("    li s3, %d\n    csrw vstart, s3\n", between(generator, 1, length - 1));
    // QEMU 7.2 aborts on a conversion towards zero unless something has just read frm, in
    // the same page.
    if (strstr(row->syntax.spelling, ".rtz."))
        printf("    .option push\n    .option rvc\n    .balign 8\n    .option pop\n"
               "    fcvt.s.w f31, zero\n");
    print_instruction(instruction, step);
    printf("    call %s\n", use.access == ACCESS_STORE || is_atomic ? "report_memory" : "report");
}

static void print_pools(Generator *generator) {
    printf("    .data\n    .balign 8\n");
    for (Pool pool = 0; pool < POOL_COUNT; pool++)
        for (unsigned bits = 8; bits <= 64; bits *= 2) {
            printf("pool%d_%u:", pool, bits);
            for (unsigned i = 0; i < generator->vlen / 8 + POOL_SLACK; i++)
                printf("%s0x%" PRIx64, i % 8 ? ", " : "\n    .8byte ",
                       random_word(&generator->random, pool, bits));
            printf("\n");
        }
}

// Segment accesses are a third of the table, and much alike.
static RvOpcode random_opcode(Generator *generator) {
    for (;;) {
        RvOpcode opcode = (RvOpcode)between(generator, 0, RV_COUNT - 1);
        if (!is_left_out(opcode) &&
            (!strstr(riscv_rows[opcode].syntax.spelling, "seg") || one_in(generator, 8)))
            return opcode;
    }
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: riscv_generate SEED VLEN\n", stderr);
        return 2;
    }
    uint64_t seed = strtoull(arguments[1], NULL, 10);
    Generator generator = {.random = {seed}, .vlen = (unsigned)strtoul(arguments[2], NULL, 10)};
    riscv_start_decoder(&generator.decoder);
    printf("    .option %s\n", seed % 2 ? "rvc" : "norvc");
    for (unsigned step = 1; step <= STEPS; step++) {
        RvOpcode in_turn = (RvOpcode)((seed * STEPS + step) / 4 % RV_COUNT);
        print_step(&generator,
                   step % 4 || is_left_out(in_turn) ? random_opcode(&generator) : in_turn, step);
    }
    printf("    call report_memory\n    li a0, 0\n    li a7, 93\n    ecall\n");
    print_pools(&generator);
    return 0;
}
