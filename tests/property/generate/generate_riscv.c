#include "tests/property/generate/generate_riscv.h"

#include "isa/riscv/code.h"
#include "isa/riscv/groups.h"

enum { CODE = 0x1000, DATA = 0x10000, DATA_BYTES = 1024 };
// Results go to the three registers from SCRATCH on.
enum { SCRATCH = 5, BASE = 10, MOVING_BASE, STRIDE, WANTED, TRIPS, VTYPE, TEST };

typedef struct {
    Random *random;
    ARRAY(uint32_t) words;
    uint8_t either[2]; // the modes that VTYPE goes between
    uint8_t modes[2];  // that may hold here
} Writer;

static int32_t any(Writer *writer, int32_t low, int32_t high) {
    return (int32_t)random_between(writer->random, low, high);
}

static void emit_values(Writer *writer, RvOpcode opcode, const int32_t *values) {
    const RvSyntax *syntax = &riscv_rows[opcode].syntax;
    uint32_t word = syntax->match;
    for (size_t i = 0; syntax->operands[i]; i++)
        word |= riscv_place_operand(syntax->operands[i], values[i]);
    array_push(&writer->words, word);
}

#define EMIT(writer, name, ...)                                                                    \
    emit_values(writer, RV_##name, (int32_t[RV_MOST_OPERANDS]){__VA_ARGS__})

static uint8_t any_mode(Writer *writer) {
    for (;;) {
        uint8_t mode = riscv_mode_of((uint64_t)any(writer, 0, 0x1f));
        if (mode != MODE_ILLEGAL)
            return mode;
    }
}

static uint32_t any_operand(Writer *writer, RvOperand operand) {
    static const int32_t vectors[] = {0, 0, 1, 2, 3, 4, 4, 6, 8, 8, 9, 10, 12, 16};
    const RvOperandInfo *info = &riscv_operands[operand];
    switch (operand) {
    case ARG_BASE:
    case ARG_LOAD_ADDRESS:
    case ARG_STORE_ADDRESS: return riscv_place_operand(ARG_RS1, any(writer, BASE, MOVING_BASE));
    case ARG_RS2: return riscv_place_operand(operand, STRIDE);
    case ARG_ROUNDING:
    case ARG_V0: return 0;
    case ARG_UIMM5: return riscv_place_operand(operand, any(writer, 0, 9));
    default:
        return riscv_place_operand(operand,
                                   info->file == FILE_V   ? PICK(writer->random, vectors)
                                   : info->file == FILE_X ? any(writer, SCRATCH, SCRATCH + 2)
                                   : info->file == FILE_F ? any(writer, 0, 2)
                                                          : any(writer, info->low, info->high));
    }
}

static uint32_t any_word(Writer *writer, RvOpcode opcode) {
    const RvSyntax *syntax = &riscv_rows[opcode].syntax;
    uint32_t word = syntax->match;
    for (const uint8_t *operand = syntax->operands; *operand; operand++)
        word |= any_operand(writer, *operand);
    return word;
}

static bool can_run(const Writer *writer, const Instruction *instruction) {
    Buffer why = {0};
    bool can = riscv_is_legal(instruction, writer->modes[0], &why) &&
               riscv_is_legal(instruction, writer->modes[1], &why);
    buffer_free(&why);
    // Wider indices would leave memory.
    return can && (riscv_row(instruction)->shape != RV_INDEXED ||
                   riscv_groups(instruction, writer->modes[0]).vs2.bits <= 16);
}

// Shapes are equally likely, so that the rare ones come up.
static void add_vector(Writer *writer) {
    for (;;) {
        int32_t shape = one_in(writer->random, 4) ? RV_SAME : any(writer, RV_SAME, RV_WHOLE_ACCESS);
        RvOpcode opcode = RV_illegal;
        while (riscv_rows[opcode].shape != shape)
            opcode = (RvOpcode)any(writer, 1, RV_COUNT - 1);
        if (riscv_rows[opcode].unit_class >= VECTOR_CLASS_COUNT)
            continue;
        for (int tries = 0; tries < 8; tries++) {
            Instruction instruction = riscv_instruction_of(opcode, any_word(writer, opcode));
            if (one_in(writer->random, 2) &&
                (shape == RV_UNIT_STRIDE || shape == RV_STRIDED || shape == RV_INDEXED))
                instruction.word &= ~(7U << 29); // no segment
            if (!can_run(writer, &instruction))
                continue;
            array_push(&writer->words, instruction.word);
            return;
        }
    }
}

static void set_mode(Writer *writer) {
    if (one_in(writer->random, 4)) {
        memcpy(writer->modes, writer->either, sizeof writer->modes);
        EMIT(writer, vsetvl, SCRATCH, WANTED, VTYPE);
        return;
    }
    writer->modes[0] = writer->modes[1] = any_mode(writer);
    if (one_in(writer->random, 3))
        EMIT(writer, vsetivli, 0, any(writer, 0, 31), writer->modes[0]);
    else
        EMIT(writer, vsetvli, SCRATCH, one_in(writer->random, 2) ? 0 : WANTED, writer->modes[0]);
}

static void add_loop(Writer *writer, int32_t most_trips) {
    static const RvOpcode scalars[] = {RV_add, RV_mul, RV_ld, RV_sd, RV_fld, RV_fmul_d, RV_fmadd_d};
    EMIT(writer, addi, TRIPS, 0, any(writer, 1, most_trips));
    size_t top = writer->words.count;
    EMIT(writer, andi, WANTED, TRIPS, any(writer, 0, 3));
    EMIT(writer, addi, WANTED, WANTED, any(writer, 0, 40));
    set_mode(writer);
    for (int left = any(writer, 1, 9); left; left--)
        if (one_in(writer->random, 5))
            set_mode(writer);
        else if (one_in(writer->random, 5))
            array_push(&writer->words, any_word(writer, PICK(writer->random, scalars)));
        else
            add_vector(writer);
    EMIT(writer, addi, MOVING_BASE, MOVING_BASE, 8 * any(writer, 0, 4));
    EMIT(writer, andi, TEST, TRIPS, any(writer, 0, 7));
    EMIT(writer, bne, TEST, 0, 8);
    EMIT(writer, xori, VTYPE, VTYPE, writer->either[0] ^ writer->either[1]);
    EMIT(writer, addi, TRIPS, TRIPS, -1);
    EMIT(writer, bne, TRIPS, 0, -4 * (int32_t)(writer->words.count - top));
}

static Image image_of(Writer *writer) {
    Image image = {.set = ISA_RISCV, .code_address = CODE, .lowest_address = CODE};
    array_push(&image.files, "loops");
    Segment code = {CODE};
    buffer_append(&code.bytes, (const char *)writer->words.items,
                  writer->words.count * sizeof(uint32_t));
    Segment data = {DATA};
    for (size_t i = 0; i < DATA_BYTES; i++)
        buffer_add_char(&data.bytes, (char)any(writer, -128, 127));
    array_push(&image.segments, code);
    array_push(&image.segments, data);
    RvDecoder decoder;
    riscv_start_decoder(&decoder);
    riscv_add_code(&image, &decoder, CODE, code.bytes.data, code.bytes.length,
                   (SourceLine){.line = 1});
    riscv_finish_code(&image);
    return image;
}

Image random_riscv_loops(Random *random, int64_t most_trips) {
    Writer writer = {random};
    writer.either[0] = any_mode(&writer);
    writer.either[1] = any_mode(&writer);
    EMIT(&writer, lui, BASE, DATA >> 12);
    EMIT(&writer, addi, MOVING_BASE, BASE, 8 * any(&writer, 0, 64));
    EMIT(&writer, addi, STRIDE, 0, 8 * any(&writer, -2, 5));
    EMIT(&writer, addi, VTYPE, 0, writer.either[0]);
    EMIT(&writer, vsetvli, SCRATCH, 0, 3); // e8, m8
    for (int32_t first = 0; first <= 8; first += 8)
        array_push(&writer.words, riscv_rows[RV_vle8_v].syntax.match | FIELD_UNMASKED |
                                      riscv_place_operand(ARG_VD, first) |
                                      riscv_place_operand(ARG_RS1, BASE));
    for (int loops = any(&writer, 1, 3); loops; loops--)
        add_loop(&writer, (int32_t)most_trips);
    Image image = image_of(&writer);
    array_free(&writer.words);
    return image;
}
