#include "isa/riscv/code.h"

#include "isa/riscv/compressed.h"
#include "isa/riscv/groups.h"

enum { FUNCT3 = 0x7000 };

// A row that has an operand in funct3 is listed under funct3 0.
static unsigned list_of(uint32_t word) {
    return (word >> 2 & 31) | (word & FUNCT3) >> 7;
}

void riscv_start_decoder(RvDecoder *decoder) {
    memset(decoder->first, 0, sizeof decoder->first);
    for (uint16_t opcode = RV_COUNT - 1; opcode != RV_illegal; opcode--) {
        const RvSyntax *syntax = &riscv_rows[opcode].syntax;
        decoder->masks[opcode] = ~riscv_operand_fields(syntax);
        decoder->next[opcode] = decoder->first[list_of(syntax->match)];
        decoder->first[list_of(syntax->match)] = opcode;
    }
}

static uint16_t search(const RvDecoder *decoder, unsigned list, uint32_t word) {
    uint16_t opcode = decoder->first[list];
    while (opcode && (word & decoder->masks[opcode]) != riscv_rows[opcode].syntax.match)
        opcode = decoder->next[opcode];
    return opcode;
}

static int64_t constant_of(uint16_t opcode, uint32_t word, uint64_t address) {
    // A trap and a warning both need to know where it stands.
    if (opcode == RV_ecall)
        return (int64_t)address;
    for (const uint8_t *operand = riscv_rows[opcode].syntax.operands; *operand; operand++) {
        if (riscv_operands[*operand].file != FILE_NUMBER || riscv_usual_value(*operand) >= 0)
            continue;
        if (*operand == ARG_UPPER)
            return (int64_t)(widen32(word & 0xfffff000) + (opcode == RV_auipc ? address : 0));
        bool is_relative = *operand == ARG_BRANCH || *operand == ARG_JUMP;
        return (int64_t)((uint64_t)riscv_operand_value(*operand, word) +
                         (is_relative ? address : 0));
    }
    return 0;
}

Instruction riscv_decode_word(const RvDecoder *decoder, uint32_t word, uint64_t address) {
    uint32_t full = riscv_expand(word);
    uint16_t opcode = search(decoder, list_of(full), full);
    if (!opcode)
        opcode = search(decoder, list_of(full & ~(uint32_t)FUNCT3), full);
    Instruction instruction = riscv_instruction_of(opcode, full);
    instruction.word = word;
    instruction.constant = constant_of(opcode, full, address);
    return instruction;
}

void riscv_append(Image *image, Instruction instruction, SourceLine line, uint32_t end) {
    array_push(&image->code, instruction);
    array_push(&image->lines, line);
    array_push(&image->code_ends, end);
}

void riscv_add_code(Image *image, const RvDecoder *decoder, uint64_t address, const void *bytes,
                    size_t size, SourceLine line) {
    if (!size)
        return;
    if (!image->code.count)
        image->code_address = address;
    uint32_t end = (uint32_t)(address - image->code_address);
    if (riscv_code_address(image, image->code.count) != address)
        riscv_append(image, (Instruction){0}, (SourceLine){0}, end);
    for (size_t at = 0; at < size;) {
        const uint8_t *first = (const uint8_t *)bytes + at;
        size_t length = riscv_word_size(*first);
        uint32_t word = 0;
        if (length <= size - at)
            memcpy(&word, first, length);
        else
            length = size - at;
        end += (uint32_t)length;
        riscv_append(image, riscv_decode_word(decoder, word, address + at), line, end);
        at += length;
    }
}

uint64_t riscv_code_address(const Image *image, size_t index) {
    return image->code_address + (index ? image->code_ends.items[index - 1] : 0);
}

bool riscv_code_index(const Image *image, uint64_t address, uint32_t *index) {
    size_t low = 0;
    for (size_t high = image->code.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (riscv_code_address(image, middle) < address)
            low = middle + 1;
        else
            high = middle;
    }
    *index = (uint32_t)low;
    return riscv_code_address(image, low) == address;
}

static bool sets_mode(const Instruction *instruction) {
    return instruction->opcode == RV_vsetvli || instruction->opcode == RV_vsetivli;
}

// Gives a mode to all that control can reach from here and that has none, up to the next vsetvli.
static void spread_mode(Image *image, size_t from, uint8_t mode, bool *has_mode) {
    ARRAY(size_t) waiting = {0};
    array_push(&waiting, from);
    while (waiting.count) {
        for (size_t i = waiting.items[--waiting.count]; i < image->code.count && !has_mode[i];
             i++) {
            Instruction *instruction = &image->code.items[i];
            has_mode[i] = true;
            if (riscv_row(instruction)->shape != RV_SCALAR)
                instruction->mode = mode;
            if (riscv_has_target(instruction) && instruction->constant != NO_TARGET)
                array_push(&waiting, (size_t)instruction->constant);
            if (sets_mode(instruction) || !riscv_falls_through(instruction))
                break;
        }
    }
    array_free(&waiting);
}

// A wrong guess costs only time: the mode that holds when an instruction runs is in its Effect.
static void guess_modes(Image *image) {
    bool *has_mode = allocate(image->code.count + 1, sizeof *has_mode);
    array_each (instruction, &image->code)
        if (riscv_row(instruction)->shape != RV_SCALAR)
            instruction->mode = MODE_E64_M1;
    for (size_t i = 0; i < image->code.count; i++) {
        const Instruction *instruction = &image->code.items[i];
        uint8_t mode =
            sets_mode(instruction) ? riscv_mode_of(riscv_set_vtype(instruction)) : MODE_ILLEGAL;
        if (mode != MODE_ILLEGAL)
            spread_mode(image, i + 1, mode, has_mode);
    }
    free(has_mode);
}

void riscv_finish_code(Image *image) {
    image->set = ISA_RISCV;
    array_each (instruction, &image->code) {
        uint32_t index = 0;
        if (riscv_has_target(instruction))
            instruction->constant = riscv_code_index(image, (uint64_t)instruction->constant, &index)
                                        ? (int64_t)index
                                        : NO_TARGET;
    }
    guess_modes(image);
}
